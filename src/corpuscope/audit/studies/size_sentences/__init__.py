"""A size curve that adds random sentences in place of whole documents."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.curves import Curve
from corpuscope.audit.studies.size_sentences.trials import by_sentences, lay_out

SENTENCE_FIGURES = ("size_sentences", "size_sentences_by_class")


@dataclass(frozen=True)
class SentenceSizeFindings:
    curves: dict[str, Curve]


STUDY = Study(
    rests_on_main_model=True,
    reads=("scores",),
    findings=SentenceSizeFindings,
    place=23,
    trials=lay_out,
    series={"size_sentences": by_sentences},
)
