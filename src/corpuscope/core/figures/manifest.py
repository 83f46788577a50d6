"""The list of a data set's figures, which the report is made from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Caption:
    title: str
    caption: str


@dataclass(frozen=True)
class Figures:
    captions: dict[str, Caption]  # by file name, without its ending
