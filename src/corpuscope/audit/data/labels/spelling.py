"""Which spellings are one label, and which cells hold several."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from corpuscope.audit.data.read.model import JOIN, NO_LABEL
from corpuscope.core.errors import listing, quoted

# `?`, `+` and `-` after a label carry meaning, as does an apostrophe in A'.
_STRAY_MARKS = ' "“”„,;:。、[]'
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_])[_-](?=[^\W\d_])")


def label_key(label: str) -> str:
    """`Facts`, `facts ` and `Facts.` are one label, as are `no value` and `no_value`, and `1` and `1.0`."""
    key = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    key = _BETWEEN_WORDS.sub(" ", key.lstrip(_STRAY_MARKS).rstrip(f"{_STRAY_MARKS}.") or key)
    return re.sub(r"^(-?\d+)[.,]0{1,2}$", r"\1", key)


def document_key(document: str) -> str:
    """pandas writes the id 1 as 1.0 once its column has a gap."""
    return document[:-2] if document.endswith(".0") and document[:-2].isdecimal() else document


def natural_key(text: str) -> list[str | int]:
    """Sorts `s2` before `s10`."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"([0-9]{1,18})", text))]


def in_order(labels: Iterable[str]) -> list[str]:
    return sorted(labels, key=lambda label: (natural_key(label.casefold()), label))


def joined(labels: Iterable[str]) -> str:
    return JOIN.join(labels) or NO_LABEL


def split_joined(labels: Collection[str]) -> dict[str, list[str]]:
    """The parts of each label, such as `a#b` or `a; b`, where all of them are labels too. `C#` stays whole."""
    keys = {label_key(label) for label in labels}

    def parts_of(label: str) -> list[str]:
        for separator in "\n#;|,；，、":
            parts = [part.strip() for part in label.split(separator)]
            if len(parts) > 1 and label_key(label) != label_key(parts[0]) and keys.issuperset(map(label_key, parts)):
                return parts
        return [label]

    return {label: parts_of(label) for label in labels}


def unify(counts: Counter[str]) -> tuple[dict[str, str], list[str]]:
    """Map each spelling to the commonest one of its label, with a note for each merge."""
    spellings = defaultdict(list)
    for spelling in sorted(counts, key=lambda spelling: (-counts[spelling], len(spelling), spelling)):
        spellings[label_key(spelling)].append(spelling)
    names: dict[str, str] = {}
    notes = []
    for key, variants in sorted(spellings.items()):
        name = key if re.fullmatch(r"-?\d+", key) else " ".join(unicodedata.normalize("NFC", variants[0]).split())
        names |= dict.fromkeys(variants, name)
        if len(variants) > 1:
            notes.append(f"The spellings {listing(variants)} were merged into the label {quoted(name)}.")
    return names, notes
