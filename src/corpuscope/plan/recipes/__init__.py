"""Recipes: everything that decides a stage's result, apart from the results of earlier stages.

A recipe holds the stage's slice of the config and the hashes of its code and of the user's files.
Its file is named by its own hash, so any change asks for a new file, which makes the stage's outputs
stale. Reruns therefore depend neither on the times of inputs nor on Snakemake's metadata.
"""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from corpuscope import models
from corpuscope.audit import studies
from corpuscope.core.locations import PACKAGE, WORKFLOW
from corpuscope.core.storage.files import digest, sha256
from corpuscope.plan.catalogue import files_of
from corpuscope.plan.recipes.code import remembered_hash
from corpuscope.plan.run import Run
from corpuscope.screening.ranking.rankers import RANKERS


@dataclass(frozen=True)
class Needs:
    """What a stage reads besides its input files."""

    keys: Sequence[str] = ()  # of the config, such as "seed" or "screening.recall"
    code: Sequence[str] = ()  # dotted names of what its script loads by name
    details: dict[str, Any] = field(default_factory=dict)


_checksum = cache(sha256)


def _files(run: Run, name: str, roles: Iterable[str]) -> dict[str, Any]:
    """Paths start at the output folder, so a project can be moved whole."""

    def listed(files: list[Path]) -> list[tuple[str, str]]:
        return [(os.path.relpath(file, run.config.out), _checksum(file)) for file in files]

    return {"files": {role: listed(files) for role, files in files_of(run.items[name].entry).items() if role in roles}}


def _reading(run: Run, name: str, *, without: Sequence[str], keys: Sequence[str] = ()) -> Needs:
    item = run.items[name]
    roles = files_of(item.entry).keys()
    details = {"entry": item.entry.model_dump(mode="json", exclude={*roles, *without}, exclude_defaults=True)}
    details |= _files(run, name, roles - set(without))
    return Needs(keys, details=details | {"published": item.published, "notice": item.notice} | _sources(run, name))


def _read_corpus(run: Run, name: str) -> Needs:
    """The pool counts only where a correction may bring one of its rows in."""
    unused = ["predictions", "vectors", *([] if run.datasets[name].entry.corrections else ["pool"])]
    needed = _reading(run, name, without=unused, keys=["seed", "folds"])
    return replace(needed, details=needed.details | {"splits": len(run.grid(name).folds)})


def _sources(run: Run, name: str) -> dict[str, Any]:
    return {"sources": [asdict(source) for source in run.items[name].sources]}


def _encoder(run: Run, name: str, key: str) -> Needs:
    return Needs(details={"identity": run.encoder(key).identity})


def _embed(run: Run, name: str, key: str) -> Needs:
    backend = f"corpuscope.models.encoders.backends.{run.encoder(key).backend}"
    return Needs(code=[backend], details={"identity": run.encoder(key).identity, "title": run.encoder(key).title})


def _dotted(functions: Iterable[Callable[..., object]]) -> list[str]:
    return [f"{function.__module__}.{function.__qualname__}" for function in functions]


def _fit(run: Run, name: str, model: str, series: str) -> Needs:
    study = studies.owner_of(series)
    code = [f"{models.__name__}.{model}", *_dotted([studies.load(study).series[series]])]
    return Needs(["seed", *models.MODELS[model].settings], code, {"study": study})


def _trials(run: Run, name: str) -> dict[str, Any]:
    return {"trials": run.scored_trials(name), "model": run.learner(name)}


def _study(run: Run, name: str, study: str) -> Needs:
    part = studies.load(study)
    details: dict[str, Any] = {"after": run.studies_before(name, study), "tables": run.tables_read_by(name, study)}
    compares = "compared vectors" in part.reads or "compare" in part.fits_of
    learners = run.learners(name)[: None if compares else 1 if "vectors" in part.reads else 0]
    details |= {"fits": run.fits_read_by(name, study), "learners": learners}
    details |= {"predictions": "predictions" in part.reads and bool(run.datasets[name].entry.predictions)}
    trained = sorted({learner.model for learner in learners}) if part.trains else []
    keys = [*part.settings, *(key for model in trained for key in ("seed", *models.MODELS[model].settings))]
    code = [part.code("analysis.analyse"), *_dotted([part.findings]), *(f"{models.__name__}.{m}" for m in trained)]
    return Needs(keys, code, details)


