"""The studies that set predictions side by side, on a corpus small enough to work out by hand."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.scores import Prediction
from corpuscope.audit.framework.trial import Learner
from corpuscope.audit.stats.trust import Tested as Predicted
from corpuscope.audit.studies.compare import analysis as comparison
from corpuscope.audit.studies.sources import analysis as sources
from corpuscope.audit.studies.sources.words import answer
from corpuscope.audit.studies.split import analysis as split
from corpuscope.audit.studies.suspects import doubts
from corpuscope.core.storage import records, store
from corpuscope.models.classifier import Classifier

ROWS = np.arange(400)
LABELS, FOLDS = ROWS % 2, ROWS // 10 % 2
WORSE = np.where(ROWS % 10 == 0, 1, LABELS)  # a fifth of class A is missed


@pytest.fixture
def evidence(tmp_path):
    """The main model is always right. The two courts use the same words for opposite classes."""
    court = ROWS // 200
    rows = pd.DataFrame({"id": ROWS.astype(str), "label": LABELS, "original": LABELS, "fold": FOLDS, "position": 0})
    rows = rows.assign(group=ROWS // 10, document=(ROWS // 10).astype(str), source=np.array(["low", "high"])[court])
    rows = rows.assign(text=np.array(["granted", "denied"])[LABELS ^ court], earlier=np.array(["A", "B"])[WORSE])
    store.write_frame(tmp_path / "corpus", rows, records.dump(CorpusFacts(["A", "B"], 40, "", fold_names=["0", "1"])))
    store.write_vectors(tmp_path / "vectors", np.ones((400, 1)), {})
    fits = [Prediction("split", 0, fold, 0, 0, 0, ROWS[fold == FOLDS], LABELS[fold == FOLDS]) for fold in (0, 1)]
    files = {"corpus_file": tmp_path / "corpus", "vectors_files": [tmp_path / "vectors"]}
    return Evidence(
        fits=fits, learners=[Learner("words", "words", "")], classifiers=[Classifier(model="words")], **files
    )


def by_fold(predicted, average):
    return np.mean(
        [f1_score(LABELS[fold == FOLDS], predicted[fold == FOLDS], average=average) for fold in (0, 1)], axis=0
    )


def test_differences_are_from_the_main_model(evidence):
    main = Predicted.by(evidence.fits)
    models = [comparison.Entrant("main", main, None), comparison.Entrant("other", main.with_predictions(WORSE), None)]
    overall, classes = comparison.comparison_table(models, evidence), comparison.class_comparison(models, evidence)
    assert overall.difference.tolist() == pytest.approx([0, by_fold(WORSE, "weighted") - 1])
    assert classes.difference.tolist() == pytest.approx([0, 0, *(by_fold(WORSE, None) - 1)])
    assert (classes.difference_high[2:] < 0).all()


def test_the_change_since_an_earlier_run(evidence):
    change, before = split.analyse(evidence).findings.change, by_fold(WORSE, "weighted")
    assert (change.rows, change.before, change.gain.value) == pytest.approx((400, before, 1 - before))


def test_each_source_teaches_its_own_rule(evidence):
    guessing = replace(evidence, fits=[fit._replace(predicted=WORSE[fit.rows]) for fit in evidence.fits])
    result = sources.analyse(guessing)
    cells = result.tables["sources"].set_index(["train", "test"]).weighted_f1
    assert cells[["low", "high"]].to_dict() == {
        ("low", "high"): 0,
        ("low", "low"): 1,
        ("high", "high"): 1,
        ("high", "low"): 0,
    }
    assert answer(result.findings.sources).headline == "It hurts high and low."


def test_a_multi_label_row_is_as_suspect_as_its_most_doubtful_label():
    about = CorpusFacts(["x", "y"], 0, "", sets={"none": [], "x": [0]})
    rows = pd.DataFrame({"id": ["fine", "spurious", "missed"], "document": "", "text": "", "label": [1, 1, 0]})
    ranked = doubts.rank_suspects(rows, np.array([[0.9, 0.2], [0.3, 0.0], [0.0, 0.95]]), about)
    assert ranked[["id", "suggested"]].values.tolist() == [["missed", "y"], ["spurious", "none"], ["fine", "x"]]
    assert ranked.score.tolist() == pytest.approx([0.95, 0.7, 0.2])
