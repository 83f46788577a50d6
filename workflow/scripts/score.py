from pathlib import Path

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.votes.ties import truth_of
from corpuscope.audit.framework.scores import read_predictions, score_tables
from corpuscope.audit.jobs import ScoreJob
from corpuscope.core.storage import store


def main(recipe: ScoreJob, corpus: Path, fits: list[Path], overall: Path, scores: Path) -> None:
    about = CorpusFacts(**store.read_table(corpus, [])[1])
    rows = store.read_table(corpus, ["label", "tied", "votes"] if about.ties else ["label"])[0].to_pandas()
    predictions = read_predictions(recipe.trials, fits)
    by_fit, by_class = score_tables(predictions, truth_of(rows, about), about)
    store.write_result(overall, by_fit)
    store.write_result(scores, about.by_class("scores", by_class))
