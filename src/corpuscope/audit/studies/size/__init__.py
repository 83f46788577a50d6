"""The paper's first experiment: train on more and more documents. Each training set contains the one before it."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.curves import Curve
from corpuscope.audit.studies.size.trials import by_documents, lay_out


@dataclass(frozen=True)
class SizeFindings:
    curves: dict[str, Curve]


STUDY = Study(
    findings=SizeFindings,
    place=21,
    rests_on_main_model=True,
    trials=lay_out,
    series={"size": by_documents},
    reads=("scores",),
)
