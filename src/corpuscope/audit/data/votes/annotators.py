"""Which annotations are of the same text, where several people have labelled it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from pathlib import PurePosixPath

from corpuscope.audit.data.formats.tools import crowd
from corpuscope.audit.data.labels.spelling import document_key
from corpuscope.audit.data.read.model import Annotation, FileReading
from corpuscope.core.errors import listing

MOSTLY = 0.5  # of the smaller file's texts
NEARLY_ALL = 0.9
MOST_FILES_WITH_A_TEXT = 50  # one that is in more is boilerplate

Key = Callable[[Annotation], tuple[str, ...]]


def lined_up(readings: list[FileReading], files_are: str) -> list[FileReading]:
    """Give an item to each annotation that has an annotator and none. `files_are` is annotators, parts or auto."""
    alone = [reading for reading in readings if _is_by_one_person(reading)]
    if len(alone) > 1 and (files_are == "annotators" or (files_are == "auto" and _hold_the_same_texts(alone))):
        _make_annotators(alone, noted=files_are == "auto")
    loose = [a for reading in readings for a in reading.annotations if not a.item]
    shifted = _ids_are_shifted(loose)
    items = iter(_items(loose, _best_key(loose, with_ids=not shifted)))

    def placed(annotation: Annotation, item: int) -> Annotation:
        """Shifted ids give way to those of the annotator with the most texts, so that no two texts share one."""
        return annotation._replace(item=("lined up", item), id=loose[item].id if shifted else annotation.id)

    for reading in readings:
        reading.annotations = [a if a.item else placed(a, next(items)) for a in reading.annotations]
    crowd.drop_repeats(readings)
    return readings


def _people(reading: FileReading) -> set[str]:
    return {a.annotator for a in reading.annotations} - {""}


def _is_by_one_person(reading: FileReading) -> bool:
    """A platform's workers are told apart already."""
    people = _people(reading)
    return not people or (len(people) == 1 and reading.annotations[0].item[:1] != (crowd.TASK,))


def _make_annotators(readings: list[FileReading], *, noted: bool) -> None:
    """Files name their annotators unless their contents do. On their own copy of a tool, everyone is user 1."""
    names = [min(_people(reading), default="") for reading in readings]
    if len(set(names) - {""}) < len(names):
        stems = [PurePosixPath(reading.name.removesuffix(".gz")).stem for reading in readings]
        names = stems if len(set(stems)) == len(stems) else [reading.name for reading in readings]
        if noted:
            readings[0].notes.append(
                f"The files hold mostly the same texts, so each is read as one annotator: {listing(names)}. "
                "If they are parts of one data set, add --files-are parts."
            )
    for reading, name in zip(readings, names, strict=True):
        reading.annotations = [a._replace(annotator=name, item=()) for a in reading.annotations]


def _text(annotation: Annotation) -> tuple[str]:
    return (" ".join(annotation.text.split()),)


def _hold_the_same_texts(readings: list[FileReading]) -> bool:
    texts = [{_text(a) for a in reading.annotations if a.labels} for reading in readings]
    holders = defaultdict(list)
    for number, own in enumerate(texts):
        for text in own:
            holders[text].append(number)
    few = (files for files in holders.values() if len(files) <= MOST_FILES_WITH_A_TEXT)
    shared = Counter(pair for files in few for pair in combinations(files, 2))
    twins = {
        file for pair, count in shared.items() if count > MOSTLY * min(len(texts[f]) for f in pair) for file in pair
    }
    # Two short documents of boilerplate, or a few rows copied into a small file, make no annotators.
    repeated = sum(len(files) > 1 for files in holders.values())
    return 2 * len(twins) > len(readings) and repeated >= len(holders) / 10


def _items(annotations: list[Annotation], key: Key) -> list[int]:
    """A text may recur in a document. Shared ids say which copy is meant, and otherwise the texts around it do."""
    by_annotator = defaultdict(list)
    for number, annotation in enumerate(annotations):
        by_annotator[annotation.annotator].append(number)
    items, copies = [0] * len(annotations), defaultdict[tuple[str, ...], dict[int, tuple[object, object]]](dict)
    for numbers in sorted(by_annotator.values(), key=len, reverse=True):
        keys: list[tuple[str, ...]] = [(), *(key(annotations[number]) for number in numbers), ()]
        own = defaultdict[tuple[str, ...], dict[int, tuple[object, object]]](dict)
        for number, before, this, after in zip(numbers, keys, keys[1:], keys[2:], strict=False):
            own[this][number] = (before, after)
        for this, found in own.items():
            for number, item in _paired(found, copies[this]).items():
                items[number] = item
                copies[this].setdefault(item, found[number])
    return items


def _paired(found: dict[int, tuple[object, object]], known: dict[int, tuple[object, object]]) -> dict[int, int]:
    """Each copy is given by its number, with its two neighbours. One that matches none is a new item."""
    paired, free = dict[int, int](), dict(known)
    likenesses: list[Callable[[tuple[object, object]], object]] = [tuple, lambda n: n[0], lambda n: n[1], len]
    for likeness in likenesses if len(found) + len(known) > 2 else [len]:
        waiting = defaultdict(list)
        for item, neighbours in reversed(free.items()):
            waiting[likeness(neighbours)].append(item)
        for number, neighbours in found.items():
            if number not in paired and (alike := waiting[likeness(neighbours)]):
                paired[number] = alike.pop()
                del free[paired[number]]
    return {number: paired.get(number, number) for number in found}


def _in_document(annotation: Annotation) -> tuple[str, ...]:
    return document_key((annotation.document or "").rpartition("/")[2]), *_text(annotation)


def _with_id(annotation: Annotation) -> tuple[str, ...]:
    return annotation.id, *_in_document(annotation)


def _ids_are_shifted(annotations: list[Annotation]) -> bool:
    """Whether a text has several ids, of which one is also another text's, as when a numbered file lacks a row."""
    keys = set(map(_with_id, annotations))
    texts_with, ids_of = Counter(key[:2] for key in keys), Counter(key[1:] for key in keys)
    return any(texts_with[key[:2]] > 1 and ids_of[key[1:]] > 1 for key in keys)


def _best_key(annotations: list[Annotation], *, with_ids: bool) -> Key:
    """The most exact of three that still brings nearly all the equal texts together."""
    in_documents = _matches(annotations, _in_document)
    if in_documents < MOSTLY * _matches(annotations, _text):
        return _text  # the files name their documents differently
    ids_help = with_ids and in_documents and _matches(annotations, _with_id) >= in_documents * NEARLY_ALL
    return _with_id if ids_help else _in_document


def _matches(annotations: Iterable[Annotation], key: Key) -> int:
    """How many annotations would join another person's."""
    own, most = Counter((key(a), a.annotator) for a in annotations), Counter[tuple[str, ...]]()
    for (text, _), count in own.items():
        most[text] = max(most[text], count)
    return own.total() - most.total()
