"""The last stage: make the report and the summary, and publish them with every table, figure and sheet."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corpuscope.audit import studies
from corpuscope.audit.chapter import audit_chapter
from corpuscope.audit.data.facts import DataFacts
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.page import AuditPage
from corpuscope.core.output.earlier import earlier_runs, keep_displaced
from corpuscope.core.output.editable import free_place
from corpuscope.core.output.outputs import FORMAT_VERSION, SHEETS
from corpuscope.core.output.publication import outdated_files, publish_files, remove_outdated
from corpuscope.core.output.seals import is_unedited
from corpuscope.core.report.advice import with_config_keys
from corpuscope.core.report.blocks import Page
from corpuscope.core.report.chapter import Chapter
from corpuscope.core.report.methods import inputs_and_software
from corpuscope.core.report.stored import Stored
from corpuscope.core.storage import records, store, versions
from corpuscope.core.storage.files import json_text, visible_files
from corpuscope.core.storage.store import table_name
from corpuscope.core.write.csv_table import csv_text
from corpuscope.models.encoders.facts import EncoderFacts
from corpuscope.report import changes, summary
from corpuscope.report.config import ReportConfig, ReportJob
from corpuscope.report.for_page import keep_for_page
from corpuscope.report.page import render
from corpuscope.screening.chapter.chapter import screening_chapter


@dataclass(frozen=True)
class Edition:
    """What is about to be published of one data set or collection. Paths start at the output folder."""

    page: Page
    chapter: Chapter
    tables: list[str]
    contents: dict[Path, bytes]
    outdated: list[Path]


def editions_of(job: ReportJob, out: Path, without: Collection[str] = ()) -> list[Edition]:
    return [_edition(name, job, out) for name in job.stored if name not in without]


def _edition(name: str, job: ReportJob, out: Path) -> Edition:
    stored, config, running, inputs = job.stored[name], job.config, job.datasets.get(name, []), job.inputs
    contents, sheet_names = dict[Path, bytes](), dict[str, str]()
    keys = {
        file: key for sheets in (SHEETS, *(studies.load(s).sheets for s in running)) for key, file in sheets.items()
    }
    for file in (file for path in stored.sheets for file in (visible_files(path) if path.is_dir() else [path])):
        place = free_place(out, Path(name, file.name), file.read_bytes(), inputs)
        sheet_names[keys.get(file.name, file.stem + "_csv" * (file.suffix == ".csv"))], contents[place] = (
            place.name,
            file.read_bytes(),
        )
    table_files = {table_name(file): file for file in stored.tables + stored.kept}
    page = Page(name, table_files, stored.figure_folder, stored.captions, sheet_names)
    silent = _silent_tables(page, running)
    tables = [table for table in map(table_name, stored.tables) if table not in silent]
    for table in tables:
        contents[Path(name, f"{table}.csv")] = csv_text(store.read_frame(page.table_files[table])[0]).encode()
    contents |= {Path(name, file.name): file.read_bytes() for file in stored.files}
    for figure in (f"{stem}.{kind}" for stem in page.captions for kind in ("png", "pdf", "svg")):
        contents[Path(name, "figures", figure)] = (page.figure_folder / figure).read_bytes()
    chapter = _audit(page, stored, config, running) if running else screening_chapter(page, stored, config)
    chapter = chapter.reworded(with_config_keys) if config.report.advice == "keys" else chapter
    outdated = outdated_files(out, name, contents)
    staying = [path for path in outdated if not is_unedited(out, path) or (out / path).resolve() in inputs]
    notes = [f"{path.name} is from an earlier run, and stays because you edited or passed it." for path in staying]
    return Edition(page, replace(chapter, notes=notes + chapter.notes), tables, contents, outdated)


def _silent_tables(page: Page, running: Sequence[str]) -> set[str]:
    quiet = (study.tables for study in map(studies.load, running) if study.silent_if_empty)
    return {table for tables in quiet if not len(store.read_table(page.table_files[tables[0]])[0]) for table in tables}


def _audit(page: Page, stored: Stored, config: ReportConfig, running: Sequence[str]) -> Chapter:
    evidence = Evidence(
        corpus_file=stored.rows[0], table_files=[*page.table_files.values()], findings_files=stored.findings
    )
    data, encoder = records.read_record(stored.rows[1], DataFacts), records.load(EncoderFacts, stored.about_vectors)
    previous = changes.previous_table(page.table_files["snapshot"])
    return audit_chapter(
        AuditPage(
            **vars(page),
            config=config,
            evidence=evidence,
            data=data,
            encoder=encoder,
            studies=running,
            previous=previous,
        )
    )


def publish_run(editions: Sequence[Edition], job: ReportJob, *, out: Path, memory: Path) -> dict[Path, bytes]:
    """`memory` holds the previous run's headlines. Returns what was published."""
    used = {name: " and ".join(numbers) for name, numbers in versions.inherited().items()}
    chapters, entries = [], {}
    for part in editions:
        chapter, page = part.chapter, part.page
        chapter = replace(chapter, methods=f"{chapter.methods} {inputs_and_software(chapter.inputs, used)}")
        shown = (dict(page.sheet_names), dict(page.captions), chapter.answers, chapter.claims, chapter.methods)
        entries[chapter.name] = summary.entry(
            [*chapter.findings, summary.Presented(chapter.notes, part.tables, *shown, chapter.standing)]
        )
        chapters.append(chapter)
    datasets = {name: entries[name] for name in job.datasets}
    collections = {name: entry for name, entry in entries.items() if name not in datasets}
    whole = summary.Summary(FORMAT_VERSION, summary.Provenance(used, job.settings), datasets, collections)

    changed = changes.since_previous_run(memory, chapters)
    _keep_displaced(job, out)  # now, so that the page links to them
    page_text = render(job.config.report.title, chapters, changed, earlier_runs(out))
    top = {Path("report.html"): page_text.encode(), Path("summary.json"): json_text(records.dump(whole)).encode()}
    published = _publish(editions, job, out, top)
    keep_for_page(out, job.journals)
    return published


def publish_without_report(editions: Sequence[Edition], job: ReportJob, out: Path) -> None:
    _keep_displaced(job, out)
    _publish(editions, job, out, {})


def _keep_displaced(job: ReportJob, out: Path) -> None:
    keep_displaced(out, {name: "audit" if name in job.datasets else "screening" for name in job.stored})


def _publish(editions: Sequence[Edition], job: ReportJob, out: Path, top: dict[Path, bytes]) -> dict[Path, bytes]:
    contents = {path: content for part in editions for path, content in part.contents.items()} | top
    sheets = {Path(part.page.name, file) for part in editions for file in part.page.sheet_names.values()}
    publish_files(out, contents, sheets)
    remove_outdated(out, [path for part in editions for path in part.outdated], job.inputs)
    return contents
