"""Which spellings are one label, and which cells hold several."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from corpuscope.audit.data.read.model import JOIN, NO_LABEL
from corpuscope.core.errors import listing, quoted
from corpuscope.core.spelling import label_key


def document_key(document: str) -> str:
    """pandas writes the id 1 as 1.0 once its column has a gap."""
    return document[:-2] if document.endswith(".0") and document[:-2].isdecimal() else document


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
