from pathlib import Path

from corpuscope.audit import studies
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.scores import read_predictions
from corpuscope.audit.jobs import StudyJob
from corpuscope.core.storage import records, store
from corpuscope.core.storage.files import write_bytes


def imported_later(words: list[str]) -> list[str]:
    part = studies.load(words[words.index("--study") + 1])
    learning = ["sklearn.linear_model"] if "vectors" in part.reads else []
    return ["scipy.stats", part.code("analysis.analyse").rpartition(".")[0], *learning]


def main(
    study: str,
    recipe: StudyJob,
    corpus: Path,
    vectors: list[Path],
    pool: list[Path],
    fits: list[Path],
    votes: list[Path],
    predictions: list[Path],
    earlier_tables: list[Path],
    earlier_findings: list[Path],
    findings: Path,
    tables: list[Path],
    sheets: list[Path],
    files: list[Path],
) -> None:
    part = studies.load(study)
    evidence = Evidence(
        seed=recipe.seed,
        settings=recipe.settings,
        classifiers=recipe.classifiers,
        corpus_file=corpus,
        table_files=earlier_tables,
        findings_files=earlier_findings,
        vectors_files=vectors,
        pool_files=pool,
        votes_files=votes,
        predictions_files=predictions,
        learners=recipe.learners,
        fits=read_predictions(recipe.fits, fits),
    )
    result = part.run("analysis.analyse", evidence)
    for name, file in zip(part.tables + part.kept, tables, strict=True):
        store.write_result(file, evidence.about.by_class(name, result.tables[name]))
    for key, file in zip(part.sheets, sheets, strict=True):
        write_bytes(file, result.sheets[key])
    for file in files:
        write_bytes(file, result.files[file.name])
    records.write_record(findings, result.findings)
