"""Where the packaged workflow and the lasting cache are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the workflow inside the package; a clone has it at the top level.
WORKFLOW = PACKAGE / "_workflow" if (PACKAGE / "_workflow" / "Snakefile").exists() else PACKAGE.parents[1]
EXAMPLE = WORKFLOW / "resources" / "example"


def default_cache() -> Path:
    if chosen := os.environ.get("CORPUSCOPE_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "corpuscope"
