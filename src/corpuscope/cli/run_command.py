"""`corpuscope run`. Snakemake reads the config, so this loads none of its libraries a second time."""

from argparse import Namespace
from pathlib import Path

from corpuscope.cli import runner
from corpuscope.core.locations import WORKFLOW


def run(arguments: Namespace) -> None:
    passed = list(arguments.snakemake)

    def has(*starts: str) -> bool:
        return any(argument.startswith(starts) for argument in passed)

    if not has("--configfile") and Path("config.yaml").is_file():
        passed += ["--configfile", "config.yaml"]
    if not has("--cores", "-c", "--jobs", "-j", "--profile"):
        passed += ["--cores", str(runner.available_cores())]
    runner.run_snakemake(_with_packaged_profile(passed))


def _with_packaged_profile(passed: list[str]) -> list[str]:
    """`--profile slurm` means the one that ships here, unless a folder of that name is at hand."""
    words = [
        word
        for argument in passed
        for word in (argument.split("=", 1) if argument.startswith("--profile=") else [argument])
    ]
    packaged = str(WORKFLOW / "profiles" / "slurm")
    return [
        packaged if before == "--profile" and word in ("slurm", "profiles/slurm") and not Path(word).exists() else word
        for before, word in zip(["", *words], words, strict=False)
    ]
