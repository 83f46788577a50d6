"""Costs beside those of another checkout, such as an earlier release: against_release.py CHECKOUT [PART...]"""

import one_thread  # noqa: F401  # isort: skip

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import product
from pathlib import Path
from statistics import median
from uuid import uuid4

import httpx2
import pandas as pd
from common import ROOT, load_corpus, screening_splits
from scale import large_search
from workflow_runs import Cost, measured

SCREEN = ["screen", "--history", "past.csv", "--candidates", "new.csv", "--conflicts", "include", "--out"]
CHECKOUTS = {"ours": ROOT, "theirs": Path(sys.argv[1]).resolve()}


def corpuscope(side: str) -> list[str]:
    os.environ["PYTHONPATH"] = str(CHECKOUTS[side] / "src")
    return [sys.executable, "-m", "corpuscope"]


def command(side: str, folder: Path, *arguments: str) -> Cost:
    return measured([*corpuscope(side), *arguments, "--cores", "2"], folder)


def compare(what: str, costs: dict[str, list[float]]) -> None:
    ours, theirs = median(costs["ours"]), median(costs["theirs"])
    print(
        f"{what}: {ours:.1f} against {theirs:.1f}, a ratio of {ours / theirs:.2f}; medians of {len(costs['ours'])}",
        flush=True,
    )


def audits(folder: Path, *flags: str) -> None:
    table, _ = load_corpus("bva")  # fills the cache, so that no run embeds
    table[["id", "document", "text", "label"]].to_csv(folder / "labels.csv", index=False)
    costs, idle = defaultdict(list), defaultdict(list)
    for side in CHECKOUTS:
        shutil.rmtree(folder / side, ignore_errors=True)
        costs[side].append(command(side, folder, "audit", "labels.csv", *flags, "--out", side).cpu_seconds)
    for _, side in product(range(3), CHECKOUTS):
        idle[side].append(command(side, folder / side, "run").cpu_seconds)
    compare(f"Audit of BVA {' '.join(flags)}, CPU s", costs)
    compare("An idle rerun of it, CPU s", idle)


def quick(folder: Path) -> None:
    audits(folder, "--quick")


def default(folder: Path) -> None:
    audits(folder)


def rounds(folder: Path, inclusions: set[str], number: int) -> dict[str, list[float]]:
    """Of 20 decisions each. The two versions take turns."""
    costs = defaultdict(list)
    for _, side in product(range(number), CHECKOUTS):
        rows = pd.read_csv(folder / side / "past/ranked.csv", dtype=str, keep_default_na=False)
        unread = rows.index[rows.decision == ""][:20]
        rows.loc[unread, "decision"] = ["include" if title in inclusions else "exclude" for title in rows.title[unread]]
        rows.to_csv(folder / f"{side}.csv", index=False)
        costs[side].append(command(side, folder, *SCREEN, side, "--decisions", f"{side}.csv").cpu_seconds)
    return costs


def small(folder: Path) -> None:
    records = min((records for _, _, records in screening_splits()), key=lambda records: abs(len(records) - 1000))
    past, new = (records[records.role == role] for role in ("history", "candidate"))
    past[["title", "abstract", "included"]].to_csv(folder / "past.csv", index=False)
    new[["title", "abstract"]].to_csv(folder / "new.csv", index=False)
    for side in CHECKOUTS:
        command(side, folder, *SCREEN, side)
    compare(f"A round on {len(records):,} records, CPU s", rounds(folder, set(new.title[new.included]), 5))


def new_orders(side: str, out: Path) -> list[float]:
    """Seconds until the page has learned a decision: the first from the command's start, and then three more."""
    start, seconds = time.perf_counter(), []
    with subprocess.Popen(
        [*corpuscope(side), "review", out, "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        page = httpx2.Client(
            base_url=server.stdout.readline().strip() + "api/", params={"job": "past"}, trust_env=False, timeout=300
        )
        try:
            while len(seconds) < 4:
                item = page.get("next", params={"queue": "read"}).json()["item"]
                saved = {"event": uuid4().hex, "token": item["token"], "shown": item["value"], "queue": "read"}
                page.post("save", json=saved | {"value": {"decision": "exclude"}}).raise_for_status()
                while not ((status := page.get("status").json())["current"] and status["standing"]["learned"]):
                    time.sleep(0.05)
                seconds.append(time.perf_counter() - start)
                start = time.perf_counter()
        finally:
            server.terminate()
    return seconds


def large(folder: Path) -> None:
    table = large_search(folder)
    inclusions, first = (
        set(table.title[table.included]),
        {side: command(side, folder, *SCREEN, side) for side in CHECKOUTS},
    )
    compare("ORRCA's size from files to report, s", {side: [cost.seconds] for side, cost in first.items()})
    compare("Its largest process, MB", {side: [cost.peak_mb] for side, cost in first.items()})
    print(
        "Warnings:",
        {side: sum(log.read_text().count("Warning") for log in folder.glob(f"{side}/logs/**/*.log")) for side in first},
    )
    compare("The second round, CPU s", rounds(folder, inclusions, 1))
    orders = {side: new_orders(side, folder / side) for side in CHECKOUTS}
    compare("The page's first new order, s", {side: seconds[:1] for side, seconds in orders.items()})
    compare("Later ones, s", {side: seconds[1:] for side, seconds in orders.items()})


if __name__ == "__main__":
    for part in (small, large, quick, default):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            with tempfile.TemporaryDirectory() as temporary:
                part(Path(temporary))
