# Which stages each data set and collection goes through.

from corpuscope.audit.trial import same_fit

PAPER_RANKERS = ["svr", "logistic"]
FIELDS = ["both", "titles"]


def stages(name: str) -> list[str]:
    if name == WHOLE_RUN:
        wanted = {"fetch_model": RUN.needs_encoder, "report": True}
    elif name in RUN.datasets:
        wanted = dict.fromkeys(["read_corpus", "embed", "advise", "draw"], True)
        wanted |= dict.fromkeys(["fit", "score"], bool(RUN.trials(name)))
        wanted |= {study: study in STUDIES for study in ("homogeneity", "forecast", "leakage")}
        wanted |= dict.fromkeys(["suspects", "review", "annotate"], "suspects" in STUDIES)
    else:
        wanted = dict.fromkeys(["read_records", "rank", "export", "draw"], True)
        wanted |= dict.fromkeys(["replay", "evaluate"], bool(RUN.collections[name].entry.updates))
        wanted |= {"embed": RUN.ranks_with_encoder, "history": "history" in STUDIES}
    wanted["fetch"] = name in RUN.items and bool(RUN.items[name].sources)
    return [stage for stage, needed in wanted.items() if needed]


def outputs(name: str, *of_stages: str) -> list[str]:
    """The outputs of those of the stages that this data set goes through."""
    chosen = [stage for stage in of_stages if stage in stages(name)]
    return [str(file).replace("{name}", name) for stage in chosen for file in getattr(rules, stage).output]


def results(*of_stages: str) -> Callable[[Wildcards], list[str]]:
    return lambda wildcards: outputs(wildcards.name, *of_stages)


def fits(wildcards: Wildcards) -> list[Path]:
    return [
        WORK / wildcards.name / "fits" / f"{study}.{step}.{fold}.{repeat}.parquet"
        for study, step, fold, repeat in map(same_fit, RUN.trials(wildcards.name))
    ]


def record_vectors(wildcards: Wildcards) -> list[Path]:
    return [WORK / wildcards.name / "records.vectors.parquet"] if RUN.ranks_with_encoder else []


def report_parts(wildcards: Wildcards) -> list[str]:
    parts = ("advise", "review", "rank", "export", "evaluate", "history", "draw")
    return [file for name in RUN.items for file in outputs(name, *parts)]


def every_target(wildcards: Wildcards) -> list[Path | str]:
    """Snakemake makes a missing file only if something asks for it, so this asks for each recipe and result."""
    names = [*RUN.items, WHOLE_RUN]
    single_jobs = set(recipes.STAGES) - {"fit", "replay", "embed"}
    with plain_errors():
        every_recipe = [recipe_file(name, stage) for name in names for stage in stages(name)]
    return every_recipe + [file for name in names for file in outputs(name, *sorted(single_jobs))]


def recipe_text(wildcards: Wildcards) -> str:
    return recipes.recipe(RUN, wildcards.name, wildcards.stage)


wildcard_constraints:
    name=one_of([*RUN.items, WHOLE_RUN]),
