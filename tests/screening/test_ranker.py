import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from screenings import PAST
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize
from support import as_csv, example_rows

from corpuscope import InputError
from corpuscope.core.output.outputs import SHEETS
from corpuscope.models.parts.terms import Terms
from corpuscope.screening.chapter.answers import screening_answers
from corpuscope.screening.config import CollectionEntry
from corpuscope.screening.duplicates.possible_duplicates import possible_duplicates
from corpuscope.screening.duplicates.removal import remove_duplicates
from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.ranking.rank import Screen, rank_candidates
from corpuscope.screening.ranking.rankers import RANKERS, neighbours
from corpuscope.screening.ranking.rankers.base import Texts
from corpuscope.screening.ranking.rankers.ensemble import Ensemble
from corpuscope.screening.ranking.rankers.settled import read_settled, write_settled
from corpuscope.screening.ranking.rankers.views import Logistic, View, balanced
from corpuscope.screening.records.collection import read_collection, records_table
from corpuscope.screening.round import next_round
from corpuscope.screening.sheets.export import full_list, ranked_files

ROWS = example_rows("synthetic_trials.csv")[:200]
INCLUDED = np.array([row["included"] == "1" for row in ROWS])
KNOWN = [row for row in ROWS if row["included"] == "1"][:5]


def test_a_view_s_model_agrees_with_scikit_learn(monkeypatch):
    monkeypatch.setattr("corpuscope.screening.ranking.rankers.logistic.TOLERANCE", 1e-4)
    texts = [row["abstract"] for row in ROWS]
    words = Terms(texts).words
    words.data, included = 1 + np.log(words.data), INCLUDED[:150]
    model = Logistic(View(words, words), np.arange(150), included, 2 * balanced(included, np.ones(150)), by_odds=False)
    tfidf = TfidfVectorizer(token_pattern=r"\w+", min_df=2, sublinear_tf=True).fit(texts[:150])
    reference = LogisticRegression(C=2, class_weight="balanced", solver="liblinear", tol=1e-8)
    reference.fit(tfidf.transform(texts[:150]), included)
    np.testing.assert_allclose(
        model(np.arange(150, 200), False), reference.decision_function(tfidf.transform(texts[150:])), atol=0.002
    )


@pytest.mark.parametrize(("many", "parts"), [(0, 32), (1000, 256)])
def test_neighbours_agree_with_scikit_learn_in_any_size_of_block(monkeypatch, many, parts):
    monkeypatch.setattr(neighbours, "PARTS", parts)
    monkeypatch.setattr(neighbours, "MANY_RECORDS", many)
    monkeypatch.setattr(neighbours, "BLOCK_ROWS", 7)
    points = normalize(np.random.default_rng(0).random((100, 8)))
    found = next(neighbours.nearest([sparse.csr_matrix(points)], sparse.csr_matrix(points))).toarray()
    expected = kneighbors_graph(points, neighbours.NEIGHBOURS, metric="cosine").toarray() * (points @ points.T)
    np.testing.assert_allclose(found, expected)


def test_scores_are_drawn_together_by_hand():
    scores, cosines = np.array([4.0, 0, 1]), sparse.csr_matrix([[0, 0.5, 0], [0.5, 0, 0.25], [0, 0, 0]])
    first = 2 * 0.25 / (0.25 + neighbours.HALF_PULL)
    second = 2 * 0.3125 / (0.3125 + neighbours.HALF_PULL)
    expected = [4 / (1 + first), second * (0.25 * 4 + 0.0625) / 0.3125 / (1 + second), 1]
    assert neighbours.drawn_together(scores, scores, cosines, 2).tolist() == pytest.approx(expected)


def test_a_score_does_not_depend_on_the_order_of_the_rows():
    texts = Texts([row["title"] for row in ROWS], [row["abstract"] for row in ROWS])
    score, rows = Ensemble(texts, with_encoder=False).fit(np.arange(100), INCLUDED[:100]), np.arange(100, 200)
    np.testing.assert_allclose(score(rows[::-1])[::-1], score(rows))


