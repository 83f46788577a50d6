"""What the reading page needs of a finished run. Later runs replace their work files, so it gets links of its own."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from corpuscope.core.output.folder import WHOLE_RUN, WORK
from corpuscope.core.storage.files import read_json, write_json
from corpuscope.journal.folder import FOLDER

_FILES = ("*.parquet", "*.json", "*.bin", "tables/*.parquet", "vectors/*")


def pointer(out: Path) -> Path:
    return out / WORK / WHOLE_RUN / "page.json"


def keep_for_page(out: Path, journals: Mapping[str, Path]) -> None:
    """The set before this one stays, since a page may be loading it."""
    out = out.resolve()
    sets = out / WORK / WHOLE_RUN / "page"
    *outdated, last = sorted(int(folder.name) for folder in sets.glob("[0-9]*")) or [0]
    for name in journals:
        for file in (file for pattern in _FILES for file in (out / WORK / name).glob(pattern)):
            link = sets / str(last + 1) / file.relative_to(out / WORK)
            link.parent.mkdir(parents=True, exist_ok=True)
            try:
                link.hardlink_to(file)
            except OSError:  # some file systems have no links
                shutil.copyfile(file, link)
    relative = {name: os.path.relpath(folder, out) for name, folder in journals.items()}
    write_json(pointer(out), {"set": last + 1, "journals": relative})
    for number in outdated:
        shutil.rmtree(sets / str(number), ignore_errors=True)


def kept_for_page(out: Path) -> Path:
    return pointer(out).with_suffix("") / str(read_json(pointer(out))["set"])


def journal_of(out: Path, name: str) -> Path:
    with suppress(OSError, KeyError):
        return Path(os.path.normpath(out.resolve() / read_json(pointer(out))["journals"][name]))
    return out / name / FOLDER
