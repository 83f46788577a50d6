"""A simulated curator reads from the top, passes the sheet back after each twentieth, and stops when allowed."""

import one_thread  # noqa: F401  # isort: skip

import numpy as np
import pandas as pd
from common import rival, screening_splits, show
from histories import cut
from reading import CONFIDENCE, RECALL, judge, read_through, summed_up

from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.stopping import estimate, hypergeometric

ROUNDS = 20
LATE_RUNS = 200
MEMORIES = (0.9, 0.93, 0.95, 0.97)
SMALL_BATCH, FOREIGN_SHARE = 100, 0.1


def reading(records: pd.DataFrame, rounds: int) -> np.ndarray:
    screen = Screen.of(records)
    return read_through(screen, -(-len(screen.candidates) // rounds))


def at_twentieths(ranked: np.ndarray, memory: float = estimate.MEMORY) -> dict[str, float]:
    return judge(ranked, -(-len(ranked) // ROUNDS), memory)


def whole_histories() -> None:
    runs = [(file.stem, reading(records, ROUNDS)) for file, _, records in screening_splits()]
    tried = pd.DataFrame(
        {"collection": name, "memory": memory} | at_twentieths(ranked, memory)
        for name, ranked in runs
        for memory in MEMORIES
    )
    # A missed target is counted as dear as reading the whole list.
    cost = tried.assign(cost=tried["read"] + ~tried["met"]).pivot_table("cost", "collection", "memory")
    chosen = {name: float(cost.drop(index=name).mean().idxmin()) for name in cost.index}
    print(
        f"Memory chosen on all collections: {cost.mean().idxmin()}. In use: {estimate.MEMORY}. Without each: {chosen}"
    )
    left_out = tried[tried.memory == tried.collection.map(chosen)]
    often = pd.DataFrame(judge(ranked, 10, chosen[name]) for name, ranked in runs)
    show("Whole histories", summed_up({"each twentieth": left_out, "every ten records": often}))
    checks = [(ranked[: len(ranked) * 3 // 4].astype(int).tolist(), len(ranked)) for _, ranked in runs]
    ours = np.array([hypergeometric.p_value(np.array(read, bool), total, RECALL) for read, total in checks])
    print(f"Largest difference from buscarpy's p: {np.nanmax(np.abs(ours - rival('buscarpy_p', checks))):.1e}")


def small_batch(records: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    return records.drop(index=random.permutation(records.index[records.role == "candidate"])[SMALL_BATCH:])


def with_cluster(records: pd.DataFrame, other: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Inclusions of another review join the candidates as inclusions: a topic that the history never saw."""
    own = (records.included & (records.role == "candidate")).sum()
    foreign = other[other.included].sample(round(own * FOREIGN_SHARE / (1 - FOREIGN_SHARE)), random_state=random)
    return pd.concat([records, foreign.assign(role="candidate")], ignore_index=True)


def hard_cases() -> None:
    random, splits = np.random.default_rng(0), [records for _, _, records in screening_splits()]
    firsts = splits[::3]
    others = firsts[5:] + firsts[:5]
    cases = {
        "small batch": [reading(small_batch(records, random), 4) for records in splits],
        "10 past inclusions": [reading(cut(records, 10, random), 10) for records in firsts],
        "cluster": [reading(with_cluster(*pair, random), 10) for pair in zip(firsts, others, strict=True)],
    }
    judged = {name: pd.DataFrame(at_twentieths(run) for run in runs if run.any()) for name, runs in cases.items()}
    show("Hard cases", summed_up(judged))


def with_late_files(random: np.random.Generator, *, restart: bool) -> tuple[float, float]:
    """The recall and the share read, on invented scores. A file rich in inclusions arrives whenever the test
    has passed, twice over, which is the worst moment."""
    read, unread, scores, start = np.empty(0, bool), np.empty(0, bool), np.empty(0), 0
    for size, share in ((1000, 0.08), (30, 0.2), (30, 0.2)):
        new = random.random(size) < share
        unread, scores = np.append(unread, new), np.append(scores, 2 * new + random.normal(size=size))
        order = np.argsort(-scores)
        unread, scores, start = unread[order], scores[order], len(read) if restart else 0
        while not hypergeometric.may_stop(read, len(read) + len(unread), RECALL, CONFIDENCE, start):
            step = 5 + len(unread) // 4
            read, unread, scores = np.append(read, unread[:step]), unread[step:], scores[step:]
    return read.sum() / (read.sum() + unread.sum()), len(read) / (len(read) + len(unread))


def late_files() -> None:
    runs = [
        (restart, *with_late_files(np.random.default_rng(seed), restart=restart))
        for restart in (False, True)
        for seed in range(LATE_RUNS)
    ]
    table = pd.DataFrame(runs, columns=["restart", "recall", "read"])
    show(f"Late files in {LATE_RUNS} runs", table.assign(met=table.recall >= RECALL).groupby("restart").mean())


if __name__ == "__main__":
    whole_histories()
    hard_cases()
    late_files()
