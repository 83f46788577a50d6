"""The job that runs hundreds of times. With the network it must not import pandas, scikit-learn or TensorFlow."""

from pathlib import Path

from corpuscope import models
from corpuscope.audit import studies
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.framework.fitting import run_trial, write_outcome
from corpuscope.audit.framework.trial import Trial
from corpuscope.core.job import Recipe


def imported_later(words: list[str]) -> list[str]:
    flags = dict(word.partition("=")[::2] for word in words)
    own = [
        f"{models.__name__}.{flags['--model']}",
        studies.load(studies.owner_of(flags["--series"])).findings.__module__,
    ]
    return own + (["corpuscope.models.trainer.compiled"] if flags["--model"] == "network" else [])


def main(
    recipe: Recipe,
    corpus: Path,
    vectors: Path,
    model: str,
    series: str,
    step: str,
    fold: int,
    repeat: int,
    predictions: Path,
) -> None:
    trial, draw = Trial(series, step, fold, repeat), studies.load(recipe.details["study"]).series[series]
    outcome = run_trial(Corpus.load(corpus, vectors), trial, draw, models.load(model), recipe.config)
    write_outcome(predictions, outcome, trial, recipe.config.seed)
