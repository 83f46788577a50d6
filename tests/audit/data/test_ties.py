"""A text on which the annotators tied is tested against each of its votes."""

import numpy as np
import pytest
from journals import read_declared
from sklearn.metrics import confusion_matrix, f1_score
from support import as_csv

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.cautions import class_counts
from corpuscope.audit.data.prepare import prepare
from corpuscope.audit.data.read.own_model import read_own_predictions
from corpuscope.audit.data.votes import ties
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.scores import Prediction, score_tables
from corpuscope.audit.framework.trial import Learner, Trial
from corpuscope.audit.stats import metrics
from corpuscope.audit.studies import leakage, size
from corpuscope.audit.studies.compare import analysis as comparison
from corpuscope.audit.studies.split import analysis as split
from corpuscope.audit.studies.split.trials import by_documents
from corpuscope.core.storage import records, store

SINGLE = [("A", "A", "A", "B"), ("B", "B", "B", "B"), ("A", "A", "B", "B"), ("A", "B", "C", "D"), ("C", "C", "B", "B")]
SEVERAL = [("A",) * 4, ("A;B", "A;B", "A;B", "B"), ("A", "A", "A;B", "A;B"), ("none", "C", "A;C", "B"), ("B",) * 4]


def evidence_of(write, tmp_path, ballots, **keys):
    lines = [{"id": n, "text": f"Text {n}"} | dict(zip("wxyz", ballots[n % 5], strict=True)) for n in range(100)]
    votes = [{"id": r["id"], "text": r["text"], "annotator": who, "label": r[who]} for r in lines for who in "wxyz"]
    entry = DatasetEntry(files=[write("votes.csv", as_csv(votes))], **keys)
    rows, about = prepare("data", read_declared(entry)[0], {}, entry, folds=2, seed=0)
    store.write_frame(tmp_path / "corpus", rows, records.dump(about))
    store.write_vectors(tmp_path / "vectors", np.ones((len(rows), 1)), {})
    random, shape = np.random.default_rng(0), (len(rows), len(about.classes))
    predicted = random.random(shape) < 0.5 if about.multi_label else random.random(shape).argmax(axis=1)
    tests = [np.flatnonzero(rows.fold == fold) for fold in (0, 1)]
    fits = [Prediction("split", 0, fold, 0, 0, 0, test, predicted[test]) for fold, test in enumerate(tests)]
    files = {"corpus_file": tmp_path / "corpus", "vectors_files": [tmp_path / "vectors"]}
    return Evidence(fits=fits, learners=[Learner("words", "words", "")], **files)


def against_the_file(evidence, fit, ballots):
    """Labels, predictions and weights, straight from the votes."""
    classes, pairs = evidence.about.classes, []
    for id, predicted in zip(evidence.rows.id[fit.rows], fit.predicted, strict=True):
        votes = ballots[int(id) % 5]
        votes = votes[:1] * 4 if votes.count(votes[0]) > 2 else votes
        for vote in votes:
            pairs.append(
                ([c in vote for c in classes] if evidence.about.multi_label else classes.index(vote), predicted)
            )
    return *map(np.array, zip(*pairs, strict=True)), np.full(len(pairs), 0.25)


@pytest.mark.parametrize(("ballots", "keys"), [(SINGLE, {}), (SEVERAL, {"multi_label": True})])
def test_scores_equal_those_against_each_vote(write, tmp_path, ballots, keys):
    evidence = evidence_of(write, tmp_path, ballots, **keys)
    pairs = [against_the_file(evidence, fit, ballots) for fit in evidence.fits]
    expected = [f1_score(truth, said, sample_weight=weights, average="weighted") for truth, said, weights in pairs]
    overall, _ = score_tables(evidence.fits, evidence.truth, evidence.about)
    assert overall.weighted_f1.tolist() == pytest.approx(expected)
    assert ("micro_f1" in overall) == bool(keys)
    assert split.analyse(evidence).findings.trust.f1 == pytest.approx(np.mean(expected))

    fit, (truth, said, weights) = evidence.fits[0], pairs[0]
    matrix = metrics.confusions(truth, said, 3) / 4 if keys else confusion_matrix(truth, said, sample_weight=weights)
    np.testing.assert_allclose(comparison.confusions(evidence, fit.rows, fit.predicted), matrix)
    tested = split.Tested.by(evidence.fits)
    entrant = comparison.Entrant("words", tested, np.zeros((100, len(evidence.about.classes))))
    by_text = comparison.prediction_table([entrant], evidence).groupby("id")
    assert by_text.weight.sum().tolist() == pytest.approx([1] * 100)
    assert (by_text.fold.nunique() == 1).all()


def test_no_model_learns_from_a_tie_and_no_class_counts_it(write, tmp_path):
    evidence = evidence_of(write, tmp_path, SINGLE)
    tied = ties.is_tied(evidence.rows)
    assert (tied.sum(), len(evidence.labelled.rows), len(evidence.labelled.corpus.vectors)) == (60, 40, 40)
    assert class_counts(evidence.rows, evidence.about).rows.tolist() == [20, 20, 0, 0]
    for draw in (by_documents, size.by_documents, leakage.by_sentences):
        drawn = draw(evidence.corpus, Trial("", "3of3", 0), 0)
        assert len(drawn.train)
        assert (tied[drawn.train].any(), tied[drawn.test].any()) == (False, True)


def test_own_predictions_need_not_cover_the_ties(write, tmp_path):
    evidence = evidence_of(write, tmp_path, SINGLE)
    file = write("own.csv", as_csv([{"id": id, "predicted": "A"} for id in evidence.labelled.rows.id]))
    known = read_own_predictions([file], [], evidence.rows, evidence.about)["yours"].known
    assert known.tolist() == (~ties.is_tied(evidence.rows)).tolist()
