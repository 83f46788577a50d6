# The inputs that depend on the config.

Files = Callable[[Wildcards], list[Path]]


def of_name(files: Callable[[str], list[Path]]) -> Files:
    return lambda wildcards: files(wildcards.name)


def recipe(stage: str) -> Callable[[Wildcards], Path]:
    """`stage` may hold wildcards."""

    def file_of(wildcards: Wildcards) -> Path:
        name, named = wildcards.get("name", WHOLE_RUN), stage.format(**wildcards)
        with plain_errors():
            file = WORK / recipes.recipe_file(RUN, name, named)
        # Snakemake would not make a missing input for a result that exists, and so would miss the change.
        if not file.exists():
            force(file)
        return file

    return file_of


def user_files(stage: str) -> Callable[[Wildcards], list[str]]:
    """A file that another rule makes is an ordinary input. The time of any other does not count, since the recipe holds
    its checksum. The script takes the paths from its recipe, so one that Snakemake would misread is left out here.
    """

    def listed(wildcards: Wildcards) -> list[str]:
        files = recipes.needs(RUN, wildcards.name, stage)[1].job.paths
        named = [file for file in files if as_made(file) or is_plain_path(file) and file.exists()]
        return [as_made(file) or ancient(str(file)) for file in named]

    return listed


def intake_recipe(stage: str) -> Callable[[Wildcards], Path]:
    """The intake adds to the journal itself, so no recipe can hold that. It notes what it has seen instead."""

    def file_of(wildcards: Wildcards) -> Path:
        seen = WORK / wildcards.name / "journal.json"
        if not seen.exists() or seen.read_text(encoding="utf-8") != json_text(sizes(RUN.journal(wildcards.name))):
            force(seen)
        return recipe(stage)(wildcards)

    return file_of


def journal_snapshot(wildcards: Wildcards) -> list[Path]:
    return [WORK / wildcards.name / "journal.csv"] * (wildcards.name in RUN.with_journal)


def fetched(wildcards: Wildcards) -> list[Path]:
    return [WORK / wildcards.name / "fetched.json"] if RUN.items[wildcards.name].sources else []


def suggestions(wildcards: Wildcards) -> list[Path]:
    return [WORK / wildcards.name / "suggestions.parquet"] * ("suggest" in RUN.screening_stages(wildcards.name))


def encoder_name(wildcards: Wildcards) -> str:
    return RUN.encoders[wildcards.encoder]


def texts_to_embed(wildcards: Wildcards) -> Path:
    table = "pool" if wildcards.part == "pool_vectors" else "corpus" if wildcards.name in RUN.datasets else "records"
    return WORK / wildcards.name / f"{table}.parquet"


def vectors(name: str) -> list[Path]:
    return [WORK / name / "vectors" / f"{key}.parquet"] if (key := RUN.main_encoder(name)) else []


main_vectors = of_name(vectors)


def compared_vectors(wildcards: Wildcards) -> list[Path]:
    keys = dict.fromkeys(learner.encoder for learner in RUN.learners(wildcards.name))
    return [WORK / wildcards.name / "vectors" / f"{key}.parquet" for key in keys]


def users_predictions(wildcards: Wildcards) -> list[Path]:
    return [WORK / wildcards.name / "predictions.parquet"] if RUN.datasets[wildcards.name].entry.predictions else []


def pool_with_vectors(wildcards: Wildcards) -> list[Path]:
    work = WORK / wildcards.name
    return [work / "pool.parquet", work / "pool_vectors" / f"{RUN.main_encoder(wildcards.name)}.parquet"]


def scored_fits(wildcards: Wildcards) -> list[Path]:
    name = wildcards.name
    return [WORK / name / "fits" / f"{RUN.fit_file(name, trial)}.parquet" for trial in RUN.scored_trials(name)]


def fits_read_by(study: str) -> Files:
    return of_name(lambda name: [WORK / name / "fits" / f"{fit}.parquet" for _, fit in RUN.fits_read_by(name, study)])


def tables_read_by(study: str) -> Files:
    return of_name(
        lambda name: [WORK / name / "tables" / f"{table}.parquet" for table in RUN.tables_read_by(name, study)]
    )


def findings_read_by(study: str) -> Files:
    return of_name(lambda name: [WORK / name / "findings" / f"{key}.json" for key in RUN.studies_before(name, study)])


def stored(*kinds: str) -> Files:
    return of_name(lambda name: [WORK / file for kind in kinds for file in RUN.stored(name)[kind]])


def everything_stored(wildcards: Wildcards) -> list[Path]:
    if folder.lacks_published(RUN.config.out):
        force(WORK / WHOLE_RUN / folder.MANIFEST)
    return [WORK / file for name in RUN.items for files in RUN.stored(name).values() for file in files]


TEAM_SHEET = r"(?:ranked|full_text|coding)_for_[^/]+\.xlsx|(?:full_text_|coding_)?conflicts\.xlsx|coding\.(?:csv|xlsx)"


def source_of_target(wildcards: Wildcards) -> Path:
    usual = "figures.json" if wildcards.file.startswith("figures/") else "sheets/team"
    return WORK / RUN.sources(wildcards.name).get(wildcards.file, Path(wildcards.name, usual))
