"""Whether two records describe the same publication.

A wrong merge hides a study from the curator, while a missed one costs a minute. So any sign that
two records differ (a word, an erratum, another part, another DOI, another place in print) outweighs a like title.
"""

from itertools import pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from corpuscope.screening.duplicates.fingerprint import Fingerprint
from corpuscope.screening.duplicates.wording import differences, other_abstracts, other_trials

DISTINCTIVE_TITLE = 25  # letters; "Editorial" and "Book review" are shorter


def _agree(a: object, b: object) -> int:
    """1 if equal, -1 if they differ, 0 if either is missing."""
    return 0 if not a or not b else 1 if a == b else -1


def _same_journal(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    """Allows for abbreviations (`Nat Rev Nephrol`), acronyms and added subtitles."""
    if not a or not b:
        return 0
    for short, long in ((a, b), (b, a)):
        remaining = iter(long)
        if all(any(word.startswith(part) for word in remaining) for part in short):
            return 1
        if short[0] == "".join(word[0] for word in long):
            return 1
    return 1 if fuzz.ratio("".join(a), "".join(b)) >= 90 else -1


def _same_authors(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    if not a or not b:
        return 0
    shared = sum(any(fuzz.ratio(name, other) >= 80 for other in b) for name in a)
    return 1 if 2 * shared >= min(len(a), len(b)) else -1


def conflict(a: Fingerprint, b: Fingerprint) -> bool:
    """Evidence that forbids a merge, even by way of a third record."""
    if a.title and b.title and (a.notice, a.part) != (b.notice, b.part):
        return True
    if a.abstract and b.abstract and a.title and b.title and not (_related_titles(a, b) or _related_abstracts(a, b)):
        return True
    own_a, own_b = set(a.numbers) - set(b.numbers), set(b.numbers) - set(a.numbers)
    if own_a and own_b and a.title != b.title:  # part I and part II
        return True
    identifiers = (_agree(a.doi, b.doi), _agree(a.pmid, b.pmid), max(0, _agree(a.accession, b.accession)))
    if any(identifiers):
        return 1 not in identifiers
    if other_trials(a.wording, b.wording):
        return True
    # A number on one side only may be a cut title, but only the same place in print shows that.
    same_place = _agree(a.volume, b.volume) == _agree(a.page, b.page) == 1
    return bool(a.title and b.title and a.title != b.title and (own_a or own_b) and not same_place)


def match(a: Fingerprint, b: Fingerprint) -> str | None:
    """The reason why two records are one publication, or None."""
    if not _worth_comparing(a, b):
        return None
    if not (reason := _by_identifier(a, b)):
        reason = _by_place_in_print(a, b) or _by_title(a, b)
        reason = reason or ("identical record" if a.title and a.surnames and a == b else None)
        if not reason or differ_in_words(a, b):
            return None
    return None if conflict(a, b) else reason


def differ_in_words(a: Fingerprint, b: Fingerprint) -> bool:
    """Whether a word of substance tells two records apart. Only a shared identifier outweighs that."""
    found = differences(a.wording.title, b.wording.title) if a.title and b.title else []
    first, last = _agree(a.page, b.page), _agree(a.last_page, b.last_page)
    own_pages = (a.spans_pages and b.spans_pages) or (a.notice and b.notice)
    if 1 not in (first, last) or _agree(a.volume, b.volume) < 0 or not own_pages:
        return bool(found) or other_abstracts(a.wording, b.wording)
    # The pages of an article hold no second one, so here a database may add a subtitle, or translate in its own way.
    found = [difference for difference in found if not difference.is_subtitle]
    if first == last == 1 and a.page != "1":
        return len(found) == 1 and found[0].size == 1
    return bool(found)


def _worth_comparing(a: Fingerprint, b: Fingerprint) -> bool:
    """A quick test that nearly all pairs in a block fail."""
    if not (a.title and b.title) or (a.doi and a.doi == b.doi) or (a.pmid and a.pmid == b.pmid):
        return True
    if a.accession and a.accession == b.accession:
        return True
    if a.last_page and a.last_page == b.last_page and a.page == b.page:
        return True
    short, long = (a.title, b.title) if len(a.title) < len(b.title) else (b.title, a.title)
    cut = len(long) > len(short) and (short[:15] in long or short[-15:] in long)
    return cut or fuzz.ratio(short, long, score_cutoff=85) > 0


def _related_titles(a: Fingerprint, b: Fingerprint) -> bool:
    """Half of the shorter title's longer words are in the other, or most of its letters are."""
    ours, theirs = ({word[:6] for word in mark.words if len(word) > 4} for mark in (a, b))
    shared = len(ours & theirs)
    return (shared > 1 and 2 * shared >= min(len(ours), len(theirs))) or fuzz.partial_ratio(a.title, b.title) >= 80


def _related_abstracts(a: Fingerprint, b: Fingerprint) -> bool:
    """Unrelated English scores about 45."""
    return fuzz.partial_ratio(a.abstract, b.abstract) >= 70


def _like_titles(a: Fingerprint, b: Fingerprint) -> bool:
    """Nearly the same words, or one title inside the other, as when a database adds a subtitle."""
    inside = min(len(a.title), len(b.title)) >= 15 and fuzz.partial_ratio(a.title, b.title) >= 95
    return (inside or fuzz.ratio(a.title, b.title) >= 85) and not _one_word_swapped(a, b)


def _by_identifier(a: Fingerprint, b: Fingerprint) -> str | None:
    """An identifier needs support: conference abstracts share the DOI of their supplement."""
    pmid, doi = _agree(a.pmid, b.pmid) == 1, _agree(a.doi, b.doi) == 1
    accession = _agree(a.accession, b.accession) == 1
    if not (pmid or doi or accession):
        return None
    authors = _same_authors(a.surnames, b.surnames)
    same_abstract = len(a.abstract) > 100 and fuzz.ratio(a.abstract, b.abstract) >= 90
    if not (a.title and b.title) or _like_titles(a, b) or same_abstract or (pmid and authors >= 0):
        return "same PubMed id" if pmid else "same DOI" if doi else "same accession number"
    return "same accession number" if accession else None


def _by_place_in_print(a: Fingerprint, b: Fingerprint) -> str | None:
    first, last = _agree(a.page, b.page), _agree(a.last_page, b.last_page)
    volume = _agree(a.volume, b.volume)
    if 1 not in (first, last) or volume < 0 or _years_apart(a, b) > 1:
        return None
    journal, authors = _same_journal(a.journal, b.journal), _same_authors(a.surnames, b.surnames)
    if 1 not in (volume, journal):
        return None
    if first == last == authors == 1 and journal >= 0 and _may_be_translations(a, b):
        return "same authors and pages"
    if not (a.title and b.title) or not _like_titles(a, b):
        return None
    if authors == 1 or (first == 1 and len(a.title) >= DISTINCTIVE_TITLE and fuzz.ratio(a.title, b.title) >= 95):
        return "like title and same place in print"
    return "same title and place in print" if a.title == b.title and authors == 0 and first == 1 else None


def _may_be_translations(a: Fingerprint, b: Fingerprint) -> bool:
    """Of two records with the same authors and pages. Papers that appear online first all start on page 1."""
    if not (a.title and b.title) or (a.page != "1" and (a.volume or b.volume)):
        return True
    return _like_titles(a, b) or bool(a.abstract and b.abstract and _related_abstracts(a, b))


def _by_title(a: Fingerprint, b: Fingerprint) -> str | None:
    if not (a.title and b.title):
        return "same abstract" if len(a.abstract) > 100 and a.abstract == b.abstract else None
    if fuzz.ratio(a.title, b.title) < 95 or (authors := _same_authors(a.surnames, b.surnames)) < 0:
        return None
    journal = _same_journal(a.journal, b.journal)
    abstract = fuzz.partial_ratio(a.abstract, b.abstract, score_cutoff=80) if a.abstract and b.abstract else None
    if abstract == 0:
        return None
    distinctive, apart = len(a.title) >= DISTINCTIVE_TITLE, _years_apart(a, b)
    volume, page = _agree(a.volume, b.volume), _agree(a.page, b.page)
    if volume < 0 or page < 0:
        # In another issue it is a conference abstract, a reprint or an unmarked erratum.
        # A record without a volume appeared online first, and its pages are provisional.
        same_issue = page == 1 or volume == 0 or (volume == 1 and _agree(a.issue, b.issue) >= 0)
        slip = distinctive and authors == journal == 1 and not apart and same_issue
        return "same title, authors and issue" if slip else None
    if apart > (1 if journal == 1 or (abstract or 0) >= 98 else 0) or (journal < 0 and 1 not in (volume, page)):
        return None
    if abstract is not None:
        return "same title and abstract"
    return "same title" if distinctive or (authors == journal == 1 and _agree(a.issue, b.issue) >= 0) else None


def _years_apart(a: Fingerprint, b: Fingerprint) -> int:
    return abs(a.year - b.year) if a.year and b.year else 0


def _one_word_swapped(a: Fingerprint, b: Fingerprint) -> bool:
    """`in rats` against `in mice`, `male` against `female`: words that are no respelling of each other."""
    own_a, own_b = _own_words(a, b), _own_words(b, a)
    if a.title == b.title or min(len(own_a), len(own_b)) == 0:
        return False
    return Levenshtein.distance(own_a, own_b) > 1 + len(own_a) // 15 or min(len(own_a), len(own_b)) == 1


def _own_words(one: Fingerprint, other: Fingerprint) -> str:
    """Those that the other title lacks. `subgroup` and `sub-group` count as shared."""
    halves = (half for pair in pairwise(one.words) if "".join(pair) in other.words for half in pair)
    shared = {*other.words, *map("".join, pairwise(other.words)), *halves}
    return "".join(word for word in one.words if word not in shared)
