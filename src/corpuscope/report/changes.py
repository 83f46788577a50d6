"""What changed since the previous run in this folder. Redrawing the report does not count as a new run."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from corpuscope.core.report.chapter import Chapter
from corpuscope.core.storage import store
from corpuscope.core.storage.files import atomic, write_json

CHECKSUM = "Checksum of "


class Changes(NamedTuple):
    sentences: list[str]
    rows: list[tuple[str, str, str]]  # what, before and now


def previous_table(table: Path) -> pd.DataFrame | None:
    """What this stored table held before it last changed."""
    latest, previous = (table.parent.with_name("memory") / f"{when}.{table.name}" for when in ("latest", "previous"))
    if latest.exists() and not store.read_table(latest, used=False)[0].equals(store.read_table(table)[0]):
        latest.replace(previous)
    with atomic(latest) as partial:
        shutil.copyfile(table, partial)
    return store.read_table(previous, used=False)[0].to_pandas() if previous.exists() else None


def since_previous_run(memory: Path, chapters: Sequence[Chapter]) -> dict[str, Changes]:
    try:
        stored = json.loads(memory.read_text(encoding="utf-8"))
        previous, latest = dict(stored["previous"]), dict(stored["latest"])
    except (OSError, ValueError, KeyError, TypeError):
        previous, latest = {}, {}
    now = {c.name: c.headlines | {CHECKSUM + file.name: file.sha256[:8] for file in c.inputs} for c in chapters}
    previous |= {name: latest[name] for name in now if name in latest and latest[name] != now[name]}
    write_json(memory, {"previous": previous, "latest": latest | now})
    return {c.name: _changes(c, previous.get(c.name, now[c.name]), now[c.name]) for c in chapters}


def _changes(chapter: Chapter, before: dict[str, str], now: dict[str, str]) -> Changes:
    differing = [what for what, value in now.items() if before.get(what) != value]
    files = [
        f"{what.removeprefix(CHECKSUM)} {'has changed' if what in before else 'is new'}."
        for what in differing
        if what not in chapter.headlines
    ]
    rows = [(what, before.get(what, "–"), now[what]) for what in differing if what in chapter.headlines]
    return Changes([*chapter.changes] or files, rows)
