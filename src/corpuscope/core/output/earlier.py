"""Keep what a new run would otherwise displace: another run's results, and edits to published files."""

import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from corpuscope.core.errors import listing
from corpuscope.core.output.editable import numbered
from corpuscope.core.output.migrations import old_recipes, unsealed_results
from corpuscope.core.output.published import published_items
from corpuscope.core.output.seals import is_sealed, is_unedited, seal, sealed_files
from corpuscope.core.storage.files import atomic, sha256, temporary_name

EARLIER = "earlier_runs"


def earlier_runs(out: Path) -> list[Path]:
    """Their folders, relative to `out`, oldest first."""
    folders = (out / EARLIER).glob("*/")
    found = [(int(number[0]), folder) for folder in folders if (number := re.match(r"\d+(?=_)", folder.name))]
    return [folder.relative_to(out) for _, folder in sorted(found)]


def keep_displaced(out: Path, kinds: Mapping[str, str]) -> None:
    """Copy the present results aside, unless the new run, with these names and kinds, is a rerun of them all."""
    if displaced := [name for name, facts in published_items(out).items() if kinds.get(name) != facts["kind"]]:
        folder = out.resolve() / _copy_aside(out)
        print(
            f"warning: this report replaces that of {listing(displaced)}, which is kept in {folder}.", file=sys.stderr
        )


def adopt_unsealed(out: Path) -> None:
    """Without seals there is no telling whether someone has edited a file, so a copy of them all is kept."""
    if unsealed := unsealed_results(out):
        folder = out / _copy_aside(out, unsealed)
        print(f"warning: a copy of the results that were in this folder is kept in {folder}.", file=sys.stderr)
    for path in unsealed:
        seal(out, path, sha256(out / path))
    for recipe in old_recipes(out):
        recipe.unlink()


def _copy_aside(out: Path, also: Iterable[Path] = ()) -> Path:
    present, kept = published_items(out), earlier_runs(out)
    listed = {*also, *(path for name in ("", *present) for path in sealed_files(out, name))}
    listed |= {Path(name, sheet) for name, facts in present.items() for sheet in facts["sheets"].values()}
    files, name = [path for path in listed if (out / path).is_file()], next(iter(present), "run")
    for folder in kept:
        # The summary stands for all that is unedited, some of which a run with --keep-going may have replaced since.
        copies = [path for path in files if path.name == "summary.json" or not is_unedited(out, path)]
        if all(
            (out / folder / path).is_file() and sha256(out / folder / path) == sha256(out / path) for path in copies
        ):
            return folder
    number = int(kept[-1].name.partition("_")[0]) + 1 if kept else 1
    target = next(folder for folder in numbered(Path(EARLIER, f"{number}_{name}")) if not (out / folder).exists())
    partial = temporary_name(out / target)
    try:
        for path in files:
            (partial / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(out / path, partial / path)
        if (config := partial / "config.yaml").exists():
            config.write_bytes(config.read_bytes().replace(b"\npaths_from: .\n", b"\npaths_from: ../..\n"))
        partial.rename(out / target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return target


def keep_edits(out: Path, paths: Iterable[Path]) -> None:
    """Copy each of these that someone has changed to `name-edited.ext`, which no run touches."""
    for path in paths:
        if not ((out / path).is_file() and is_sealed(out, path)) or is_unedited(out, path):
            continue
        checksum, copies = sha256(out / path), numbered(out / path.with_stem(f"{path.stem}-edited"))
        copy = next(copy for copy in copies if not copy.exists() or sha256(copy) == checksum)
        if not copy.exists():
            with atomic(copy) as partial:
                shutil.copyfile(out / path, partial)
            print(f"warning: {path} has been changed since it was written. It is kept as {copy.name}.", file=sys.stderr)
