"""A record of EBSCOhost's XML."""

import re
from xml.etree.ElementTree import Element

from corpuscope.screening.records.model import Fields, Record, make_record, names_of

# Paths below `controlInfo`, best first.
_PATHS = names_of(
    title="artinfo/tig/atl bkinfo/btl",
    abstract="artinfo/ab",
    authors="artinfo/aug/au bkinfo/aug/au",
    year="pubinfo/dt",
    journal="jinfo/jtl",
    volume="pubinfo/vid",
    issue="pubinfo/iid",
    pages="artinfo/pages artinfo/ppf",
    page_count="artinfo/ppct",
    doi="artinfo/ui[@type='doi']",
    pmid="artinfo/ui[@type='pmid']",
    keywords="artinfo/sug/subj artinfo/su artinfo/keyword",
    type="artinfo/doctype artinfo/pubtype",
    language="language",
)
_NAMES = {part: [part] for part in (*_PATHS, "database", "accession", "last_page")}
_NAMES |= names_of(id="accession", other_ids="pmid")
_ENGLISH = re.compile(r"\b(the|and|with|were)\b")


def record(place: str, header: Element) -> Record:
    found = {part: _texts(header, paths) for part, paths in _PATHS.items()}
    found |= {"database": [header.get("longDbName", "")], "accession": [header.get("uiTerm", "")]}
    found["year"] = [date.get("year", "") for date in header.iterfind("controlInfo/pubinfo/dt")] + found["year"]
    abstracts = found["abstract"]
    found["abstract"] = [text for text in abstracts if _ENGLISH.search(text) and "©" not in text[:12]] or abstracts[:1]
    found["other abstract"] = [text for text in abstracts if text not in found["abstract"]]
    match found["pages"], found["page_count"]:
        case [first], [count] if re.fullmatch(r"\d{1,6} \d{1,4}", f"{first} {count}") and int(count) > 1:
            found["last_page"] = [str(int(first) + int(count) - 1)]
    fields: Fields = [(part, text) for part, texts in found.items() for text in dict.fromkeys(texts) if text]
    return make_record(place, fields, _NAMES)


def _texts(header: Element, paths: list[str]) -> list[str]:
    found = (header.iterfind(f"controlInfo/{path}") for path in paths)
    texts = ([text for element in elements if (text := "".join(element.itertext()).strip())] for elements in found)
    return next(filter(None, texts), [])
