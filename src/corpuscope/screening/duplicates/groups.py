"""Group the records that describe one publication, without comparing every pair."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, product

from corpuscope.screening.duplicates.fingerprint import Fingerprint, fingerprint
from corpuscope.screening.duplicates.matching import conflict, differ_in_words, match
from corpuscope.screening.records.model import Record

# Within a block, sorted by title, a record meets only this many neighbours. That keeps the time linear, however
# many records share a title such as "Editorial"; their copies still meet under the other keys.
NEIGHBOURS = 5
# A key that more records share, such as a page of a vast volume, says little, so only the closest titles meet.
CROWD, NEIGHBOURS_IN_A_CROWD = 12, 2
CHECKED_MEMBERS = 20  # of each group, for a conflict that forbids joining two
KEYS: dict[str, Callable[[Fingerprint], tuple[str, ...]]] = {
    "doi": lambda mark: (mark.doi,),
    "pmid": lambda mark: (mark.pmid,),
    "accession": lambda mark: (mark.accession,),
    "title": lambda mark: (mark.title,),
    "title and author": lambda mark: (mark.title, _author(mark)),
    "title start": lambda mark: (mark.title[:30] if len(mark.title) >= 30 else "",),
    "title end": lambda mark: (mark.title[-30:] if len(mark.title) >= 30 else "",),
    "place": lambda mark: (mark.volume, mark.page),
    "page range": lambda mark: (mark.page, mark.last_page, _author(mark)),
    "author and page": lambda mark: (_author(mark), mark.page),
    "author and volume": lambda mark: (_author(mark), mark.volume),
    "abstract": lambda mark: (mark.abstract[:80],),
}


def find_duplicates(records: Sequence[Record]) -> list[list[tuple[int, str]]]:
    return group_prints([fingerprint(record) for record in records])


def group_prints(prints: list[Fingerprint]) -> list[list[tuple[int, str]]]:
    """Groups of two or more (position, reason for the match), each in order of position."""
    group_of = {position: [position] for position in range(len(prints))}
    reasons: dict[int, str] = {}
    for first, second in _candidate_pairs(prints):
        ours, theirs = group_of[first], group_of[second]
        if ours is theirs or not (reason := match(prints[first], prints[second])):
            continue
        members = [(prints[a], prints[b]) for a, b in product(ours[:CHECKED_MEMBERS], theirs[:CHECKED_MEMBERS])]
        untitled = not (prints[first].title and prints[second].title)  # such a record would fit either of two twins
        if not any(conflict(a, b) or (untitled and _twins(a, b)) for a, b in members):
            reasons.setdefault(first, reason)
            reasons.setdefault(second, reason)
            ours, theirs = sorted((ours, theirs), key=len, reverse=True)
            ours += theirs
            group_of |= dict.fromkeys(theirs, ours)
    groups = {min(group): sorted(group) for position, group in group_of.items() if group[0] == position and group[1:]}
    return [[(position, reasons[position]) for position in groups[first]] for first in sorted(groups)]


def _twins(a: Fingerprint, b: Fingerprint) -> bool:
    return bool(a.title and b.title) and differ_in_words(a, b) and not match(a, b)


def _candidate_pairs(prints: list[Fingerprint]) -> Iterator[tuple[int, int]]:
    """Pairs that share a key, surest keys first and in an order that follows from the content."""
    order = _in_order(prints)
    for key_of in KEYS.values():
        # Strings, since a tuple and a list for each key of each record would keep the garbage collector busy.
        keys = ["|".join(parts) if all(parts) else "" for parts in map(key_of, prints)]
        keyed = sorted(filter(keys.__getitem__, order), key=keys.__getitem__)
        for _, members in groupby(keyed, keys.__getitem__):
            block = list(members)
            reach = NEIGHBOURS if len(block) <= CROWD else NEIGHBOURS_IN_A_CROWD
            for index, first in enumerate(block[:-1]):
                yield from ((first, second) for second in block[index + 1 : index + 1 + reach])


def _author(mark: Fingerprint) -> str:
    return mark.surnames[0] if mark.surnames else ""


def _in_order(prints: list[Fingerprint]) -> list[int]:
    """Writing a whole print out is slow, and needed only to break a tie."""
    keys = [(mark.title, mark.year or 0, mark.volume, mark.page, mark.surnames) for mark in prints]
    uses = Counter(keys)
    return sorted(range(len(prints)), key=lambda at: (*keys[at], repr(prints[at]) if uses[keys[at]] > 1 else ""))
