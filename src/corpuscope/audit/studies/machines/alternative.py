"""The alternative annotator test. Each person is left out in turn, and set against the machine on the others' votes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from corpuscope.audit.studies.machines import FEWEST_TEXTS

Score = Callable[[str, Sequence[str]], float]
LEVEL, PASSING = 0.05, 0.5


class Verdict(NamedTuple):
    people: int
    winning_rate: float
    advantage: float


def share_agreeing(vote: str, others: Sequence[str]) -> float:
    return others.count(vote) / len(others)


def closeness(scale: Sequence[str]) -> Score:
    """The negative root mean squared distance. An answer that is not on the scale loses."""
    place = {name: number for number, name in enumerate(scale)}
    return lambda vote, others: (
        -np.sqrt(np.mean([(place[vote] - place[o]) ** 2 for o in others])) if vote in place else -np.inf
    )


def alternative_test(texts: Iterable[tuple[str, Mapping[str, str]]], score: Score, epsilon: float) -> Verdict:
    """Each text gives the machine's vote, and the people's by name."""
    wins = defaultdict(list)
    for machine, people in texts:
        for name, own in people.items() if len(people) > 1 else ():
            others = [vote for other, vote in people.items() if other != name]
            theirs, its = score(own, others), score(machine, others)
            wins[name].append((theirs >= its, its >= theirs))
    tested = [np.array(own, float) for name, own in wins.items() if len(own) >= FEWEST_TEXTS]
    if not tested:
        return Verdict(0, np.nan, np.nan)
    p = [_p_value(own[:, 0] - own[:, 1], epsilon) for own in tested]
    beaten = stats.false_discovery_control(p, method="by") <= LEVEL
    return Verdict(len(tested), float(beaten.mean()), float(np.mean([own[:, 1].mean() for own in tested])))


def _p_value(leads: np.ndarray, epsilon: float) -> float:
    """For "the person's lead is at least epsilon"."""
    return (
        float(stats.ttest_1samp(leads, epsilon, alternative="less").pvalue)
        if leads.std()
        else float(leads[0] >= epsilon)
    )
