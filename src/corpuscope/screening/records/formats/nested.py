"""The nested JSON of search services, such as OpenAlex and Semantic Scholar, as flat columns."""

import ast
import json
from typing import Any

from corpuscope.core.errors import InputError
from corpuscope.core.tables.table import Row, Table

# Named as in OpenAlex's own CSV.
_PATHS = """authorships.author.display_name primary_location.source.display_name host_venue.display_name ids.pmid
biblio.volume biblio.issue biblio.first_page biblio.last_page externalIds.DOI externalIds.PubMed journal.volume
journal.pages"""
_INDEX = "abstract_inverted_index"


def flatten(table: Table) -> Table:
    if {"meta", "results"} <= set(table.columns):  # several pages of results in one file
        pages = ((place, cells.get("results")) for place, cells in table.rows)
        works = ((f"{place}, result {n}", work) for place, page in pages for n, work in enumerate(page or (), start=1))
        table = table.with_rows([Row(place, work) for place, work in works if isinstance(work, dict)])
    paths = [path for path in _PATHS.split() if path.partition(".")[0] in table.columns]
    for place, cells in table.rows if paths or _INDEX in table.columns else ():
        cells |= {path: value for path in paths if (value := _at(cells, path.split(".")))}
        if cells.get(_INDEX):
            cells[_INDEX] = _in_order(cells[_INDEX], f"{table.name}, {place}")
    table.columns += [p for p in paths if p not in table.columns and any(p in row.cells for row in table.rows)]
    return table


def _at(value: Any, path: list[str]) -> Any:
    if isinstance(value, list):
        return [found for item in value if (found := _at(item, path))]
    if not path:
        return value
    return _at(value.get(path[0]), path[1:]) if isinstance(value, dict) else None


def _in_order(index: Any, where: str) -> Any:
    """OpenAlex gives each word of an abstract with its positions. A table holds that as JSON, or as Python wrote it."""
    try:
        if isinstance(index, str) and index.startswith("{"):
            index = _parsed(index)
        if not isinstance(index, dict | list):
            return index
        words = dict(index).get("InvertedIndex", dict(index))
        return " ".join(word for _, word in sorted((int(at), word) for word in words for at in words[word] or ()))
    except (ValueError, SyntaxError, TypeError):
        raise InputError(f"{where}: `{_INDEX}` is malformed or cut short. Export it again, as JSON.") from None


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return ast.literal_eval(text)
