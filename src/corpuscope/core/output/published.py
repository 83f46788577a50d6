"""What the last run published, by its own account."""

import json
from pathlib import Path
from typing import Any

from corpuscope.core.output.seals import sealed_files

TOP_FILES = (Path("report.html"), Path("summary.json"))


def json_or_empty(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return {}


def published_items(out: Path) -> dict[str, dict[str, Any]]:
    """What the folder's summary says of each data set and collection, if corpuscope wrote it."""
    summary = json_or_empty(out / "summary.json")
    try:
        return summary["datasets"] | summary["collections"] if "corpuscope" in summary["provenance"]["versions"] else {}
    except (KeyError, TypeError):
        return {}


def has_results(out: Path) -> bool:
    return bool(sealed_files(out) or published_items(out))
