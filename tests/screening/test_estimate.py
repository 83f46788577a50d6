import numpy as np
import pytest
from scipy.special import expit, ndtri
from screenings import SEARCH, paper, read_on, screened

from corpuscope.screening.ranking import measures
from corpuscope.screening.stopping.estimate import estimate_left


def estimate(decisions, total, **changes):
    return estimate_left(np.array(decisions, bool), total, **{"recall": 0.95, "records_per_hour": 60} | changes)


def test_without_fading_it_recovers_a_known_curve():
    chances, random = expit(-2 - 2 * ndtri((np.arange(1000) + 0.5) / 1000)), np.random.default_rng(0)
    guesses = [estimate(random.random(500) < chances[:500], 1000, memory=1) for _ in range(30)]
    assert np.mean([guess.left for guess in guesses]) == pytest.approx(chances[500:].sum(), rel=0.2)
    assert np.mean([guess.next_hour for guess in guesses]) == pytest.approx(chances[500:560].sum(), rel=0.15)


def test_its_interval_and_its_chance_hold_on_scores_that_it_does_not_model():
    random, covered, met, read = np.random.default_rng(0), [], [], []
    for _ in range(40):
        included = random.random(800) < 0.15
        ranked = measures.in_ranked_order(included, 1.8 * included + random.logistic(0, 0.6, 800))
        for depth in range(80, 801, 80):
            guess = estimate(ranked[:depth], 800)
            covered.append(guess.left_low <= ranked[depth:].sum() <= guess.left_high)
            if guess.target_met >= 0.9:
                break
        met.append(ranked[:depth].sum() >= 0.95 * ranked.sum())
        read.append(depth / 800)
    assert 0.85 <= np.mean(covered) < 1
    assert np.mean(met) >= 0.8  # 90%, less two standard errors
    assert np.mean(read) < 0.85


def test_the_ends_of_a_list():
    done, last, unopened = estimate([1, 0], 2), estimate([1] * 30, 31), estimate([], 500)
    assert (done.left, done.left_high, done.next_records, done.target_met) == (0, 0, 0, 1)
    assert (last.left_high, last.next_records, last.next_hour) == (1, 1, pytest.approx(last.left))
    assert last.target_met == 1  # 30 of 31 is over 95%
    assert unopened.target_met < 0.9


def test_reading_before_a_restart_is_no_evidence():
    decisions = [1] * 40 + [0] * 400
    assert estimate(decisions, 600).target_met > 0.9
    restarted = estimate(decisions, 600, start=440)
    assert restarted.target_met < 0.9
    assert restarted.left == pytest.approx(estimate([], 160).left)


def test_a_round_gives_the_estimate_as_one(write):
    first = screened(write, SEARCH)
    assert "What is the next hour worth?" not in first.cards
    sheet = read_on(first.sheet, 10, 30)
    second = screened(write, SEARCH, sheets=[sheet])
    assert second.facts.stopping.estimate == estimate([1] * 10 + [0] * 30, 60, recall=0.8)
    assert second.facts.stopping.estimate.target_met > 0.9
    card = second.cards["What is the next hour worth?"]
    assert card.startswith("An estimate:")
    assert "in the next 20 records" in card
    assert "no guarantee" in card
    late = screened(write, SEARCH, [paper(number) for number in range(100, 160)], sheets=[sheet])
    assert late.facts.stopping.estimate.target_met < 0.9
    assert late.cards["What is the next hour worth?"].startswith("Too early to say.")
