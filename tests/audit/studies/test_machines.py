"""Machines as annotators, scales, and the floor and ceiling of a score."""

import krippendorff
import numpy as np
import pandas as pd
import pytest
from support import SHARED, as_csv, needs_data

from corpuscope import read_dataset
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.studies.agreement.alpha import Votes
from corpuscope.audit.studies.baselines.analysis import against_the_others
from corpuscope.audit.studies.machines.alternative import alternative_test, closeness, share_agreeing

MACHINES = ["gemini_flash", "gemini_pro", "gpt-4o", "llama-31", "gpt-4o-mini", "mistral-v03"]


@needs_data
@pytest.mark.parametrize(
    ("name", "score", "rates", "advantages"),
    [
        ("aspects", share_agreeing, [0.7, 0.9, 0.9, 0.6, 0.5, 0.1], [0.91, 0.94, 0.93, 0.89, 0.9, 0.81]),
        ("stars", closeness("12345"), [0.6, 0.8, 0.9, 0.6, 0.9, 0.5], [0.82, 0.87, 0.9, 0.85, 0.89, 0.83]),
    ],
)
def test_the_published_figures(name, score, rates, advantages):
    votes = pd.read_csv(SHARED / f"labelled/cebab_{name}_votes.csv", dtype=str)
    texts = [dict(zip(own.annotator, own.label, strict=True)) for _, own in votes.groupby("id")]
    people = [{who: vote for who, vote in text.items() if who not in MACHINES} for text in texts]
    found = [
        alternative_test([(t[m], p) for t, p in zip(texts, people, strict=True) if m in t], score, 0.1)
        for m in MACHINES
    ]
    assert [verdict.winning_rate for verdict in found] == pytest.approx(rates)
    assert [verdict.advantage for verdict in found] == pytest.approx(advantages, abs=0.01)


def test_a_machine_like_the_people_passes_and_a_guessing_one_does_not():
    random = np.random.default_rng(0)
    truth = random.integers(3, size=300)
    votes = np.where(random.random((5, 300)) < 0.8, truth, random.integers(3, size=(5, 300))).astype(str)
    people = [dict(zip("abcd", own, strict=True)) for own in votes[:4].T]
    rates = [
        alternative_test(zip(said, people, strict=True), share_agreeing, 0.2).winning_rate
        for said in (votes[4], votes[4][::-1])
    ]
    assert rates == [1, 0]


def test_machines_cast_no_vote(write):
    rows = [
        {"id": 1, "text": "One.", "annotator": who, "label": "A" if who == "ana" else "B"}
        for who in ("ana", "m1", "m2")
    ]
    file = write("votes.csv", as_csv(rows))
    assert [read_dataset(file, machines=names).label[0] for names in ([], ["m1", "m2"])] == ["B", "A"]


def test_ordinal_alpha_agrees_with_the_krippendorff_package():
    random, scale = np.random.default_rng(0), ["none", "low", "high", "certain"]
    grid = (random.integers(4, size=80) + random.integers(-1, 2, (3, 80))).clip(0, 3).astype(float)
    grid[random.random(grid.shape) < 0.2] = np.nan
    cast = [
        (text, "", str(who), (scale[int(grid[who, text])],))
        for text in range(80)
        for who in range(3)
        if grid[who, text] >= 0 and (grid[:, text] >= 0).sum() > 1
    ]
    assert Votes.of(cast).ordinal_alpha(scale).value == pytest.approx(
        krippendorff.alpha(grid, level_of_measurement="ordinal")
    )


def test_the_ceiling_and_the_distance_by_hand():
    pairs = ["AA"] * 8 + ["BB"] * 8 + ["AB"] * 4  # each class: 16 hits among 20 votes
    votes = pd.DataFrame(
        [(order, [vote]) for order, pair in enumerate(pairs) for vote in pair], columns=["order", "labels"]
    )
    assert against_the_others(votes, CorpusFacts(["A", "B"], 0, "")) == pytest.approx(0.8)
    about = CorpusFacts(["high", "low", "mid"], 0, "", scale=["low", "mid", "high"])
    assert about.distance(np.array([0, 0, 2]), np.array([1, 0, 1])) == 1
