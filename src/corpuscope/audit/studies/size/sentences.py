"""A size curve that adds random sentences in place of whole documents."""

from dataclasses import dataclass, replace

from corpuscope.audit.stats.curves import Curve
from corpuscope.audit.studies import size
from corpuscope.audit.studies.size.trials import by_sentences, lay_out_sentences

SENTENCE_FIGURES = ("size_sentences", "size_sentences_by_class")


@dataclass(frozen=True)
class SentenceSizeFindings:
    curves: dict[str, Curve]


STUDY = replace(
    size.STUDY,
    findings=SentenceSizeFindings,
    place=23,
    trials=lay_out_sentences,
    series={"size_sentences": by_sentences},
)
