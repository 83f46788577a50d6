"""Where two records that look alike differ in substance: in a word, or in the number of a trial's registration."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate

from rapidfuzz.distance import OSA

from corpuscope.screening.records.model import Record

NUMERALS = {
    word: str(value)
    for words in ("i ii iii iv v vi vii viii ix x", "one two three four five six seven")
    for value, word in enumerate(words.split(), start=1)
}
_FILLERS = {"an", "the", "of", "in", "on", "for", "and", "s"}
_ALIASES = NUMERALS | {"vs": "versus", "+": "plus", "α": "alpha", "β": "beta", "γ": "gamma", "κ": "kappa"}
_SIGNS = "+<>≤≥#"  # HER2+ is not HER2-
_BREAK = re.compile(r"[:;?!()\[\]—]|\.(?!\d)|\s[-–]+\s|--")  # what sets off a subtitle
_WORD = re.compile(rf"\d+(?:\.\d+)?|[{_SIGNS}]|[^\s\d.{_SIGNS}]+")
_HEADING = re.compile(r"(?:^|(?<=[.!?] ))[a-z ,/&()]{3,40}:")  # of an abstract. Databases have their own.
_BRITISH = re.compile(r"[ao](?=e.)|(?<=...o)u(?=r)|(?<=l)l|(?<=...)s$")  # and the plural
# The WHO's primary registries, and PROSPERO.
_REGISTRATION = re.compile(
    r"\b(?:(?:NCT|ISRCTN|ACTRN|DRKS|UMIN|KCT|TCTR|PACTR|RPCEC|LBCTR|ITMCTR|NTR|CRD)[ -]?\d{4,}|IRCT\d+N\d+"
    r"|ChiCTR[A-Z-]*\d{6,}|jRCT[a-z]?\d{6,}|JapicCTI-?\d{6}|(?:SL)?CTRI?/\d{4}/[\d/]*\d|RBR-\w{6,8}|U1111-\d{4}-\d{4})"
    r"|(?:\b|(?<=EUCTR))20\d\d-\d{6}-\d\d\b",
    re.IGNORECASE,
)
SHORTEST_CUT = 120  # letters
LONGEST_NUMBER_FIELD = 200  # characters. Longer fields, such as references, name other trials.


@dataclass(frozen=True)
class Difference:
    """A stretch in which two texts have other words. One side may be empty."""

    ours: Sequence[str]
    theirs: Sequence[str]
    is_subtitle: bool  # whole clauses that only one text has, at its start or end

    @property
    def size(self) -> int:
        return max(len(self.ours), len(self.theirs))


class Wording:
    """Worked out on demand, since few records come close enough to another to need it."""

    def __init__(self, record: Record, title: str, abstract: str) -> None:
        """`title` and `abstract` are in lower case, without markup or a database's notes."""
        self._record, self.title, self.abstract = record, title, abstract

    @cached_property
    def registrations(self) -> frozenset[str]:
        """A number in a field of its own is the record's. An abstract may also name a sister trial."""
        record = self._record
        short = [value for _, value in record.fields if len(value) <= LONGEST_NUMBER_FIELD and value != record.abstract]
        sources = ([record.id], [record.title, record.authors, record.journal, *short], [record.abstract])
        found = next(filter(None, (_REGISTRATION.findall("\n".join(texts)) for texts in sources)), [])
        return frozenset(re.sub(r"\W", "", number).upper() for number in found)


def other_trials(a: Wording, b: Wording) -> bool:
    """A sponsor registers twin trials under one title and summary."""
    return bool(a.registrations - b.registrations and b.registrations - a.registrations)


def other_abstracts(a: Wording, b: Wording) -> bool:
    """One abstract is the other with a word or figure exchanged. What a database adds or cuts does not count."""
    if not (a.abstract and b.abstract) or a.abstract == b.abstract:
        return False
    ours, theirs = (_HEADING.sub("", one.abstract).rpartition(" ")[0] for one in (a, b))  # the last word may be cut
    return any(found.ours and found.theirs and found.size <= 2 for found in differences(ours, theirs))


def differences(one: str, other: str) -> list[Difference]:
    """Those of substance, in order. Spelling, hyphens and words such as `the` are none."""
    if one == other:
        return []
    (ours, our_breaks), (theirs, their_breaks) = _terms(one), _terms(other)
    if _is_cut(ours, theirs) or _is_cut(theirs, ours):
        return []
    found = []
    for kind, i, j, k, m in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
        # At the start of a clause `a` is an article, unlike in hepatitis A.
        own = ours[i + (i in our_breaks and ours[i : i + 1] == ["a"]) : j]
        their_own = theirs[k + (k in their_breaks and theirs[k : k + 1] == ["a"]) : m]
        if kind != "equal" and not _respelled(own, their_own):
            start, end, words, breaks = (i, j, ours, our_breaks) if i < j else (k, m, theirs, their_breaks)
            set_off = kind != "replace" and {start, end} <= breaks and (start == 0 or end == len(words))
            found.append(Difference(_of_substance(own), _of_substance(their_own), set_off))
    return found


def _terms(text: str) -> tuple[list[str], set[int]]:
    """The words, and the places between clauses. In a script without spaces, a whole clause is one word."""
    words: list[str] = []
    breaks = {0}
    for clause in _BREAK.split(re.sub(r"(?<=\d),(?=\d{3})|(?<=\w)\?(?=\w)", "", text)):  # `?` stands for a lost letter
        if not clause.isascii():  # \w would lose the vowel signs of Indian scripts
            clause = "".join(
                c if c.isascii() or c in _SIGNS or unicodedata.category(c)[0] in "LMN" else " " for c in clause
            )
        found = _WORD.findall(re.sub(rf"[^a-z\d.{_SIGNS}\x80-\U0010ffff]", " ", clause))
        words += [_ALIASES.get(word, word) for word in found]
        breaks.add(len(words))
    return words, breaks


def _is_cut(short: Sequence[str], long: Sequence[str]) -> bool:
    """Whether a limit on the length of a field has ended one text in the middle of a word of the other."""
    letters = "".join(short)
    is_start = len(letters) >= SHORTEST_CUT and letters[-1].isalpha() and "".join(long).startswith(letters)
    return is_start and len(letters) not in accumulate(map(len, long))


def _of_substance(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _FILLERS]


def _respelled(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    if _same_word("".join(ours), "".join(theirs)):
        return True
    ours, theirs = _of_substance(ours), _of_substance(theirs)
    return len(ours) == len(theirs) and all(map(_same_word, ours, theirs))


def _same_word(one: str, other: str) -> bool:
    """A slip counts only deep inside a long word: a letter tells `microvascular` or `nitrite` from its opposite."""
    if not all(word.isascii() and word.isalpha() for word in (one, other)):
        return one == other
    if _american(one) == _american(other):
        return True
    exchanged = len(one) == len(other) and sorted(one) != sorted(other)  # as in perineal and peroneal
    inside = one[:3] == other[:3] and one[-3:] == other[-3:]
    return inside and min(len(one), len(other)) >= (10 if exchanged else 7) and OSA.distance(one, other) == 1


def _american(word: str) -> str:
    return re.sub(r"(?<=..t)re$", "er", re.sub(r"(?<=..[iy])s(?=[aei])", "z", _BRITISH.sub("", word)))
