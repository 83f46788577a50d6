"""What changed since the previous run in this folder."""

import json
from pathlib import Path

from corpuscope.core.storage.files import write_json

Headlines = dict[str, dict[str, str]]


def since_previous_run(memory: Path, now: Headlines) -> dict[str, list[tuple[str, str, str]]]:
    """For each name, rows of (what, before, now). Redrawing the report does not count as a new run."""
    try:
        stored = json.loads(memory.read_text(encoding="utf-8"))
        previous, latest = dict(stored["previous"]), dict(stored["latest"])
    except (OSError, ValueError, KeyError, TypeError):
        previous, latest = {}, {}
    previous |= {name: latest[name] for name in now if name in latest and latest[name] != now[name]}
    write_json(memory, {"previous": previous, "latest": latest | now})
    return {
        name: [
            (what, before, value)
            for what, value in values.items()
            if (before := previous[name].get(what, "–")) != value
        ]
        for name, values in now.items()
        if name in previous
    } | {name: [] for name in now if name not in previous}
