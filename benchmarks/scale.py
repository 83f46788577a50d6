"""Time and memory on large inputs. Name a part to run only that: scale.py fits, audit or screening"""

import one_thread  # noqa: F401  # isort: skip

import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from common import SHARED, minilm, screening_splits, show
from workflow_runs import own_memory, run_workflow, used_and_asked

from corpuscope.core.storage import store
from corpuscope.screening.ranking.rankers.base import Ranker, Texts
from corpuscope.screening.ranking.rankers.ensemble import Ensemble
from corpuscope.screening.ranking.rankers.paper import Paper

HISTORY, CANDIDATES = 56_030, 14_485
COARSE = {"size": {"points": 3}, "split": {"seeds": 1}, "noise": {"levels": [0.3]}, "single_split": True}
NEW_WORDS = 0.04


def variations(
    texts: Sequence[str], count: int, random: np.random.Generator, *, in_order: bool = False
) -> tuple[np.ndarray, list[str]]:
    """Positions in `texts`, and new texts made from them. A tenth of the words are swapped, and some are coined
    from a Zipf law, so the vocabulary keeps growing as a real one does."""
    words = np.array(" ".join(texts).split(), dtype=object)
    sources, made = np.arange(count) % len(texts) if in_order else random.integers(len(texts), size=count), []
    letters = str.maketrans("0123456789", "etaoinsrlc")
    for source in sources:
        own = np.array(texts[source].split(), dtype=object)
        draw = random.random(len(own))
        swapped, coined = draw < 0.1, draw > 1 - NEW_WORDS
        own[swapped] = words[random.integers(len(words), size=swapped.sum())]
        own[coined] = [words[n % 9973][:5] + str(n % 10**7).translate(letters) for n in random.zipf(1.2, coined.sum())]
        made.append(" ".join(own))
    return sources, made


def large_corpus(folder: Path, rows: int) -> dict[str, object]:
    """Writes it, and gives its settings. Each row has 384 given values: its source's MiniLM vector, with noise. The
    rows keep their order, so that `context` has all its work to do."""
    real, random = pd.read_csv(SHARED / "labelled" / "csabstruct.csv"), np.random.default_rng(0)
    sources, texts = variations(real.text.tolist(), rows, random, in_order=True)
    documents = np.cumsum(np.diff(pd.factorize(real.document)[0][sources], prepend=0) != 0)
    folder.mkdir()
    table = pd.DataFrame({"document": documents, "text": texts, "label": real.label.to_numpy()[sources]})
    table.to_csv(folder / "large.csv", index=False)
    np.save(folder / "vectors.npy", minilm(real.text)[sources] + 0.02 * random.standard_normal((rows, 384), "float32"))
    # A fixed number of epochs: copies of a sentence would otherwise keep the larger set training for longer.
    entry = {"files": "large.csv", "vectors": "vectors.npy"}
    return {"datasets": ["large"], "network": {"max_epochs": 3}, "catalogue": {"datasets": {"large": entry}}}


def fits(folder: Path, sizes: Sequence[int] = (1_000, 10_000, 100_000, 1_000_000)) -> None:
    """What one fit of each model uses, beside what it asks Slurm for."""
    os.environ["CORPUSCOPE_WARM"] = ""  # each job starts by itself, as on a cluster
    for rows in sizes:
        settings = large_corpus(here := folder / str(rows), rows) | {"studies": ["compare"]}
        run_workflow(here, settings, "--dry-run")
        first = set(re.findall(r"output: (\S+/split\.\w+\.0\.0\.parquet)", (here / "benchmark.log").read_text()))
        with own_memory() as own:
            run_workflow(here, settings, *first)
        show(f"{rows:,} rows", used_and_asked(here, own).filter(like="fit ", axis=0))
        sys.stdout.flush()


def audit(folder: Path, sizes: Sequence[int] = (100_000, 1_000_000)) -> None:
    costs = []
    for rows in sizes:
        settings = large_corpus(here := folder / str(rows), rows) | {"folds": 2}
        with own_memory() as own:
            costs.append(run_workflow(here, COARSE | settings))
        print(f"Audit of {rows:,} rows: {costs[-1].cpu_seconds:.0f} CPU s, {costs[-1].seconds:.0f} s")
        show("Jobs", used_and_asked(here, own))
        sys.stdout.flush()
    print(
        f"  {costs[-1].cpu_seconds / costs[0].cpu_seconds:.1f} times the CPU for {sizes[-1] // sizes[0]} times the rows"
    )


def large_search(folder: Path) -> pd.DataFrame:
    """Writes past.csv and new.csv, of ORRCA's size."""
    real, random = (
        pd.concat(records for _, split, records in screening_splits() if split == "split_1"),
        np.random.default_rng(0),
    )
    sources, abstracts = variations(real.abstract.tolist(), HISTORY + CANDIDATES, random)
    titles = [
        " ".join(random.permutation(f"{title} {abstract[:80]}".split()))
        for title, abstract in zip(real.title.to_numpy()[sources], abstracts, strict=True)
    ]
    included = real.included.to_numpy()[sources] & (random.random(len(sources)) < 0.5)  # about ORRCA's 8%
    table = pd.DataFrame(
        {"title": titles, "abstract": abstracts, "included": included, "year": 1990 + np.arange(len(titles)) // 2500}
    )
    table[:HISTORY].to_csv(folder / "past.csv", index=False)
    table[HISTORY:].drop(columns="included").to_csv(folder / "new.csv", index=False)
    return table


def screening(folder: Path) -> None:
    table = large_search(folder)
    titles, abstracts, included = table.title.tolist(), table.abstract.tolist(), table.included.to_numpy()
    sizes = [len({word for text in abstracts[:count] for word in text.lower().split()}) for count in (7_000, 70_000)]
    print(f"Vocabulary: {sizes[0]:,} words in 7,000 abstracts, {sizes[1]:,} in 70,000")

    entry = {"history": "past.csv", "candidates": "new.csv", "conflicts": "include"}
    with own_memory() as own:
        cost = run_workflow(folder, {"collections": ["large"], "catalogue": {"collections": {"large": entry}}})
    kept = len(store.read_frame(folder / "results/_work/large/ranking.parquet")[0])
    print(f"Whole screening, {kept:,} ranked: {cost.seconds:.0f} s, largest job {cost.peak_mb:.0f} MB")

    show("Jobs", used_and_asked(folder, own))

    def seconds(make_ranker: Callable[[Texts], Ranker], rows: int) -> float:
        start = time.perf_counter()
        make_ranker(Texts(titles[:rows], abstracts[:rows])).fit(np.arange(rows), included[:rows])
        return time.perf_counter() - start

    ours = seconds(lambda texts: Ensemble(texts, with_encoder=False), HISTORY)
    small = np.array([1_000, 2_000, 4_000])
    kernel = [seconds(lambda texts: Paper(texts, "svr", positive_weight=80, history_size=0), rows) for rows in small]
    exponent = np.polyfit(np.log(small), np.log(kernel), 1)[0]
    extrapolated = kernel[-1] * (HISTORY / small[-1]) ** exponent
    print(
        f"One fit: {ours:.0f} s; kernel SVR {extrapolated:.0f} s (rows^{exponent:.2f}), "
        f"{extrapolated / ours:.0f} times as long"
    )


if __name__ == "__main__":
    for part in (fits, audit, screening):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as temporary:
                part(Path(temporary))
                sys.stdout.flush()
