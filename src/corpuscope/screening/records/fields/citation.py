"""Journal, year, volume, issue and pages from the one line in which some databases give them."""

import re

_YEAR = r"(?P<year>(?:1[89]|20)\d\d)\b"
_VOLUME = r"(?P<volume>\d[\w-]*)?(?: (?:Suppl|Pt|Spec No)\.? ?\w*)? ?(?:\((?P<issue>(?!pp |no pag)[^()]*)\))?"
_PAGES = r"(?P<pages>[A-Za-z]*\d[\w-]*|[ivxlc]+(?:-[ivxlc]+)?\b)"
_LAYOUTS = [
    re.compile(layout)
    for layout in (
        # BVS: Journal;7(1): 11-19, 2023 May.
        rf"(?P<journal>(?:(?!\. (?:1[89]|20)\d\d\b)[^;])+); ?{_VOLUME}(?:: {_PAGES}[^,]*)?, [^;]*?{_YEAR}",
        # Ovid Embase: Journal. 7(1) (pp 11-19), 2023.
        rf"(?P<journal>.+?)\.(?: Conference:.*?)? {_VOLUME} ?\((?:pp {_PAGES}[^()]*|no pagination)\), {_YEAR}",
        # Ovid PsycINFO: Journal. Vol.7(1), May 2023, pp. 11-19.
        rf"(?P<journal>.+?)\. Vol\. ?{_VOLUME},? [^\d]*{_YEAR}(?:.*?(?:pp\.|ArtID) {_PAGES})?",
        # Embase.com: Journal (2023) 7:1 (11-19).
        rf"(?P<journal>.+?) \({_YEAR}\)(?=.* [\d(])(?: (?P<volume>\d[\w-]*)(?::(?P<issue>[^ .]+))?)?"
        rf"(?:[^().]*\({_PAGES}\))?",
        # PubMed: Journal. 2023 May 5;7(1):11-19.
        rf"(?P<journal>.+?)\. {_YEAR}(?: [A-Z][\w -]*)?(?:; ?{_VOLUME}(?::{_PAGES})?|[.:](?! ?\d+,))",
        # Ovid MEDLINE: Journal. 7(1):11-19, 2023 May.
        rf"(?P<journal>.+?)\. {_VOLUME}(?::{_PAGES}[^,]*)?, (?:[A-Za-z]+\.? (?:\d\d?, )?)?{_YEAR}",
        # Without a place in print: Journal. Date of Publication: 2023.
        rf"(?P<journal>.+?)\. .*Date of Publication: .*?{_YEAR}",
    )
]
_ARTICLE_NUMBER = re.compile(r"Article Number: (\w+)")
_LONGEST = 700


def parse_citation(line: str) -> dict[str, str]:
    """The parts that the line gives. A journal's bare name gives none."""
    if len(line) > _LONGEST or not re.search(_YEAR, line):
        return {}
    found = next((match.groupdict("") for layout in _LAYOUTS if (match := layout.match(line))), {})
    if found and not found.get("pages") and (number := _ARTICLE_NUMBER.search(line)):
        found["pages"] = number[1]
    return found
