"""A fit of the model that an earlier job has chosen."""

from pathlib import Path

from corpuscope.audit import studies
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.fitting import run_trial, write_outcome
from corpuscope.audit.framework.trial import Trial
from corpuscope.audit.jobs import ChosenFitJob
from corpuscope.audit.studies.choice import ChoiceFindings
from corpuscope.core.storage.records import read_record


def imported_later(words: list[str]) -> list[str]:
    return ["corpuscope.models.context", "corpuscope.audit.studies.recommended"]


def main(
    recipe: ChosenFitJob,
    corpus: Path,
    vectors: list[Path],
    choice: Path,
    series: str,
    step: str,
    fold: int,
    predictions: Path,
) -> None:
    number, trial = read_record(choice, ChoiceFindings).choice.learner, Trial(series, step, fold)
    own = next(file for file in vectors if file.stem == recipe.learners[number].encoder)
    draw = studies.load("recommended").series[series]
    outcome = run_trial(Corpus.load(corpus, own), trial, draw, recipe.classifiers[number], recipe.seed)
    write_outcome(predictions, outcome, trial, recipe.seed)
