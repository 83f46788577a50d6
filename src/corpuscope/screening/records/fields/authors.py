"""The names in a cell that holds all of a record's authors."""

import ast
import re

from corpuscope.screening.records.fields.markup import without_tags

_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.[ -]*)+[A-Z]?|[A-Z]{1,3}|(?:[A-Z][ -])+[A-Z]|Jr\.?|Sr\.?|\d(?:nd|rd|th)")
_PREFIXES = ("Mc", "Mac", "De", "Di", "Da", "Du", "La", "Le", "Lo", "Van", "Von", "El", "Al", "Fitz", "Del")


def split_authors(cell: str) -> list[str]:
    return [name for part in _parts(cell.strip()) if (name := " ".join(part.split())) not in ("", "...", "…")]


def _parts(cell: str) -> list[str]:
    if cell.startswith(("['", '["', "[]")):  # ASReview writes a Python list
        try:
            return [str(name) for name in ast.literal_eval(cell)]
        except (ValueError, SyntaxError):
            pass
    cell = without_tags(cell).replace("；", ";")  # an entity ends in a semicolon
    for separator in ("\n\n", ";", "|", "//", "\n"):
        if separator in cell:
            return [
                part.strip().rstrip(";").removeprefix("and ").removesuffix(" and") for part in cell.split(separator)
            ]
    parts = re.split(r",? (?:and|&) ", cell)
    if "," not in cell and any(" " not in part for part in parts):  # "Food and Drug Administration"
        return [cell]
    return [name for part in parts for name in _at_commas(part)]


def _at_commas(text: str) -> list[str]:
    """`Marl B, Tern D` and `Marl, B., Tern, D.` are two people each. `van Marl, Bea J.` is one."""
    names: list[str] = []
    for piece in filter(None, map(str.strip, text.split(","))):
        if names and _INITIALS.fullmatch(piece):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    first_is_whole = " " in text.strip() and any(map(_INITIALS.fullmatch, "".join(names[:1]).split()))
    return names if first_is_whole or (len(names) > 2 and all(" " in name for name in names)) else [text]


def unglued(cell: str) -> str:
    """Springer writes its authors with nothing between them: `Bea MarlDan Tern`."""
    if re.search("[;,]", cell):
        return cell
    names, start = [], 0
    for at in range(1, len(cell) - 1):
        name = cell[start:at]
        after_initial = cell[at - 1] == "." and cell[at + 1].islower() and not _INITIALS.fullmatch(name)
        is_joint = cell[at].isupper() and (cell[at - 1].islower() or after_initial)
        if is_joint and " " in name and name.split()[-1] not in _PREFIXES:
            names.append(name)
            start = at
    return "; ".join([*names, cell[start:]])
