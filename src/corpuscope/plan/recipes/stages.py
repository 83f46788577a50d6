"""For each script in workflow/scripts, the job that it is given and the code that it loads by name."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from corpuscope.audit import studies
from corpuscope.audit.jobs import (
    ChosenFitJob,
    CorpusJob,
    CorrectionsJob,
    DataJob,
    FitJob,
    PredictionsJob,
    ScoreJob,
    StudyJob,
)
from corpuscope.core.job import DrawJob, FetchJob, Job
from corpuscope.core.locations import PACKAGE
from corpuscope.core.output.folder import WORK
from corpuscope.core.report.stored import Stored
from corpuscope.core.storage.files import sha256
from corpuscope.models.classifier import Classifier
from corpuscope.plan.catalogue import files_of
from corpuscope.plan.run import Run
from corpuscope.report.config import ReportJob
from corpuscope.screening.jobs import (
    CodingJob,
    DecisionsJob,
    EvaluationJob,
    RankerJob,
    RankJob,
    RecordsJob,
    ReplayJob,
    ReviewJob,
)
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.ranking.rankers import RANKERS


class Needs(NamedTuple):
    job: Job
    code: Sequence[str] = ()  # dotted names


class EncoderJob(Job):
    identity: str
    title: str


@cache
def _checksum(run: Run, file: Path) -> str:
    """The job names a file that it cannot read."""
    return sha256(file) if not run.is_made(file) and os.access(file, os.R_OK) else ""


def _files(run: Run, name: str, *roles: str) -> list[tuple[Path, str]]:
    files = files_of(run.items[name].entry)
    return [(file, _checksum(run, file)) for role in files if role in roles for file in files[role]]


def _reading(run: Run, name: str, *, without: Sequence[str] = ()) -> dict[str, Any]:
    item = run.items[name]
    entry = item.entry.model_copy(update={key: type(item.entry).model_fields[key].default for key in without})
    files = _files(run, name, *(files_of(entry).keys() - set(without)))
    return {"entry": entry, "files": files, "notice": item.notice, "sources": item.sources}


def _data(run: Run, name: str, *without: str) -> dict[str, Any]:
    read = _reading(run, name, without=["journal", "prediction_names", *without])
    return read | {"published": run.items[name].published, "has_journal": name in run.with_journal}


def _read_corpus(run: Run, name: str) -> Needs:
    """The pool counts only where a correction may bring one of its rows in."""
    read = _data(
        run, name, "predictions", "vectors", "corrections", "epsilon", *["pool"] * (name not in run.with_journal)
    )
    return Needs(CorpusJob(**read, seed=run.config.seed, folds=run.config.folds, splits=len(run.grid(name).folds)))


def _read_records(run: Run, name: str) -> Needs:
    """The protocol counts only where its question is all that there is to start from."""
    entry, unused = (
        run.collections[name].entry,
        ["decisions", "screeners", "per_record", "journal", "codes", "searches"],
    )
    return Needs(
        RecordsJob(**_reading(run, name, without=unused + ["protocol"] * bool(entry.history or entry.included)))
    )


def _review(run: Run, name: str, *roles: str) -> dict[str, Any]:
    entry = run.collections[name].entry
    team = Team.of(entry.screeners, entry.per_record)
    return {
        "files": _files(run, name, "protocol", *roles),
        "team": team,
        "protocol": entry.protocol,
        "codes": entry.codes,
    }


def _take_decisions(run: Run, name: str) -> Needs:
    given = run.collections[name].entry.model_dump(include={"decisions", "encoding"})
    return Needs(DecisionsJob(**_review(run, name, "decisions"), **given, journal=run.journal(name)))


def _encoder(run: Run, name: str, key: str) -> Needs:
    return Needs(EncoderJob(identity=run.encoder(key).identity, title=run.encoder(key).title))


def _embed(run: Run, name: str, key: str) -> Needs:
    return Needs(_encoder(run, name, key).job, [f"corpuscope.models.encoders.backends.{run.encoder(key).backend}"])


def _dotted(functions: Iterable[Callable[..., object]]) -> list[str]:
    return [f"{function.__module__}.{function.__qualname__}" for function in functions]


def _fit(run: Run, name: str, model: str, series: str) -> Needs:
    study, classifier = studies.owner_of(series), Classifier.of(model, run.config)
    code = [classifier.module, *_dotted([studies.load(study).series[series]])]
    files, is_main = _estimator_files(run, [model]), model not in run.config.estimators or model == run.config.model
    return Needs(FitJob(files=files, seed=run.config.seed, study=study, classifier=classifier, is_main=is_main), code)


def _estimator_files(run: Run, models: Iterable[str]) -> list[tuple[Path, str]]:
    return [(own.file, _checksum(run, own.file)) for model in models if (own := run.config.estimators.get(model))]


def _fit_chosen(run: Run, name: str) -> Needs:
    classifiers = [Classifier.of(learner.model, run.config) for learner in run.learners(name)]
    code = [*(classifier.module for classifier in classifiers), *_dotted(studies.load("recommended").series.values())]
    return Needs(ChosenFitJob(seed=run.config.seed, learners=run.learners(name), classifiers=classifiers), code)


def _study(run: Run, name: str, study: str) -> Needs:
    part, fits = studies.load(study), run.fits_read_by(name, study)
    compares = "compared vectors" in part.reads or "compare" in part.fits_of
    learners = run.learners(name)[: None if compares else 1 if "vectors" in part.reads or part.fits_of else 0]
    classifiers = [Classifier.of(learner.model, run.config) for learner in learners if part.trains]
    inputs = [*run.studies_before(name, study), *run.tables_read_by(name, study), *(file for _, file in fits)]
    job = StudyJob(
        files=_estimator_files(run, [learner.model for learner in learners if part.trains and not compares]),
        seed=run.config.seed,
        settings=getattr(run.config, part.settings).model_dump() if part.settings else {},
        fits=[trial for trial, _ in fits],
        learners=learners,
        classifiers=classifiers,
        inputs=inputs + ["predictions"] * ("predictions" in part.reads and bool(run.datasets[name].entry.predictions)),
    )
    return Needs(job, [part.code("analysis.analyse"), *_dotted([part.findings]), *(c.module for c in classifiers)])


def _drawing(run: Run, stages: list[str]) -> DrawJob:
    return DrawJob(dpi=run.config.report.dpi, titles=run.config.report.figure_titles, stages=stages)


def _draw_audit(run: Run, name: str) -> Needs:
    code = [study.code("figures.draw") for study in map(studies.load, run.studies(name)) if study.draws]
    return Needs(_drawing(run, run.studies(name)), code)


def _ranker(run: Run, name: str) -> Needs:
    settings = run.config.screening
    encoder = run.main_encoder(name) or None
    job = RankerJob(
        seed=run.config.seed, ranker=settings.ranker, positive_weight=settings.positive_weight, encoder=encoder
    )
    return Needs(job, [RANKERS[settings.ranker].dotted_name])


def _rank(run: Run, name: str) -> Needs:
    passed = [Path(os.path.relpath(file, run.config.out)).as_posix() for file in run.items[name].entry.decisions]
    searches = run.collections[name].entry.searches
    job = RankJob(
        **_review(run, name, "decisions", "searches"), searches=searches, screening=run.config.screening, passed=passed
    )
    return Needs(job, _ranker(run, name).code)


def _evaluate(run: Run, name: str) -> Needs:
    settings = run.config.screening.model_dump(include=set(EvaluationJob.model_fields))
    return Needs(EvaluationJob(seed=run.config.seed, **settings))


def _report(run: Run, name: str) -> Needs:
    running = {item: run.studies(item) for item in run.datasets}
    of_this_machine = {"out", "mirror", "cache", "downloads", "catalogue", "paths_from"}
    work, named = (
        run.config.out / WORK,
        {key: f"{e.file.name}:{e.function}" for key, e in run.config.estimators.items()},
    )
    stored = {name: {kind: [work / f for f in files] for kind, files in run.stored(name).items()} for name in run.items}
    job = ReportJob(
        config=run.config,
        settings=run.config.model_dump(mode="json", exclude=of_this_machine)
        | {"studies": run.chosen, "estimators": named},
        datasets=running,
        stored={name: Stored(**files) for name, files in stored.items()},
        inputs=[file for item in run.items.values() for file in item.files],
        journals={name: run.journal(name) for name in run.items},
        templates=sha256(PACKAGE / "report" / "templates"),
    )
    return Needs(job, [studies.load(study).code("words.report") for names in running.values() for study in names])


# A stage such as "fit-network-size" passes its further words on.
STAGES: dict[str, Callable[..., Needs]] = {
    "fetch": lambda run, name: Needs(FetchJob(sources=run.items[name].sources)),
    "fetch_model": _encoder,
    "embed": _embed,
    "read_corpus": _read_corpus,
    "read_predictions": lambda run, name: Needs(
        PredictionsJob(files=_files(run, name, "predictions"), names=run.datasets[name].entry.prediction_names)
    ),
    "read_vectors": lambda run, name: Needs(Job(files=_files(run, name, "vectors"))),
    "describe": lambda run, name: Needs(DataJob(**_data(run, name))),
    "take_corrections": lambda run, name: Needs(
        CorrectionsJob(**_data(run, name, "predictions", "vectors"), journal=run.journal(name))
    ),
    "take_decisions": _take_decisions,
    "fit": _fit,
    "fit_chosen": _fit_chosen,
    "score": lambda run, name: Needs(ScoreJob(trials=run.scored_trials(name), learner=run.learner(name))),
    "study": _study,
    "draw_audit": _draw_audit,
    "read_records": _read_records,
    "calibrate": _ranker,
    "rank": _rank,
    "suggest": lambda run, name: Needs(CodingJob(**_review(run, name), seed=run.config.seed)),
    "export": lambda run, name: Needs(ReviewJob(**_review(run, name))),
    "database": lambda run, name: Needs(Job()),
    "replay": lambda run, name: Needs(ReplayJob(positive_weight=run.config.screening.positive_weight)),
    "evaluate": _evaluate,
    "history": _ranker,
    "draw_screening": lambda run, name: Needs(_drawing(run, run.screening_stages(name))),
    "report": _report,
}
