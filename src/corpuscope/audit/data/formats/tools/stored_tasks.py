"""Label Studio's target storage: a file for each annotation, which holds its task or stands inside it."""

import re
from itertools import islice
from typing import Any

from corpuscope.core.files.source import SourceFile
from corpuscope.core.spelling import natural_key
from corpuscope.core.tables.json_rows import starts_an_object, top_level_values
from corpuscope.core.tables.table import Table

Task = dict[str, Any]


def gathered(name: str, sources: list[SourceFile]) -> tuple[list[Table], list[SourceFile]]:
    """One table of the stored tasks, as an export would have them, if there are any. Also the other files."""
    copies = {source.name: task for source in sources if (task := _task(source))}
    tasks: dict[tuple[str, str], tuple[str, Task]] = {}
    for file in sorted(copies, key=lambda file: (_last_change(copies[file]), natural_key(file))):
        task = copies[file]
        key = (str(task.get("id", file)), str(task["data"]))
        if key in tasks and task.get("is_partial"):
            task = task | {"annotations": tasks[key][1]["annotations"] + task["annotations"]}
        tasks[key] = (file, task)
    table = Table(name, "JSON", "utf-8", ["id", "data", "annotations"])
    for key in sorted(tasks, key=lambda key: natural_key(key[0])):
        table.add(*tasks[key])
    return [table] if tasks else [], [source for source in sources if source.name not in copies]


def _task(source: SourceFile) -> Task | None:
    if not starts_an_object(source) or not re.search(rb'"(result|annotations|completions)"', source.content):
        return None
    match [value for _, value in islice(top_level_values(source), 2)]:
        case [{"result": list(), "task": {"data": dict()} as task} as annotation]:
            return dict(task, annotations=[annotation], is_partial=True)
        case [{"data": dict(), "annotations": list(done)} as task] | [
            {"data": dict(), "completions": list(done)} as task
        ]:
            return dict(task, annotations=done)
    return None


def _last_change(task: Task) -> str:
    return max(
        (str(note.get("updated_at") or "") for note in task["annotations"] if isinstance(note, dict)), default=""
    )