def _draw_audit(run: Run, name: str) -> Needs:
    code = [study.code("figures.draw") for study in map(studies.load, run.studies(name)) if study.draws]
    return Needs(["report.dpi"], code, {"studies": run.studies(name)})


def _ranking(run: Run, *keys: str, details: dict[str, Any] | None = None) -> Needs:
    ranker = RANKERS[run.config.screening.ranker]
    settings = ["seed", *(f"screening.{key}" for key in ("ranker", "positive_weight", *keys))]
    encoder = run.encoder_key() if ranker.uses_encoder else None
    return Needs(settings, [ranker.dotted_name], {"encoder": encoder} | (details or {}))


def _rank(run: Run, name: str) -> Needs:
    entry = run.collections[name].entry
    details = _files(run, name, ["decisions"]) | entry.model_dump(include={"screeners", "per_record", "encoding"})
    return _ranking(run, "recall", "confidence", "cutoff", "records_per_hour", details=details)


def _report(run: Run, name: str) -> Needs:
    keys = set(type(run.config).model_fields) - {"out", "mirror", "cache", "downloads", "catalogue", "paths_from"}
    running = {item: run.studies(item) for item in run.datasets}
    code = [studies.load(study).code("words.report") for names in running.values() for study in names]
    details = {"studies": running, "chosen": run.chosen, "templates": sha256(PACKAGE / "report" / "templates")}
    inputs = [os.path.relpath(file, run.config.out) for item in run.items.values() for file in item.files]
    return Needs(sorted(keys), code, details | {"inputs": inputs})


# For each script in workflow/scripts, what it needs. A stage such as "fit-network-size" passes its further words on.
STAGES: dict[str, Callable[..., Needs]] = {
    "fetch": lambda run, name: Needs(details=_sources(run, name)),
    "fetch_model": _encoder,
    "embed": _embed,
    "read_corpus": _read_corpus,
    "read_predictions": lambda run, name: Needs(details=_files(run, name, ["predictions"])),
    "read_vectors": lambda run, name: Needs(details=_files(run, name, ["vectors"])),
    "describe": lambda run, name: _reading(run, name, without=[]),
    "fit": _fit,
    "score": lambda run, name: Needs(details=_trials(run, name)),
    "study": _study,
    "draw_audit": _draw_audit,
    "read_records": lambda run, name: _reading(run, name, without=["decisions", "screeners", "per_record"]),
    "calibrate": lambda run, name: _ranking(run),
    "rank": _rank,
    "export": lambda run, name: Needs(),
    "replay": lambda run, name: Needs(["screening.positive_weight"]),
    "evaluate": lambda run, name: Needs(
        [f"screening.{key}" for key in ("ranker", "paper_ranker", "sigma", "records_per_hour")] + ["seed"]
    ),
    "history": lambda run, name: _ranking(run),
    "draw_screening": lambda run, name: Needs(["report.dpi"], details={"stages": run.screening_stages(name)}),
    "report": _report,
}


def needs(run: Run, name: str, stage: str) -> tuple[Path, Needs]:
    script, *words = stage.split("-")
    return WORKFLOW / "workflow" / "scripts" / f"{script}.py", STAGES[script](run, name, *words)


@cache
def recipe(run: Run, name: str, stage: str) -> str:
    script, needed = needs(run, name, stage)
    include: dict[str, Any] = {}
    for section, _, key in (dotted.partition(".") for dotted in needed.keys):
        include[section] = include.get(section, set()) | {key} if key else True
    config = run.config.model_dump(mode="json", include=include)
    return json.dumps(
        {"config": config, "details": needed.details, "code": remembered_hash(script, needed.code, run.cache)}
    )


def recipe_file(run: Run, name: str, stage: str) -> Path:
    """Its place in the work folder."""
    return Path(name, "recipes", stage, f"{digest(recipe(run, name, stage))[:16]}.json")
