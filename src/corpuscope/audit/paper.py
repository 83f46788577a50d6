"""What Westermann et al. report, to set beside a run's own results."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

TABLE_1 = {
    "bva": {"Other": 477, "Finding": 490, "Evidence": 2420, "Rule": 938, "Citation": 1118, "Reasoning": 710},
    "statint": {"No Value": 274, "Potential": 369, "Certain": 88, "High": 149},
    "isc": {
        "Facts": 2219,
        "Ruling (lower)": 316,
        "Argument": 845,
        "Ratio": 3624,
        "Statute": 646,
        "Precedent": 1468,
        "Ruling (present)": 262,
    },
}

# BVA with the Universal Sentence Encoder on one split, read off the plots of the authors' notebook.
BVA_CURVES: dict[str, dict[float, float]] = {
    "size": {1: 0.682, 5: 0.792, 10: 0.797, 20: 0.811, 30: 0.829, 40: 0.843},
    "noise_random": {
        step / 10: f1
        for step, f1 in enumerate([0.846, 0.822, 0.793, 0.800, 0.803, 0.769, 0.760, 0.659, 0.231, 0.096, 0.019])
    },
}
BVA_SPLITS_MACRO_F1 = [0.771, 0.776, 0.776, 0.786, 0.750]
BVA_HOMOGENEITY = {"Finding": 0.49, "Reasoning": 0.27}

SIZE_TREND = {
    "bva": "BVA rises steeply, and seems close to its maximum with all documents.",
    "isc": "ISC still shows an upward trend with all documents.",
    "statint": "StatInt rises more slowly than BVA, and still shows an upward trend with all documents.",
}
# The classes that the paper names as learnt early and late, and as steady and varying between folds.
EARLY_AND_LATE = {
    "bva": (["Citation", "Evidence"], ["Finding", "Reasoning"]),
    "statint": (["Potential", "No Value"], ["Certain", "High"]),
    "isc": (["Ratio", "Facts"], ["Precedent"]),
}
STEADY_AND_VARYING = {
    "bva": (["Citation", "Rule", "Evidence"], ["Finding"]),
    "statint": (["No Value"], ["High"]),
    "isc": ([], ["Ruling (present)"]),
}


def studied(labels: "pd.DataFrame") -> str:
    """Which of the paper's data sets this table of labels describes. Another StatInt term is none of them."""
    counts = dict(zip(labels.label, labels.paper, strict=True)) if "paper" in labels else {}
    return next((name for name, published in TABLE_1.items() if counts == published), "")


def for_each(classes: Iterable[str], values: Mapping[str, str]) -> str:
    return "; ".join(f"{name} {values[name]}" for name in classes if name in values)


def beside_table_1(counts: "pd.DataFrame", published: str, term: str | None) -> tuple["pd.DataFrame", list[str]]:
    """Add the paper's counts to a table of `label` and `original_rows`, with a note on any difference."""
    if published not in TABLE_1:
        return counts, []
    if term:
        return counts, [
            f"This is {term!r} in the 2021 release. The paper's numbers do not apply: it studies 'common business "
            "purpose' in the 2019 release, which is the data set `statint`."
        ]
    table = counts.assign(paper=counts.label.map(TABLE_1[published]))
    if table.paper.equals(table.original_rows) and len(table) == len(TABLE_1[published]):
        return table, []
    return table, ["The counts differ from the paper's Table 1."]
