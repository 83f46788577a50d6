"""Rankers. Each is a function in a module of this package that returns a `base.Ranker`, and a line in RANKERS."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from corpuscope.screening.ranking.rankers.base import Ranker, Texts


class RankerEntry(NamedTuple):
    function: str  # MODULE.NAME. It takes the texts, the paper's weight for inclusions and the history's size.
    uses_encoder: bool = False

    @property
    def dotted_name(self) -> str:
        return f"{__name__}.{self.function}"


RANKERS = {
    "ensemble": RankerEntry("ensemble.on_words"),
    "hybrid": RankerEntry("ensemble.with_encoder", uses_encoder=True),
    "svr": RankerEntry("paper.svr"),
    "logistic": RankerEntry("paper.logistic"),
}


def make(name: str, texts: "Texts", positive_weight: float, history_size: int) -> "Ranker":
    return resolve_name(RANKERS[name].dotted_name)(texts, positive_weight, history_size)
