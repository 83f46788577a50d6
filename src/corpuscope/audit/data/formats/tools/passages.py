"""A passage with several codes, which tools for qualitative coding export as one row for each code."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from corpuscope.audit.data.read.columns import is_coding_export
from corpuscope.audit.data.read.model import Annotation, FileReading
from corpuscope.core.spelling import label_key
from corpuscope.core.tables.table import column_key

CODE_COLUMNS = {"code", "codes", "tag", "tags", "theme", "themes"}
# Copies in ordinary data mostly share their label, and few conflict. A passage never gets the same code twice.
MIN_SHARE, MIN_PASSAGES, MAX_TWICE = 0.05, 3, 0.1

Passage = list[Annotation]


class Repeats(NamedTuple):
    """The passages of a file to which one person gave different labels in different rows."""

    passages: list[Passage]
    suggest_codes: bool  # rather than copies whose labels conflict
    prove_codes: bool


def repeats_in(reading: FileReading) -> Repeats:
    texts = Counter(a.text for a in reading.annotations if a.labels and a.text)
    copies = _grouped(a for a in reading.annotations if texts[a.text] > 1)
    same_id = [rows for passage in copies for rows in _grouped(passage, by_id=True)] if reading.chosen.get("id") else []
    ids_number_passages = any(map(_has_different_labels, same_id))
    groups = same_id if ids_number_passages else copies
    passages = list(filter(_has_different_labels, groups))
    twice = sum(any(len(set(labels)) < len(labels) for labels in _by_person(rows)) for rows in groups)
    is_export = bool(passages) and is_coding_export(reading.columns)
    is_usual = len(passages) >= max(MIN_PASSAGES, MIN_SHARE * len(texts), twice / MAX_TWICE)
    are_codes = ids_number_passages or column_key(reading.chosen.get("label") or "") in CODE_COLUMNS
    return Repeats(passages, is_export or is_usual, is_export or (is_usual and are_codes))


def _grouped(annotations: Iterable[Annotation], *, by_id: bool = False) -> list[Passage]:
    groups = defaultdict(list)
    for a in annotations:
        groups[a.document, a.text, a.position, a.split, by_id and a.id].append(a)
    return list(groups.values())


def _by_person(rows: Passage) -> list[list[tuple[str, ...]]]:
    """Each person's labels. Rows of one item are votes on it, and count once."""
    given = defaultdict[str, dict[object, tuple[str, ...]]](dict)
    for a in (a for a in rows if a.labels):
        given[a.annotator][a.item] = a.labels
    return [[tuple(map(label_key, labels)) for labels in own.values()] for own in given.values() if len(own) > 1]


def _has_different_labels(rows: Passage) -> bool:
    return any(len(set(labels)) > 1 for labels in _by_person(rows))


def with_codes_together(annotations: list[Annotation], passages: list[Passage]) -> list[Annotation]:
    """The rows of a passage become one item, and each person's first row on it takes all their codes."""
    # Two coders' files may each hold the passage, so sets of items that overlap are joined.
    joined = dict[tuple[object, ...], frozenset[tuple[object, ...]]]()
    for passage in passages:
        items = frozenset(item for a in passage for item in joined.get(a.item, [a.item]))
        joined |= dict.fromkeys(items, items)
    codes = defaultdict[tuple[object, str], list[str]](list)
    first = dict[object, tuple[object, ...]]()
    for a in (a for a in annotations if a.item in joined):
        codes[joined[a.item], a.annotator] += a.labels
        first.setdefault(joined[a.item], a.item)

    def together(a: Annotation) -> Annotation:
        own = codes.pop((joined[a.item], a.annotator), None)
        written = a.written._replace(continues=True) if a.written and own is None else a.written
        return a._replace(item=first[joined[a.item]], labels=tuple(dict.fromkeys(own or ())), written=written)

    return [together(a) if a.item in joined else a for a in annotations]
