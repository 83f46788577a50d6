"""Which files of the output folder corpuscope may replace: those that it wrote, and no others."""

import os
from collections.abc import Iterable
from pathlib import Path

from corpuscope.core.errors import InputError, listing
from corpuscope.core.output.migrations import unsealed_results
from corpuscope.core.output.seals import is_sealed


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
