# Memory and run time for cluster jobs.

LAUNCH_MB = 400  # on Slurm, two Snakemake processes of 170 MB share each job's allocation


def grows(base: float, per_mb: float = 0.0) -> Callable[..., int]:
    """A resource that follows the size of the job's input, and doubles with each retry."""

    def amount(wildcards: Wildcards, input: InputFiles, attempt: int) -> int:
        files = [Path(file) for file in input]
        files += [file.with_suffix(".npy") for file in files]  # large vectors lie beside their table
        megabytes = sum(file.stat().st_size for file in files if file.exists()) / 1e6
        return round((base + per_mb * megabytes) * 2 ** (attempt - 1))

    return amount


def grows_with_files(base: float, per_mb: float) -> Callable[..., int]:
    """The same for the stages that read the user's files, which may be folders."""

    def amount(wildcards: Wildcards, attempt: int) -> int:
        named = files_of(RUN.items[wildcards.name].entry)
        named.pop("vectors", None)  # ten times the size of their texts, and another job reads them
        files = [file for paths in named.values() for path in paths for file in (path, *path.rglob("*"))]
        return round(
            (base + per_mb * sum(file.stat().st_size for file in files if file.exists()) / 1e6) * 2 ** (attempt - 1)
        )

    return amount


def memory(base: float, per_mb: float = 0.0) -> Callable[..., int]:
    """`base` is what the script needs; a submitted job also holds the processes that launch it."""
    return grows(LAUNCH_MB + base, per_mb)


def memory_for_fit(model: Callable[[Wildcards], ModelEntry]) -> Callable[..., int]:
    def amount(wildcards: Wildcards, input: InputFiles, attempt: int) -> int:
        vectors = [Path(file) for file in input if Path(file).parent.name == "vectors"]
        needed = memory_of_fit(model(wildcards), Path(input.corpus), vectors)
        return round((LAUNCH_MB + needed) * 2 ** (attempt - 1))

    return amount


def memory_for_files(base: float, per_mb: float) -> Callable[..., int]:
    return grows_with_files(LAUNCH_MB + base, per_mb)


def by_wildcards(choose: Callable[[Wildcards], Callable[..., int]]) -> Callable[..., int]:
    """For a rule whose jobs differ in kind, such as the fits of several models."""
    return lambda wildcards, input, attempt: choose(wildcards)(wildcards, input, attempt)
