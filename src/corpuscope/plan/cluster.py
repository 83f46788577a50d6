"""What a cluster cannot take, and what it says of a job that fails."""

import re
from collections.abc import Iterable
from pathlib import Path

from corpuscope.core.errors import InputError, quoted

# The Slurm plugin puts names and paths into a shell command in double quotes, and into sbatch's
# pattern for log files. Snakemake also splits a job's wildcards at commas.
_IN_PATHS = re.compile(r"""["'$`\\%]""")
_IN_NAMES = re.compile(rf"{_IN_PATHS.pattern}|,")


def is_plain_path(path: Path) -> bool:
    """Whether a rule can name it as an input. Snakemake itself reads braces and angle brackets."""
    return str(path).isprintable() and not (_IN_PATHS.search(str(path)) or re.search("[{}<>]", str(path)))


def failure(said: str, *, was_accepted: bool) -> str:
    """One line from the executor's message, which goes on to quote the whole call of sbatch."""
    reason = " ".join(said.partition("sbatch call:")[0].split()).rstrip(".")
    if was_accepted:
        return f"A job failed on the cluster: {reason}. Run the same command again to resume."
    return (
        f"The cluster refused a job: {reason}. "
        "Change what jobs ask for, as with --default-resources slurm_account=NAME slurm_partition=NAME."
    )


def check_submittable(names: Iterable[str], paths: Iterable[Path]) -> None:
    for name in names:
        if found := _IN_NAMES.search(name):
            raise InputError(
                f"config: the name {quoted(name)} holds {found[0]}, which a cluster job cannot take. Rename it."
            )
    for path in paths:
        if found := _IN_PATHS.search(str(path)):
            raise InputError(f"{path}: a cluster job cannot take {found[0]} in this path. Rename or move it.")
