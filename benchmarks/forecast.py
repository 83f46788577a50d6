"""The forecast's error over one doubling, from the back-tests of a finished run (see labelled.yaml)."""

import one_thread  # noqa: F401  # isort: skip

import sys

import pandas as pd
from common import show

import corpuscope


def main(out: str = "results/labelled") -> None:
    run, rows = corpuscope.load_run(out), {}
    for name, facts in run.summary["datasets"].items():
        tested = run[name]["recommended/backtest"]
        inside = tested.actual.between(tested.low, tested.high)
        rows[name] = facts["recommended"]["forecast"]["backtest"] | {
            "held at the end": inside[tested.documents == tested.documents.max()].mean(),
            "held throughout": inside.mean(),
            "weighted F1 held throughout": inside[tested.label == ""].mean(),
        }
    table = pd.DataFrame(rows).T.astype(float).drop(columns="fitted_to")
    print({name: facts["recommended"]["model"] for name, facts in run.summary["datasets"].items()})
    table.loc["mean"] = table.mean()
    show("Absolute error in F1, and the share of 90% intervals that held", table.T)


if __name__ == "__main__":
    main(*sys.argv[1:])
