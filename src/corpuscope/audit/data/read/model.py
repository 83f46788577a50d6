"""What the readers of labelled text hand on."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from corpuscope.core.files.source import Skipped

NO_LABEL, JOIN = "none", "; "  # how a set of labels is written, in multi-label data
TIED = "the annotators tied"
POOL = "/pool"  # starts the `item` of a row from a pool file


@dataclass(frozen=True)
class Choices:
    """What the user said about the file. None leaves the choice to the reader."""

    text: str | None = None
    label: str | None = None
    document: str | None = None
    id: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    missing: tuple[str, ...] = ()  # labels that mean unlabelled
    split: str | None = None
    source: str | None = None
    multi_label: bool | None = None
    no_label: tuple[str, ...] = ()  # in multi-label data, further values that mean that no label applies
    files_are: str = "auto"
    vote: str = "majority"
    pending: str | None = None  # whether to count or ignore the responses on Argilla's pending records
    order: str | None = None
    machines: tuple[str, ...] = ()
    spans_of: tuple[Path, ...] = ()
    outside: str | None = None
    language: str | None = None
    whole: bool = False  # whether unlabelled text files are documents to cut
    keep_cells: bool = False  # for writing the user's rows out again

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "Choices":
        """Those among flags or config keys that are given."""
        given = {key.name: settings[key.name] for key in fields(cls) if settings.get(key.name) is not None}
        given |= {"spans_of": [given["spans_of"]]} if isinstance(given.get("spans_of"), Path) else {}
        return cls(**{key: tuple(value) if isinstance(value, list) else value for key, value in given.items()})  # type: ignore[arg-type]


class Annotation(NamedTuple):
    """One annotator's labels for one text. It has no labels where the text is unlabelled."""

    file: str
    place: str
    id: str
    document: str | None  # None where the file has no documents
    text: str
    labels: tuple[str, ...]
    item: tuple[object, ...]  # equal for annotations of the same text by different people; empty until lined up
    annotator: str = ""  # empty where the file does not say
    split: str = ""
    source: str = ""
    written: "Written | None" = None
    position: str = ""  # where in its document a coded passage starts
    sequence: float = 0  # its place in its document, where a column gives that


class Written(NamedTuple):
    """A row as the user wrote it."""

    cells: dict[str, Any]
    label_columns: list[str]
    zero_one: bool = False  # whether there is a column for each label
    continues: bool = False  # whether it only adds a label to the passage of an earlier row


class Vote(NamedTuple):
    annotator: str
    labels: tuple[str, ...]  # one, unless the data is multi-label


@dataclass
class FileReading:
    name: str
    format: str
    encoding: str
    columns: list[str] = field(default_factory=list)
    chosen: dict[str, str | None] = field(default_factory=dict)
    annotations: list[Annotation] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    splitter: str = ""


class Example(NamedTuple):
    id: str
    document: str  # empty where the data has no documents
    text: str
    label: str  # empty in the pool, and where the annotators tied
    split: str = ""  # the cell of the user's split column, or "train" or "test" by the kind of file
    source: str = ""
    order: int = 0  # its place in the files
    sequence: float = 0


SHOWN = list(Example._fields[:4])


@dataclass
class Dataset:
    """Labelled rows, the unlabelled pool, and an account of everything else in the files."""

    rows: list[Example]
    classes: list[str]
    pool: list[Example] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    files: list[dict[str, Any]] = field(default_factory=list)

    sets: dict[str, tuple[str, ...]] = field(default_factory=dict)  # for multi-label data, the classes in each `label`
    tied: list[Example] = field(default_factory=list)
    votes: dict[int, list[Vote]] = field(default_factory=dict)  # by `order`, if any text has several
    written: list[tuple[Written, int]] = field(default_factory=list)  # each with its `order`, if cells were kept
    machine_votes: dict[int, list[Vote]] = field(default_factory=dict)  # by `order`
    splitter: str = ""  # the language for which corpuscope cut the sentences, if it did
    rows_in_files: int = 0  # how many values `order` takes before those of the pool files
    admitted: set[int] = field(default_factory=set)  # the `order` of rows that have a label only through a correction

    @property
    def has_ids(self) -> bool:
        """Whether they are the user's own, and do not only number the rows."""
        return all(file["chosen"].get("id") for file in self.files)

    @property
    def documents(self) -> set[str]:
        return {row.document for row in self.rows} - {""}

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(name for row in self.rows for name in self.sets.get(row.label, [row.label]))
        return {name: counts[name] for name in self.classes}
