"""How the labels of multi-label data occur together."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study


@dataclass(frozen=True)
class LabelSets:
    none: int  # rows
    one: int
    several: int


@dataclass(frozen=True)
class TogetherFindings:
    label_sets: LabelSets


STUDY = Study(
    findings=TogetherFindings,
    place=31,
    tables=("cooccurrence",),
    only_with="multi_label",
)
