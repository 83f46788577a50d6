"""The labels in one cell, however a tool has wrapped them."""

import ast
import re
from typing import Any

from corpuscope.audit.data.read.model import NO_LABEL
from corpuscope.core.errors import InputError
from corpuscope.core.tables.table import cell_text

# Label Studio's controls that label a whole text.
CONTROLS = ("choices", "taxonomy", "rating")
_WRITTEN_OUT = re.compile(
    r"""\[ *["'\]]|\[?\{["'](choices|taxonomy|rating)["']|\{["'][^"']+["']: ?([\d.]+|True|False)"""
)
# Lists as people and PostgreSQL write them, without quotes: [0, 2], [0 2], [tax, appeal] and {tax,appeal}.
_PLAIN_LIST = re.compile(r"""\[[^][{}()'"]+\]|\{[^][{}()'":]+\}""")
# What Python, NumPy and R print: ('a', 'b'), {'a', 'b'}, ['a' 'b'] and c("a", "b").
_QUOTED_ITEMS = re.compile(r"""[\[({](?:'[^'\\]*',?\s*)+[])}]|c\((?:"[^"]*",? *)+\)""")
_WHOLE = re.compile(r"0|-?[1-9]\d{0,17}")


def parsed(value: Any) -> Any:
    """A list or an object that a tool wrote into one cell."""
    if not isinstance(value, str):
        return value
    if _PLAIN_LIST.fullmatch(value):
        return [int(item) if _WHOLE.fullmatch(item) else item for item in _items(value[1:-1])]
    if _QUOTED_ITEMS.fullmatch(value):
        return value.split('"' if value[0] == "c" else "'")[1::2]
    if _WRITTEN_OUT.match(value):
        try:
            return ast.literal_eval(value)
        except (ValueError, SyntaxError, TypeError):
            pass
    return value


def _items(inner: str) -> list[str]:
    return [item.strip() for item in inner.split("," if re.search(r",|[^\W\d]", inner) else None)]


def labels_in(value: Any, where: str, *, as_set: bool | None = False) -> tuple[str, ...]:
    """With `as_set`, an empty list says that no label applies, where an empty cell says nothing."""
    value = parsed(value)
    items = [label for item in (value if isinstance(value, list) else [value]) for label in _unwrapped(item)]
    if any(isinstance(item, list | dict) for item in items):
        raise InputError(f"{where}: the label marks spans, or is no class of the whole text. Give one class per row.")
    labels = tuple(filter(None, map(cell_text, items)))
    return (NO_LABEL,) if as_set and not labels and isinstance(value, list | dict) else labels


def _unwrapped(item: Any) -> list[Any]:
    if not isinstance(item, dict) or {"start", "start_offset"} & set(item):
        return [item]
    if isinstance(paths := item.get("taxonomy"), list):
        return [" > ".join(map(cell_text, path)) if isinstance(path, list) else path for path in paths]
    if "choices" in item or set(item) == {"rating"}:
        chosen = item.get("choices", item.get("rating"))
        return chosen if isinstance(chosen, list) else [chosen]
    if all(isinstance(score, int | float | None) for score in item.values()):  # spaCy's `cats`
        chosen = [name for name, score in item.items() if score and score >= 0.5]
        return chosen or [f"not {name}" for name, score in item.items() if len(item) == 1 and score is not None]
    return [item]
