"""May a machine stand in for an annotator? By the alternative annotator test of Calderon, Reichart and Dror (2025)."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study

FEWEST_PEOPLE, FEWEST_TEXTS = 3, 30


@dataclass(frozen=True)
class MachineRow:
    machine: str
    texts: int  # that it and at least two people labelled
    agreement: float | None  # with the people's label
    winning_rate: float | None
    advantage: float | None
    passes: bool | None
    people: int  # who share enough texts with it


@dataclass(frozen=True)
class MachineFindings:
    machines: list[MachineRow]
    epsilon: float


STUDY = Study(
    findings=MachineFindings,
    place=16,
    tables=("machines", "machine_classes", "machine_disputes"),
    reads=("votes",),
    after=("suspects",),
    only_with="machines",
)
