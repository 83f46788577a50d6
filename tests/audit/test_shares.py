"""Shares from a checked sample: their intervals hold, and no other sample is taken."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import softmax
from scipy.stats import binomtest

from corpuscope.audit.prediction import sample
from corpuscope.audit.prediction.shares import corrected_shares, rows_to_halve, slopes
from corpuscope.cli import main
from corpuscope.models import novelty, word_use


def population(skill, size=4000):
    """The model leans toward the first class."""
    random = np.random.default_rng(0)
    truth = np.eye(4)[random.choice(4, size, p=[0.55, 0.3, 0.12, 0.03])]
    return truth, softmax(skill * (truth + np.array([0.3, 0, 0, 0])) + random.normal(size=truth.shape), axis=1)


@pytest.mark.parametrize(("skill", "widest"), [(0, 1), (2, 0.95), (6, 0.6)])
def test_the_intervals_cover_and_beat_the_sample_alone(skill, widest):
    (truth, probabilities), random, held, ratios = population(skill), np.random.default_rng(1), [], []
    for _ in range(600):
        rows = random.choice(len(truth), 200, replace=False)
        found = corrected_shares(
            truth[rows], probabilities[rows], probabilities, slopes(truth[rows], probabilities[rows])
        )
        alone = corrected_shares(truth[rows], probabilities[rows], probabilities, np.zeros(4))
        held.append((found.low <= truth.mean(axis=0)) & (truth.mean(axis=0) <= found.high))
        ratios.append((found.high - found.low).sum() / (alone.high - alone.low).sum())
    assert np.mean(held, axis=0).min() >= 0.925
    assert np.mean(ratios) <= widest + 0.005


def test_without_a_model_the_interval_is_wilsons():
    truth = (np.arange(200) < 30)[:, None]
    found = corrected_shares(truth, np.zeros((200, 1)), np.zeros((10**7, 1)), np.zeros(1))
    assert (found.low[0], found.high[0]) == pytest.approx(binomtest(30, 200).proportion_ci(method="wilson"), abs=1e-5)
    assert (rows_to_halve(200, 10**9), rows_to_halve(200, 200)) == (600, 0)


@pytest.fixture
def drawn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (truth, probabilities), names = population(3, 300), np.array(["A", "B", "=C", "D"])
    rows = pd.DataFrame({"document": "d", "id": range(300), "text": "t", "court": ["low", "high"] * 150})
    rows = rows.assign(predicted=names[probabilities.argmax(axis=1)], truth=names[truth.argmax(axis=1)])
    rows = sample.with_lots(rows.join(pd.DataFrame(probabilities, columns="p:" + names)), seed=0)
    rows.sort_values("predicted").to_csv("predicted.csv", index=False)
    return rows.sort_values("lot").assign(label=lambda rows: rows.truth)


def shares(*sheets, by=()):
    for number, sheet in enumerate(sheets):
        sheet.to_csv(f"checked{number}.csv", index=False)
    return main(
        [
            "shares",
            "predicted.csv",
            "--checked",
            *(f"checked{n}.csv" for n in range(len(sheets))),
            *by,
            "--out",
            "s.csv",
        ]
    )


def test_with_every_row_checked_the_shares_are_the_counts(drawn):
    assert shares(drawn[:100][::-1], drawn[100:], by=["--by", "court"]) == 0
    table = pd.read_csv("s.csv", keep_default_na=False).query("group == 'low' and label == 'A'").iloc[0]
    low = drawn[drawn.court == "low"]
    assert [table.raw, table.share, table.low] == pytest.approx(
        [(low.predicted == "A").mean(), *[(low.truth == "A").mean()] * 2], abs=1e-4
    )


def test_only_the_random_sample_is_taken(drawn, capsys):
    for sheet, reason in (
        (drawn[:50].drop(drawn.index[7]), "it skips 1 of"),
        (drawn[drawn.predicted == "B"][:30], "not those that were drawn"),
        (drawn[:50].assign(lot="x0"), "drawn from other texts"),
        (drawn[:50].assign(label="E"), "'E' is not a class"),
        (drawn[:50].assign(label=""), "no row has a label"),
    ):
        assert shares(sheet) == 1
        assert reason in capsys.readouterr().err


def test_texts_with_other_words_are_unlike():
    random, words = (
        np.random.default_rng(0),
        np.array(["".join(w) for w in np.random.default_rng(1).choice(list("abcdefgh"), (4000, 6))]),
    )
    old, same, other = (
        [" ".join(words[(random.zipf(1.5, 200) + shift) % 4000]) for _ in range(40)] for shift in (0, 0, 2000)
    )
    learned = novelty.learn(old, np.arange(40))
    found = [novelty.how_unlike(learned, [novelty.by_document(learned, new, np.arange(40))]) for new in (same, other)]
    assert not found[0]
    assert "never occur" in found[1]


def test_known_words_in_other_proportions_are_unlike_however_they_are_cut_or_batched():
    random, words = np.random.default_rng(0), np.array([a + b for a in "abcdefghij" for b in "klmnopqrst"])
    usual = 1 / np.arange(1, 101)
    old, same, other = (
        [" ".join(random.choice(words, 12, p=odds / odds.sum())) for _ in range(600)]
        for odds in (usual, usual, usual * np.tile([1, 3], 50))
    )
    learned = novelty.learn(old, np.arange(600) // 20)
    for length in (1, 5, 50):
        for texts, expected in ((same, ""), (other, "they use its words in clearly other proportions")):
            seen = [novelty.by_document(learned, part, np.arange(300) // length) for part in (texts[:300], texts[300:])]
            assert novelty.how_unlike(learned, seen) == expected


def test_the_distance_between_profiles_by_hand():
    known, new = (sparse.csr_matrix([profile] * 5) for profile in ([2.0, 0], [1.0, 1]))
    assert word_use.distance(word_use.learn(known), new) == pytest.approx((1 + 1) / 4)
    assert word_use.distance({}, new) == word_use.distance(word_use.learn(known), new[:4]) == 0
