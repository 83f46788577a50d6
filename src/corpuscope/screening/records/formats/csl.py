"""CSL JSON, as Zotero, Pandoc and Crossref write it: flat rows but for names and dates."""

from typing import Any

from corpuscope.core.tables.table import Row, Table, cell_text
from corpuscope.screening.records.fields.markup import without_tags

_NAME_KEYS = {"family", "given", "literal"}
_DATE_KEYS = ("date-parts", "raw", "literal")


def recognise(table: Table) -> bool:
    def is_csl(cells: dict[str, Any]) -> bool:
        return isinstance(cells.get("issued"), dict) or "container-title" in cells or _are_names(cells.get("author"))

    return table.format.startswith("JSON") and any(is_csl(row.cells) for row in table.rows)


def flatten(table: Table) -> Table:
    return table.with_rows([Row(place, _cells(cells)) for place, cells in table.rows], "CSL JSON")


def _cells(item: dict[str, Any]) -> dict[str, Any]:
    cells = {key: _value(value) for key, value in item.items()}
    if "issued" in cells:
        cells["publication date"] = cells.pop("issued")
    if isinstance(cells.get("abstract"), str):
        cells["abstract"] = without_tags(cells["abstract"])
    return cells


def _value(value: Any) -> Any:
    if _are_names(value):
        return "; ".join(map(_name, value)) + ";" * (len(value) == 1)  # a lone name is then not split at "and"
    if isinstance(value, dict) and (date := next(filter(None, map(value.get, _DATE_KEYS)), None)):
        return "-".join(map(cell_text, date[0])) if isinstance(date, list) and isinstance(date[0], list) else date
    return value


def _are_names(value: Any) -> bool:
    people = value if isinstance(value, list) and all(isinstance(item, dict) for item in value) else []
    return any(_NAME_KEYS & set(person) for person in people)


def _name(person: dict[str, Any]) -> str:
    def joined(*keys: str) -> str:
        return " ".join(filter(None, (cell_text(person.get(key)) for key in keys)))

    parts = joined("non-dropping-particle", "family"), joined("given", "dropping-particle"), joined("suffix")
    return joined("literal", "name") or ", ".join(filter(None, parts))
