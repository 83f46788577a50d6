"""Keeping text as text on its way through a spreadsheet program."""

import re

MAX_CELL_CHARACTERS = 32_000  # Excel holds 32,767

_FORMULA = re.compile(r"'*(?:=|[-+@].|[\t\r])", re.DOTALL)
_ESCAPE = re.compile(r"_x00[01][0-9A-Fa-f]_")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?")
# Where a spreadsheet splits at semicolons or tabs, it ignores the quotes of a CSV file and starts a cell there.
_INNER_FORMULA = r"""([;\t\r\n])%s(?=['"]*(?:=|[-+@]\S)|%s['"]*[-+@])"""
_UNGUARDED, _GUARDED = (re.compile(_INNER_FORMULA % (mark, f"(?<=[;\t]{mark})")) for mark in ("", "'"))


def guard(text: str) -> str:
    """CSV has no cell types, so an apostrophe is what stops a spreadsheet from running `=...`."""
    if not (";" in text or "\t" in text or "\r" in text or "\n" in text):  # far quicker than the pattern
        return _guard_start(text)
    return _guard_start(_UNGUARDED.sub(lambda found: f"{found[1]}'", text))


def _guard_start(text: str) -> str:
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    text = text[1:] if text.startswith("'") and _guard_start(text[1:]) == text else text
    return _GUARDED.sub(lambda found: found[1], text) if "'" in text else text


def comparable(text: str) -> str:
    """What is left of a text after a round trip: cells are cut, and line ends and control characters change."""
    text = "".join(_ESCAPE.sub("", unguard(text)[:MAX_CELL_CHARACTERS]).split())
    return (text if text.isprintable() else re.sub(r"[\x00-\x1f]", "", text))[:10_000]
