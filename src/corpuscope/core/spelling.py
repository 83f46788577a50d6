"""Which spellings are one word, and the order that people expect of names."""

import re
import unicodedata
from collections.abc import Iterable

# `?`, `+` and `-` after a label carry meaning, as does an apostrophe in A'.
_STRAY_MARKS = ' "“”„,;:。、[]'


_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_])[_-](?=[^\W\d_])")


def label_key(label: str) -> str:
    """`Facts`, `facts ` and `Facts.` are one label, as are `no value` and `no_value`, and `1` and `1.0`."""
    key = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    key = _BETWEEN_WORDS.sub(" ", key.lstrip(_STRAY_MARKS).rstrip(f"{_STRAY_MARKS}.") or key)
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", key)


def natural_key(text: str) -> list[str | int]:
    """Sorts `s2` before `s10`."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]{1,18})", text))]


def in_order(labels: Iterable[str]) -> list[str]:
    return sorted(labels, key=lambda label: (natural_key(label.casefold()), label))
