"""Where a journal lies. Snakemake asks this at every start, so it loads no library."""

from pathlib import Path

FOLDER = "reading"  # under a data set's or collection's results, unless the config says otherwise


def files_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.csv") if not file.name.startswith((".", "~$")))


def sizes(folder: Path) -> dict[str, int]:
    """Files only grow, so these tell whether there is anything new."""
    return {file.name: file.stat().st_size for file in files_in(folder)}
