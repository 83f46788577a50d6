"""Every run takes in what people have entered on the reading page.

They may go on reading meanwhile, so the jobs work on copies that are made as the run starts.
"""

from dataclasses import replace
from pathlib import Path

from corpuscope.core.files.page_log import FOLDER, whole_lines
from corpuscope.core.output.folder import WORK, mark_as_used
from corpuscope.core.storage.files import write_bytes
from corpuscope.core.storage.privacy import withheld
from corpuscope.plan.catalogue import Entry, Item
from corpuscope.plan.config import Config


def logs_in(folder: Path, kind: str) -> list[Path]:
    """`kind` is the config key that they serve: decisions or corrections."""
    return sorted((folder / FOLDER).glob(f"{kind}*.csv"))


def copy_logs(config: Config) -> None:
    """The caller holds the output folder, since a running job may be reading the copies."""
    for kind, names in (("decisions", config.collections), ("corrections", config.datasets)):
        for name in names:
            work = config.out / WORK / name
            contents = {log.name: whole_lines(log.read_bytes()) for log in logs_in(config.out / name, kind)}
            copies = {work / FOLDER / file: content for file, content in contents.items() if content}
            for outdated in set(logs_in(work, kind)) - copies.keys():
                outdated.unlink()
            for copy, content in copies.items():
                if not copy.exists() or copy.read_bytes() != content:
                    write_bytes(copy, content, umask=withheld([config.out / name / FOLDER / copy.name], copy))
                    mark_as_used(config.out)


def with_logs(item: Item[Entry], out: Path, kind: str) -> Item[Entry]:
    """A log that the config names as well counts once."""
    written = [log for log in logs_in(out / item.name, kind) if whole_lines(log.read_bytes())]
    if not (copies := [out / WORK / item.name / FOLDER / log.name for log in written]):
        return item
    logs = {log.resolve() for log in logs_in(out / item.name, kind)}
    others = [file for file in getattr(item.entry, kind) if file not in logs]
    return replace(item, entry=item.entry.model_copy(update={kind: others + copies}))
