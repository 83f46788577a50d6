"""A file's rows once a tool's layout has been taken apart."""

from dataclasses import dataclass, field

from corpuscope.audit.data.read.model import Choices
from corpuscope.core.tables.table import Table


@dataclass(frozen=True)
class FlatRows:
    table: Table
    choices: Choices  # as they apply to these rows
    task: str | None = None  # the column that ties the votes on one text together
    annotator: str | None = None  # the tool's own column of annotators
    void: set[str] = field(default_factory=set)  # the places of rows whose answer is no vote
    joins: str = ""  # what stands between several answers in one cell
