"""A column that gives the order of the rows within their documents."""

import re
from collections.abc import Mapping

from corpuscope.audit.data.read.model import Annotation
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.tables.table import Table, cell_text

_UNITS = ("sentence", "sent", "line", "row", "paragraph", "para", "segment", "clause", "turn", "")
_ENDS = ("order", "position", "pos", "index", "idx", "number", "no", "num", "nr", "id")
USUAL = {unit + end for unit in _UNITS for end in _ENDS} - {"id", "no", "number", "num", "nr"} | {
    "sequence",
    "seq",
    "start",
    "offset",
}
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")


def with_sequence(
    annotations: list[Annotation], table: Table, given: str | None, taken: Mapping[str, str | None]
) -> tuple[list[Annotation], str | None]:
    """And the column. Without `given`, it is one of a usual name whose numbers tell a document's texts apart."""
    if given == "none" or not any(annotation.document for annotation in annotations):
        return annotations, None
    free = [column for column in table.named(USUAL) if column not in taken.values()]
    for column in [table.find(given)] if given else free:
        cells = {row.place: cell_text(row.cells.get(column)) for row in table.rows}
        if wrong := next((a for a in annotations if a.text and not _NUMBER.fullmatch(cells.get(a.place, ""))), None):
            if given:
                raise InputError(
                    f"{table.name}, {wrong.place}: {quoted(cells.get(wrong.place, ''))} under "
                    f"{quoted(column)} is no number. Fill it in."
                )
            continue
        texts = {(a.document, a.text) for a in annotations}
        if given or len({(a.document, cells[a.place]) for a in annotations}) >= 0.9 * len(texts):
            return [a._replace(sequence=float(cells[a.place]) if a.text else 0) for a in annotations], column
    return annotations, None
