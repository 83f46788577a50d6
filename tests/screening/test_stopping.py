"""The stop verdict holds however often it is asked, and a cut-off needs a history that can bear it."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from screenings import SEARCH, read_on, screened

from corpuscope.screening.chapter.answers import screening_answers
from corpuscope.screening.chapter.reading.stopping import stop_methods
from corpuscope.screening.ledger.ledger import Ledger
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.ranking.rank import Screen
from corpuscope.screening.round import next_round
from corpuscope.screening.stopping import hypergeometric


def last_looks(ranked, percent):
    """Before each inclusion that is needed for the target. p is at its lowest there."""
    places = np.flatnonzero(ranked)
    return [ranked[:place] for found, place in enumerate(places) if 100 * found < percent * len(places)]


def test_asked_after_every_decision_it_keeps_its_confidence_where_the_plain_p_does_not():
    random, short, plain = np.random.default_rng(0), [], []
    for _ in range(400):
        looks = last_looks(random.permutation(400) < 20, 80)[-5:]
        short.append(any(hypergeometric.may_stop(read, 400, 0.8, 0.9) for read in looks))
        plain.append(any(hypergeometric.p_value(read, 400, 0.8) < 0.1 for read in looks))
    assert 0.02 < np.mean(short) < 0.1 < np.mean(plain)


def test_over_every_order_of_a_short_list_the_risk_is_within_the_confidence():
    orders = [np.isin(np.arange(14), places) for places in combinations(range(14), 3)]
    short = [any(hypergeometric.may_stop(read, 14, 0.95, 0.7) for read in last_looks(order, 95)) for order in orders]
    assert 0 < np.mean(short) <= 0.3


def test_the_verdict_is_that_of_p_against_the_threshold():
    random, verdicts = np.random.default_rng(0), []
    for _ in range(200):
        read = random.random(150) < np.linspace(0.6, -0.3, 150)
        total, start = 150 + random.integers(60), random.choice([0, 100, 150])
        verdicts.append(hypergeometric.may_stop(read, total, 0.9, 0.95, start))
        assert verdicts[-1] == (hypergeometric.p_value(read, total, 0.9, start) < 0.1 / (read.sum() // 9 + 4))
    assert 0.2 < np.mean(verdicts) < 0.8


def test_the_misses_are_counted_without_rounding():
    for percent in range(1, 100):
        for found in range(120):
            missed = hypergeometric.fewest_missed(found, percent / 100)
            assert percent * (found + missed - 1) <= 100 * found < percent * (found + missed)


def test_a_p_under_five_percent_is_not_enough_and_the_report_says_what_is(write):
    sheet = screened(write, SEARCH).sheet
    early, late = (screened(write, SEARCH, sheets=[read_on(sheet, 8, n)]) for n in (34, 42))
    assert early.facts.stopping.threshold == pytest.approx(0.1 / 6)  # 3 misses would put 8 found below 80%
    assert 0.1 / 6 < early.facts.stopping.p < 0.05
    assert early.cards["May I stop?"].startswith("Not yet.")
    assert "p = 0.0369; stopping needs less than 0.0167" in early.cards["May I stop?"]
    assert late.cards["May I stop?"].startswith("Yes.")
    assert "This assumes that the ranking" in late.cards["May I stop?"]
    assert "after every decision, we required p < 0.0167" in " ".join(stop_methods(late.facts, late.facts.stopping))


@pytest.mark.parametrize("cutoff", ["cautious", "expected"])
@pytest.mark.parametrize(
    ("inclusions", "others"), [(4, "history"), (58, "history"), (80, "background"), (59, "history")]
)
def test_only_a_history_that_gives_a_bound_sets_records_aside(inclusions, others, cutoff):
    rows = [("history", True)] * inclusions + [(others, False)] * 80 + [("candidate", n < 5) for n in range(50)]
    records = pd.DataFrame(rows, columns=["role", "included"])
    records = records.assign(
        id=records.index.astype(str),
        title=records.included.map({True: "consent in trials", False: "weather at sea"}),
        **dict.fromkeys(["abstract", "year", "duplicate_of", "file"], ""),
        status="kept",
    )
    screen = Screen.of(records)
    validation = screen.validate(screen.ranker("logistic", 80), 0)
    settings = {"ranker": "logistic", "positive_weight": 80, "recall": 0.95, "confidence": 0.95, "cutoff": cutoff}
    result = next_round(records, None, Ledger("", Team.of([], None)), validation, **settings)
    sheets, background = {"ranked": "r.xlsx", "merges": "m.xlsx"}, others == "background"
    answers = screening_answers(result.findings, sheets=sheets, background=background, records_per_hour=60)
    said = " ".join(f"{answer.headline} {answer.detail}" for answer in answers)
    bound = inclusions == 59
    assert (not result.ranking.screen.all()) == bool(result.findings.counts.set_aside) == bound
    assert ("save" in said) == ("forecast" in said) == bound
    assert result.ranking.probability.isna().all() == background
    assert result.ranking.id[:5].tolist() == records.id[-50:-45].tolist()
