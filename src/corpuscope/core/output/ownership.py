"""Which files of the output folder corpuscope may replace: those that it wrote, and no others."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from corpuscope.core.errors import InputError, listing
from corpuscope.core.output.seals import is_sealed, sealed_files

TOP_FILES = (Path("report.html"), Path("summary.json"))

# Version 0.1.0 sealed only its sheets. The recipe that each of its stages left shows which tables it wrote.
_TABLES_OF_0_1_0 = {
    "read_corpus": ("labels", "skipped"),
    "score": ("overall", "scores"),
    "homogeneity": ("homogeneity",),
    "forecast": ("forecast", "backtest"),
    "leakage": ("leakage",),
    "suspects": ("suspects",),
    "annotate": ("annotate_sentences", "annotate_documents"),
    "advise": ("classes",),
    "read_records": ("duplicates", "skipped"),
    "rank": ("counts", "second_look"),
    "evaluate": ("updates", "evaluation", "gain", "thresholds"),
    "history": ("history",),
}


def _json_or_empty(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def published_items(out: Path) -> dict[str, dict[str, Any]]:
    """What the folder's summary says of each data set and collection, if corpuscope wrote it."""
    summary = _json_or_empty(out / "summary.json")
    try:
        return summary["datasets"] | summary["collections"] if "corpuscope" in summary["provenance"]["versions"] else {}
    except (KeyError, TypeError):
        return {}


def has_results(out: Path) -> bool:
    return bool(sealed_files(out) or published_items(out))


def old_recipes(out: Path) -> list[Path]:
    return sorted(out.glob("_work/*/recipes/*.*.json"))


def unsealed_results(out: Path) -> list[Path]:
    """Our files that have no seal: those of version 0.1.0, or of a folder copied without its hidden files."""
    files: set[Path] = set()
    if not is_sealed(out, Path("summary.json")):
        for name, facts in published_items(out).items():
            files |= {*TOP_FILES, *(Path(name, f"{table}.csv") for table in facts["tables"])}
            files |= {Path(name, "figures", f"{stem}.{kind}") for stem in facts["figures"] for kind in ("png", "pdf")}
    for recipe in old_recipes(out):
        work, stage = recipe.parents[1], recipe.name.partition(".")[0]
        files |= {Path(work.name, f"{table}.csv") for table in _TABLES_OF_0_1_0.get(stage, ())}
        if stage == "draw":
            files |= {Path(work.name, file) for file in _json_or_empty(work / "figures.manifest.json").get("files", [])}
    return sorted(path for path in files if (out / path).is_file() and not is_sealed(out, path))


def refuse_foreign(out: Path, planned: Iterable[Path], also: Iterable[Path] = ()) -> None:
    ours, foreign = set(unsealed_results(out)), set(also)
    for path in planned:
        foreign |= {folder for folder in path.parents[:-1] if (out / folder).is_file()}
        if os.path.lexists(out / path) and not is_sealed(out, path) and path not in ours:
            foreign.add(path)
    if foreign:
        raise InputError(
            f"{out}: the run would write over {listing(sorted(foreign), 30)}, which corpuscope did not write. "
            "Choose another output folder, or move them."
        )
