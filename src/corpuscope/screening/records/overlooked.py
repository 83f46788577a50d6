"""Read abstracts and years from a field whose name no dialect knows."""

import re
from collections import defaultdict
from collections.abc import Callable

from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.screening.records.model import Record, RecordFile, abstract_of, year_in

SAMPLE = 200

_YEAR = re.compile(r"(?:\w{1,9}[ ./-]+){0,2}(?:19|20)\d\d(?:\.0|[ ./-]+[\w :./-]{0,20})?")
_OTHER_DATES = re.compile(
    r"(?i)access|added|creat|modif|updat|label|screen|entry|\bid\b|_id|time|search|query|retriev|[ei][xm]port|extract"
    r"|download|review|decid|decision|birth|urldate|^(Y2|RD|DA|LR|EDAT|MHDA|CRDT|DCOM|%\[|%=)$"
)
_ABSTRACT = re.compile(r"(?i)\babs|abstra|summar|synops|descript(?!or)|snippet|r[eé]sum")
_OTHER_TEXT = re.compile(
    r"(?i)keyword|\bterm|terms|affil|address|author|fund|\bcit|citation|reference|copyright|rights|licen[cs]e|file|attach"
    r"|link|url|conference|publisher|series|reason|justif|rationale|explan|decision|label|conflict|acknowl|duplicate"
    r"|^(source:)?(AD|C1|CR|KW|AU|A\d|L\d|TT|OT|OP|BTI|COIS|CI|[CER][IO][NF]|GR|FU|FX|CT|RP|PB|%[+>IKQ])$"
)
_NOTES = re.compile(r"(?i)note|comment|remark|title|^(source:)?(N1|NO|M\d|ST|T\d|SO|%Z)$")
_CHINESE_OR_JAPANESE = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")

Found = dict[str, list[str]]  # the values of each field that may hold a part


def fill_overlooked(file: RecordFile) -> None:
    sample = file.records[:: len(file.records) // SAMPLE + 1]
    if name := _abstract_field(file, sample):
        _fill(file, "abstract", name, abstract_of)
    years = _likely_fields(sample, "year", _is_year)
    if len({tuple(map(year_in, values)) for values in years.values()}) == 1:
        _fill(file, "year", next(iter(years)), lambda values: year_in(" ".join(values)))
    elif years and _is_table(file):
        raise _unclear(file, "year", years)
    if not any(record.title for record in file.records):
        file.notes.append(f"{file.name}: no record has a title. If a column holds titles, name it `title`.")


def _abstract_field(file: RecordFile, sample: list[Record]) -> str | None:
    found = _likely_fields(sample, "abstract", _is_abstract)
    names = {name for record in sample for name, _ in record.fields}
    if "screener" in names:  # corpuscope's own list, whose notes are the screeners'
        found = {name: values for name, values in found.items() if name != "note"}
    # A notice is the same in every record, and a field that also stands beside abstracts holds something else.
    whole = [record for record in sample if record.abstract]
    found = {
        name: values
        for name, values in found.items()
        if _ABSTRACT.search(name)
        or (2 * len(set(values)) > len(values) and 2 * sum(_is_beside(record, name) for record in whole) <= len(whole))
    }
    found = {name: values for name, values in found.items() if _ABSTRACT.search(name)} or found
    size = {name: sum(map(len, values)) for name, values in found.items()}
    best = sorted((name for name in size if 2 * size[name] > max(size.values())), key=lambda name: -size[name])
    if best and _is_table(file) and not _ABSTRACT.search(best[0]) and (len(best) > 1 or _NOTES.search(best[0])):
        raise _unclear(file, "abstract", {name: found[name] for name in best})
    return next(iter(best), None)


def _is_beside(record: Record, name: str) -> bool:
    values = (value for field, value in record.fields if field == name and value[:30] not in record.abstract)
    return any(_is_abstract(record, name, value) for value in values)


def _fill(file: RecordFile, part: str, name: str, read: Callable[[list[str]], str]) -> None:
    filled = 0
    for record in file.records:
        values = [value for field, value in record.fields if field == name and not _is_mark(value)]
        if not getattr(record, part) and (value := read(values)):
            setattr(record, part, value)
            filled += 1
    file.notes.append(f"{file.name}: the {part}s of {filled:,} records were read from the field {quoted(name)}.")


def _unclear(file: RecordFile, part: str, found: Found) -> InputError:
    return InputError(
        f"{file.name}: cannot tell whether the {part}s are in {listing(found)}. Rename the column that holds them "
        f"`{part}`. If none does, remove these columns from a copy of the file."
    )


def _is_table(file: RecordFile) -> bool:
    return file.format.startswith(("CSV", "TSV", "workbook", "JSON", "Parquet"))


def _likely_fields(sample: list[Record], part: str, fits: Callable[[Record, str, str], bool]) -> Found:
    """Those that would fill the part in a third of the records or more."""
    found = defaultdict(list)
    for record in (record for record in sample if not getattr(record, part)):
        for name, value in {name: value for name, value in record.fields if fits(record, name, value)}.items():
            found[name].append(value)
    return {name: values for name, values in found.items() if 3 * len(values) >= len(sample)}


def _is_mark(value: str) -> bool:
    """A tool's note of a decision, which the ranker must never read."""
    return "RAYYAN-" in value or "ASReview_" in value or value.startswith("corpuscope: ")


def _is_abstract(record: Record, name: str, value: str) -> bool:
    if _OTHER_TEXT.search(name) or _is_mark(value) or value[:30] in (record.title[:30], record.journal[:30]):
        return False
    words, fewest = value.split(), 3 if "abs" in name.lower() else 60 if _NOTES.search(name) else 10
    if "。" in value:
        return len(_CHINESE_OR_JAPANESE.findall(value)) >= 2 * fewest
    is_prose = 2 * sum(word[0].islower() for word in words) > len(words) and 6 * value.count(";") < len(words)
    return is_prose and len(words) >= fewest


def _is_year(record: Record, name: str, value: str) -> bool:
    is_place = value in (record.id, record.volume, record.issue, record.pages, *record.pages.split("-"))
    is_issn = re.match(r"\d{4}-\d{3}[\dX]", value)
    return bool(_YEAR.fullmatch(value)) and not is_place and not is_issn and not _OTHER_DATES.search(name)
