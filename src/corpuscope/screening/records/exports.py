"""Bibliographic exports, recognised by content: a `.ris` file may be MEDLINE, and a `.txt` file RIS."""

import re
from collections.abc import Sequence
from pathlib import Path

from corpuscope.core.errors import InputError
from corpuscope.core.files.limits import MAX_FIELD_CHARACTERS, MAX_ROWS
from corpuscope.core.files.source import Skipped, SourceFile, open_all
from corpuscope.core.files.unsupported import refuse_web_page
from corpuscope.core.storage.files import visible_files
from corpuscope.core.tables import is_binary_table
from corpuscope.core.tables.table import field_too_long, too_many_rows
from corpuscope.screening.records.formats import bibtex, by_row, tabular, tagged, xml_records
from corpuscope.screening.records.formats.services import asreview_project, html_table
from corpuscope.screening.records.model import RecordFile
from corpuscope.screening.records.overlooked import fill_overlooked

_RAYYAN_LOG = re.compile(rb"(?=[^\n]*\barticle_id\b)[^\n]*\bkey\W+value\b")


def read_record_files(paths: Sequence[Path], sheet: str | None = None, encoding: str | None = None) -> list[RecordFile]:
    given = [file for path in paths for file in (visible_files(path) if path.is_dir() else [path])]
    sources = open_all(given, encoding, whole=asreview_project.recognise)
    logs = [source.name for source in sources if _RAYYAN_LOG.match(source.content[:500])]
    files = [_checked(read_record_file(source, sheet)) for source in sources if source.name not in logs]
    if logs and not files:
        raise InputError(
            f"{logs[0]}: this is Rayyan's log, which holds no records. Give the `articles` file beside it."
        )
    for log in logs:
        files[0].skipped.append(Skipped(log, "whole file", "Rayyan's log, which holds no records"))
    return files


def read_record_file(source: SourceFile, sheet: str | None = None) -> RecordFile:
    if is_binary_table(source):
        if asreview_project.recognise(source):
            return asreview_project.read(source, read_record_file)
        return tabular.read(source, sheet)
    head = source.head
    if html_table.recognise(source):
        return tabular.read(source, sheet)
    refuse_web_page(source.name, head)
    if xml_records.recognise(head):
        file = xml_records.read(source)
    elif (found := tagged.recognise(head)) and not _ends_inside_a_cell(head[: found[0]]):
        file = tagged.read(source, found[1])
    elif (start := bibtex.recognise(head)) is not None and not _ends_inside_a_cell(head[:start]):
        file = bibtex.read(source)
    elif separator := by_row.separator_of(head):
        file = by_row.read_text(source, separator)
    else:
        return tabular.read(source, sheet)
    file.notes += source.notes
    return file


def _ends_inside_a_cell(text: str) -> bool:
    """A table may quote a whole RIS or BibTeX record in one cell."""
    before, _, _ = text.replace('""', "").rpartition('"')
    return text.count('"') % 2 == 1 and before.rstrip(" ").endswith((",", ";", "\t", "|", "\n"))


def _checked(file: RecordFile) -> RecordFile:
    if not file.records:
        raise InputError(f"{file.name}: no records. Export it again.")
    if len(file.records) > MAX_ROWS:
        raise too_many_rows(file.name)
    for record in file.records:
        if max(len(record.abstract), *(len(value) for _, value in record.fields), 0) > MAX_FIELD_CHARACTERS:
            raise field_too_long(file.name, record.place)
    fill_overlooked(file)
    return file
