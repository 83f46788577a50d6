"""Labelled text, from one file or several."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from corpuscope.audit.data.formats import tabular
from corpuscope.audit.data.read.consolidate import consolidate
from corpuscope.audit.data.read.model import POOL, Choices, Dataset, FileReading
from corpuscope.audit.data.read.opening import readings_of
from corpuscope.audit.data.read.sides import BY_FILE, NO_SPLIT, TRAIN, side_of
from corpuscope.audit.data.votes.annotators import lined_up
from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile


def read_labelled(
    paths: Sequence[Path], choices: Choices, pool: Sequence[Path] = (), test: Sequence[Path] = ()
) -> Dataset:
    """`pool` names files of further texts, whose labels are not read, and `test` those of the user's test set."""
    if both := {path.resolve() for path in paths} & {path.resolve() for path in test}:
        raise InputError(f"{min(both)}: given for training and for testing. Name each file once.")
    by_file = choices.split == BY_FILE
    if choices.split in (BY_FILE, NO_SPLIT):
        choices = replace(choices, split=None)
    readings = _read(paths, choices, labelled=True)
    readings = _on_named_sides(readings, choices) if by_file else lined_up(readings, choices.files_are)
    if test:
        held_out = lined_up(_read(test, choices, labelled=True, numbered_alone=False), choices.files_are)
        readings = _on_side("train", readings) + _on_side("test", held_out)
    choices = replace(choices, whole=choices.whole or any(reading.splitter for reading in readings))
    return consolidate(readings + _read(pool, choices, labelled=False, numbered_alone=not paths), choices)


def read_in_memory(source: SourceFile, choices: Choices, *, labelled: bool = True) -> Dataset:
    return consolidate(lined_up([tabular.read(source, choices, labelled=labelled, id_prefix="")], "parts"), choices)


def _on_side(side: str, readings: list[FileReading]) -> list[FileReading]:
    for reading in readings:
        reading.annotations = [a._replace(split=side, item=(side, *a.item)) for a in reading.annotations]
    return readings


def _on_named_sides(readings: list[FileReading], choices: Choices) -> list[FileReading]:
    """A file whose name gives no side is for training. Only files of one side can be annotators of the same texts."""
    side = cache(lambda file: side_of(file) or TRAIN)
    for one in dict.fromkeys(side(reading.name) for reading in readings):
        lined_up([reading for reading in readings if side(reading.name) == one], choices.files_are)
    for reading in readings:
        reading.annotations = [
            a._replace(split=side(a.file), item=(side(a.file), *a.item)) for a in reading.annotations
        ]
    return readings


def _read(paths: Sequence[Path], choices: Choices, *, labelled: bool, numbered_alone: bool = True) -> list[FileReading]:
    readings = readings_of(paths, choices, labelled=labelled, numbered_alone=numbered_alone)
    if labelled:
        return readings
    for reading in readings:
        reading.annotations = [a._replace(labels=(), item=(POOL, *a.item)) for a in reading.annotations]
    return readings