@pytest.mark.parametrize("titles", [["a", "b", "c"], ["?", "!", "-"], ["same words"] * 3])
def test_records_with_nothing_to_learn_from_get_finite_scores(titles):
    score = Ensemble(Texts(titles, [""] * 3), with_encoder=False).fit(np.arange(2), np.array([True, False]))
    assert np.isfinite(score(np.array([2]))).all()


def collected(write, **files):
    paths = {role: [write(f"{role}.csv", as_csv(rows))] for role, rows in files.items()}
    collection = read_collection(CollectionEntry(**paths))
    remove_duplicates(collection, "stop")
    return collection, records_table(collection.entries, collection.apart)


@pytest.mark.parametrize("name", RANKERS)
def test_a_new_review_ranks_from_known_papers_and_learns_from_decisions(write, name):
    topic = " among keepers of zebrafish in the public aquaria of northern coastal towns"
    rows = [row | {"title": row["title"] + topic * int(row["included"])} for row in ROWS]
    _, records = collected(write, included=[rows[row] for row in np.flatnonzero(INCLUDED)[:5]], candidates=rows)
    screen = Screen.of(records, np.random.default_rng(0).normal(0, 0.05, (len(records), 4)))
    truth, ranker = screen.records.id.map({row["id"]: row["included"] == "1" for row in ROWS}), screen.ranker(name, 80)
    first = rank_candidates(screen, ranker, screen.validate(ranker, 0), {})
    assert truth[first.row[:40]].mean() > 2 * truth[first.row].mean()
    second = rank_candidates(screen, ranker, None, truth[first.row[:40]].to_dict())
    assert second.row[:40].tolist() == first.row[:40].tolist()
    assert second.row[40:].tolist() != first.row[40:].tolist()
    assert len(rank_candidates(screen, ranker, None, truth[first.row].to_dict())) == len(first)


@pytest.mark.parametrize("more", [{}, {"background": ROWS}], ids=["alone", "with the search as background"])
def test_a_new_review_claims_nothing_that_it_cannot_know(write, more):
    collection, records = collected(write, included=KNOWN, candidates=ROWS, **more)
    ledger = Ledger("")
    settings = {"ranker": "ensemble", "positive_weight": 80, "recall": 0.95, "confidence": 0.95}
    screen = Screen.of(records)
    result = next_round(
        records, None, ledger, screen.validate(screen.ranker("ensemble", 80), 0), cutoff="expected", **settings
    )
    facts = result.findings
    assert (facts.new_review, facts.counts.set_aside, facts.history.wss_95) == (True, 0, None)
    assert pd.isna(result.ranking.probability).all()
    cards = screening_answers(facts, sheets=SHEETS, background=bool(more), records_per_hour=60)
    assert [card.headline for card in cards[:2]] == [
        "Read from rank 1 of ranked.xlsx.",
        "There is none: no record is set aside.",
    ]
    files = ranked_files(full_list(result.ranking, records, possible_duplicates(collection)), ledger, "")
    assert b"corpuscope: rank 1; to read" in files["ranked.ris"]


def test_a_history_without_an_inclusion_is_refused(write):
    with pytest.raises(InputError, match=r"history.csv: the history has 0 included .* with --included"):
        collected(write, history=[row for row in PAST if row["included"] == "0"], candidates=ROWS[100:])


def test_a_long_history_is_learned_once_and_decisions_add_to_it(tmp_path):
    texts = Texts([row["title"] for row in ROWS], [row["abstract"] for row in ROWS])
    ranker, past, new = Ensemble(texts, with_encoder=False), np.arange(100), np.arange(100, 200)
    write_settled(tmp_path / "settled.parquet", ranker.settled(past, INCLUDED[past], new))
    settled = read_settled(tmp_path / "settled.parquet")
    for titles_only in (False, True):
        ours, whole = (own.fit(past, INCLUDED[past])(new, titles_only=titles_only) for own in (settled, ranker))
        np.testing.assert_allclose(ours, whole, atol=1e-4)
    before, after, whole = (
        own.fit(np.arange(n), INCLUDED[:n])(new[40:]) for own, n in ((settled, 100), (settled, 140), (ranker, 140))
    )
    assert np.corrcoef(after, whole)[0, 1] > max(0.98, np.corrcoef(before, whole)[0, 1])
