"""Where the models learn nothing, the audit says so, and builds no advice on them."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.prepare import prepare
from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.audit.data.votes.table import votes_table
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.scores import Prediction, score_tables
from corpuscope.audit.framework.trial import Learner
from corpuscope.audit.stats.skill import skill_of
from corpuscope.audit.stats.trust import Tested as Predicted
from corpuscope.audit.studies.classes import analysis as classes
from corpuscope.audit.studies.classes import verdicts
from corpuscope.audit.studies.learning import analysis as learning
from corpuscope.audit.studies.learning.words import answer
from corpuscope.audit.studies.split.analysis import trust
from corpuscope.audit.studies.suspects import analysis as suspects
from corpuscope.audit.studies.suspects.alignment import shift_of
from corpuscope.core.storage import records, store


def skill(labels, predicted, groups=None):
    order = np.arange(len(labels))
    rows = pd.DataFrame({"order": order, "group": order if groups is None else groups, "text": order})
    return skill_of(rows, labels, order, predicted, labels.shape[1] if labels.ndim == 2 else labels.max() + 1)


def test_a_weak_learner_passes_and_chance_does_not():
    random, by_chance = np.random.default_rng(0), 0
    for _ in range(50):
        labels, guesses = random.choice(5, (2, 600), p=[0.5, 0.2, 0.1, 0.1, 0.1])
        predicted = np.where(random.random(600) < 0.25, labels, guesses)
        found, by_chance = skill(labels, predicted), by_chance + skill(labels, guesses).learned
        assert found.learned
        assert found.kappa == pytest.approx(cohen_kappa_score(labels, predicted))
    assert by_chance <= 1


def test_the_commonest_class_is_no_skill_and_a_rare_one_is():
    labels = (np.arange(1000) % 100 == 0).astype(int)
    assert (skill(labels, 0 * labels).learned, skill(labels, labels).learned) == (False, True)
    sets = np.random.default_rng(0).random((300, 4)) < 0.2
    assert (skill(sets, np.ones_like(sets)).learned, skill(sets, sets).learned) == (False, True)


def test_luck_with_a_few_whole_documents_is_no_skill():
    groups = np.arange(1000) // 100
    assert not skill(groups % 2, np.where(groups < 7, groups % 2, 1 - groups % 2), groups).learned


@pytest.mark.parametrize("shift", [-2, 0, 1])
def test_labels_that_slipped_are_caught_though_they_come_in_runs(shift):
    right, order = np.repeat(np.random.default_rng(0).integers(4, size=200), 4), np.arange(800)
    rows = pd.DataFrame({"text": texts_about(right), "label": np.roll(right, shift), "order": order})
    assert shift_of(rows.assign(group=order // 20)) == shift


def evidence_of(tmp_path, texts, labels):
    rows = [
        Example(str(n), "", text, str(label), order=n)
        for n, (text, label) in enumerate(zip(texts, labels, strict=True))
    ]
    dataset = Dataset(rows, sorted({row.label for row in rows}))
    table, about = prepare("data", dataset, {}, DatasetEntry(), folds=2, seed=0)
    files = {name: tmp_path / f"{name}.parquet" for name in ("corpus", "vectors", "votes", "disagreements")}
    store.write_frame(files["corpus"], table, records.dump(about))
    store.write_vectors(files["vectors"], np.ones((len(rows), 1)), {})
    store.write_frame(files["votes"], votes_table(dataset, {}))
    columns = ["id", "document", "text", "votes", "label", "adjudicated"]
    store.write_frame(files["disagreements"], pd.DataFrame(columns=columns, dtype="str"))
    return Evidence(
        corpus_file=files["corpus"],
        vectors_files=[files["vectors"]],
        votes_files=[files["votes"]],
        table_files=[files["disagreements"]],
    )


def texts_about(topics):
    random = np.random.default_rng(1)
    words = ["".join(letters) for letters in random.choice(list("abcdefghij"), (300, 6))]
    return [" ".join([words[topic], *random.choice(words[50:], 5)]) for topic in topics]


TOPICS = np.random.default_rng(0).integers(3, size=200)


@pytest.mark.parametrize(
    ("texts", "labels", "cause"),
    [
        (texts_about(TOPICS), np.roll(TOPICS, 1), "1 row further down"),
        (texts_about(TOPICS), TOPICS[::-1], "no longer line up"),
        (["The same text."] * 190 + texts_about(range(10)), TOPICS, "190 of 200 rows hold one text"),
        (texts_about(range(40)), np.arange(40) // 2, "a typical class has 2"),
    ],
)
def test_no_label_is_doubted_and_the_cause_is_named(tmp_path, texts, labels, cause):
    evidence = evidence_of(tmp_path, texts, labels)
    search = suspects.analyse(evidence)
    assert (search.findings.labels_judged, search.findings.suspects.disputed) == (False, 0)
    assert search.tables["suspects"].score.max() < 0.5
    records.write_record(tmp_path / "suspects.json", search.findings)
    found = learning.analyse(replace(evidence, findings_files=[tmp_path / "suspects.json"])).findings.learning
    assert (found.verdict, cause in found.cause) == ("nothing", True)
    assert answer(found).headline.startswith("Cannot tell")

    records.write_record(tmp_path / "learning.json", learning.LearningFindings(found))
    fits = [flawless(evidence)]  # however good the scores look
    store.write_frame(tmp_path / "scores", score_tables(fits, evidence.truth, evidence.about)[1])
    later = replace(
        evidence, fits=fits, findings_files=list(tmp_path.glob("*.json")), table_files=[tmp_path / "scores"]
    )
    assert {row.verdict for row in classes.analyse(later).findings.classes} == {verdicts.UNKNOWN}


def flawless(evidence):
    return Prediction("split", 0, 0, 0, 0, 0, np.arange(len(evidence.truth)), evidence.truth)


def test_a_score_that_never_varies_still_has_an_interval():
    rows = np.arange(100)
    for predicted, expected in ((rows % 2, (0.9638, 1)), (1 - rows % 2, (0, 0.0362))):  # Clopper and Pearson's
        found = trust(Predicted(rows, rows // 50, predicted[None]), rows % 2, rows % 2, rows, 2)
        assert (found.low, found.high) == pytest.approx(expected, abs=1e-4)


def test_only_a_better_model_learns(tmp_path):
    evidence = evidence_of(tmp_path, texts_about(TOPICS), TOPICS)
    rows = np.arange(200)
    fits = [
        Prediction("split", 0, 0, 0, 0, 0, rows, predicted, model)
        for model, predicted in {"": 0 * rows, "words": evidence.truth}.items()
    ]
    learners = [Learner(name, name, "") for name in ("network", "words")]
    found = learning.analyse(replace(evidence, fits=fits, learners=learners)).findings.learning
    assert (found.verdict, found.learned_by) == ("only another model", ["words"])
    assert "--model words" in answer(found).detail


def test_the_rows_of_a_misspelt_class_lead_the_suspects(tmp_path):
    labels = np.array(["Facts", "Rule", "Order"], dtype=object)[TOPICS]
    labels[np.flatnonzero(TOPICS == 0)[:2]], labels[np.flatnonzero(TOPICS == 1)[0]] = "Fcats", "Order"
    result = suspects.analyse(evidence_of(tmp_path, texts_about(TOPICS), labels))
    leading = result.tables["suspects"][["label", "suggested"]].head(3).values.tolist()
    assert leading == [["Fcats", "Facts"], ["Fcats", "Facts"], ["Order", "Rule"]]
    assert (result.findings.misspelt, result.findings.unlearned) == ({"Fcats": "Facts"}, [])
