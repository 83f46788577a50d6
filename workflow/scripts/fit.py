"""The job that runs hundreds of times. With the network it must not import pandas, scikit-learn or TensorFlow."""

import sys
from pathlib import Path

from corpuscope.audit import studies
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.fitting import run_trial, write_outcome
from corpuscope.audit.framework.trial import Trial
from corpuscope.audit.jobs import FitJob
from corpuscope.core.errors import EstimatorError, InputError


def imported_later(words: list[str]) -> list[str]:
    flags = dict(word.partition("=")[::2] for word in words)
    classifier = FitJob.read(Path(flags["--recipe"])).classifier
    own = [classifier.module, studies.load(studies.owner_of(flags["--series"])).findings.__module__]
    return own + ["corpuscope.models.trainer.compiled"] * (classifier.model == "network")


def main(
    recipe: FitJob,
    corpus: Path,
    vectors: Path,
    series: str,
    step: str,
    fold: int,
    repeat: int,
    predictions: Path,
) -> None:
    trial, draw = Trial(series, step, fold, repeat), studies.load(recipe.study).series[series]
    try:
        outcome = run_trial(Corpus.load(corpus, vectors), trial, draw, recipe.classifier, recipe.seed)
    except EstimatorError as error:
        problem, *trace = str(error).splitlines()
        print("\n".join(f"warning: {line}" for line in trace), file=sys.stderr)
        if recipe.is_main:
            raise InputError(problem) from None
        print(f"warning: {problem} It is left out of the comparison.", file=sys.stderr)
        write_outcome(predictions, None, trial, recipe.seed, problem)
    else:
        write_outcome(predictions, outcome, trial, recipe.seed)
