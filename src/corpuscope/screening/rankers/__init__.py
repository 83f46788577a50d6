"""Rankers, by the name that the config gives them."""

from collections.abc import Callable

from corpuscope.screening.rankers.base import Ranker, Texts
from corpuscope.screening.rankers.ensemble import Ensemble
from corpuscope.screening.rankers.paper import Paper

# Each takes the texts, the paper's weight for inclusions and the number of past decisions.
RANKERS: dict[str, Callable[[Texts, float, int], Ranker]] = {
    "ensemble": lambda texts, weight, size: Ensemble(texts, with_encoder=False),
    "hybrid": lambda texts, weight, size: Ensemble(texts, with_encoder=True),
    "svr": lambda texts, weight, size: Paper(texts, "svr", positive_weight=weight, history_size=size),
    "logistic": lambda texts, weight, size: Paper(texts, "logistic", positive_weight=weight, history_size=size),
}
