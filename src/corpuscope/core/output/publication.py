"""Put a finished run's files in the output folder. Until then, the last complete results stay as they are."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from hashlib import sha256 as hash_bytes
from pathlib import Path

from corpuscope.core.output.earlier import keep_edits
from corpuscope.core.output.ownership import refuse_foreign
from corpuscope.core.output.seals import is_unedited, seal, sealed_files, unseal
from corpuscope.core.storage.files import atomic, sha256


def publish_files(out: Path, contents: Mapping[Path, bytes], sheets: Collection[Path] = ()) -> None:
    """Every file is written beside its place before any is renamed, so a full disk changes nothing.

    `sheets` are those for which `free_place` has found a name.
    """
    results = [path for path in contents if path not in sheets]
    refuse_foreign(out, results)
    checksums = {path: hash_bytes(content).hexdigest() for path, content in contents.items()}
    changed = [path for path in contents if not (out / path).is_file() or sha256(out / path) != checksums[path]]
    keep_edits(out, [path for path in changed if path not in sheets])
    with ExitStack() as renames:  # they run in reverse, and the summary should come last
        for path in sorted(changed, key=lambda path: path != Path("summary.json")):
            renames.enter_context(atomic(out / path)).write_bytes(contents[path])
        for path in contents:
            if path in changed or not is_unedited(out, path):
                seal(out, path, checksums[path])


def outdated_files(out: Path, name: str, current: Iterable[Path]) -> list[Path]:
    """What earlier runs published for this name, and this one does not."""
    return sorted(set(sealed_files(out, name)) - set(current))


def remove_outdated(out: Path, paths: Iterable[Path], inputs: Collection[Path]) -> None:
    """A table of a study that is now off describes older data, and could be quoted by mistake.

    A file that someone has edited, or that the run reads, stays.
    """
    for path in paths:
        if is_unedited(out, path) and (out / path).resolve() not in inputs:
            (out / path).unlink()
            unseal(out, path)
