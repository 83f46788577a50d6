"""Looking after the output folder between runs."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from corpuscope.core.output.published import has_results

WORK, LOGS, MANIFEST = "_work", "logs", "published.json"
WHOLE_RUN = "_run"  # stands for a data set's name where a stage serves them all
_MARK = Path(WORK, "lock")  # locks nothing, but every release has left it in the folders that it used


def mark_as_used(out: Path) -> None:
    (out / WORK).mkdir(parents=True, exist_ok=True)
    if not (out / _MARK).exists():
        (out / _MARK).touch()


def foreign_work_files(out: Path, names: Iterable[str]) -> list[Path]:
    """Jobs write freely under `_work/` and `logs/`, so in a folder that no run has used, those must be free."""
    if (out / _MARK).exists():
        return []
    taken = [Path(WORK)] if (out / WORK).is_file() or any((out / WORK).glob("*")) else []
    if not has_results(out):
        logs = [Path(LOGS, name) for name in (*names, "report.log", WHOLE_RUN)]
        taken += [Path(LOGS)] if (out / LOGS).is_file() else [log for log in logs if (out / log).exists()]
    return taken


def lacks_published(out: Path) -> bool:
    """Whether a file of the last run is gone. They are not its outputs, since Snakemake deletes those before a job."""
    with suppress(OSError, ValueError, TypeError):
        published = json.loads((out / WORK / WHOLE_RUN / MANIFEST).read_text(encoding="utf-8"))
        return not all((out / file).exists() for file in published)
    return True
