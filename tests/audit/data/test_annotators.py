"""Several people's labels: lining them up, their agreement, the vote and its adjudication."""

import krippendorff
import numpy as np
import pandas as pd
import pytest
from journals import read_declared
from sklearn.metrics import cohen_kappa_score, f1_score
from support import as_csv

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.own_rows import corrected_rows
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices, Vote
from corpuscope.audit.data.votes import table as votes
from corpuscope.audit.data.votes.dawid_skene import weighted_winners
from corpuscope.audit.data.votes.voting import winners
from corpuscope.audit.studies.agreement.alpha import Votes
from corpuscope.audit.studies.suspects import doubts
from corpuscope.audit.studies.suspects.analysis import reviewed

FIRST = "document,text,label\nd,Open,A\nd,Yes.,A\nd,Middle,B\nd,Yes.,B\nd,End,C\n"


def simulated(random, texts=300, skills=(0.9, 0.8, 0.7), absent=0.2):
    """(annotators, texts) classes, with NaN for no vote, and the truth."""
    truth, right = random.integers(3, size=texts), random.random((len(skills), texts)) < np.array(skills)[:, None]
    chosen = np.where(right, truth, (truth + random.integers(1, 3, right.shape)) % 3).astype(float)
    return np.where(random.random(right.shape) < absent, np.nan, chosen), truth


def cast(grid):
    return Votes.of(
        (t, f"d{t // 10}", str(a), [f"{grid[a, t]:.0f}"]) for a, t in zip(*np.nonzero(grid == grid), strict=True)
    )


def test_alpha_and_kappa_agree_with_published_libraries():
    grid, _ = simulated(np.random.default_rng(0))
    alpha = cast(grid).alpha()
    assert alpha[""].value == pytest.approx(krippendorff.alpha(grid, level_of_measurement="nominal"))
    for label in range(3):
        yes_no = np.where(np.isnan(grid), np.nan, grid == label)
        assert alpha[str(label)].value == pytest.approx(krippendorff.alpha(yes_no, level_of_measurement="nominal"))
    pairs = cast(grid).kappas()
    assert len(pairs) == 3
    for first, second, texts, kappa in pairs:
        both = pd.DataFrame(grid[[int(first), int(second)]].T).dropna()
        assert (texts, kappa) == pytest.approx((len(both), cohen_kappa_score(both[0], both[1])))


def test_one_annotator_scores_against_another_as_scikit_learn_says():
    grid, _ = simulated(np.random.default_rng(0), skills=(0.9, 0.7), absent=0)
    assert cast(grid).f1_against_each_other() == pytest.approx(
        f1_score(grid.ravel(), grid[::-1].ravel(), average="weighted")
    )


def test_the_interval_for_alpha_holds():
    random, truth = np.random.default_rng(0), 1 - (1 - 0.8**2 - 0.2**2 / 2) / (2 / 3)
    found = [cast(simulated(random, 200, (0.8, 0.8), 0)[0]).alpha()[""] for _ in range(200)]
    assert 0.91 <= np.mean([one.low <= truth <= one.high for one in found]) <= 0.985


def test_the_weighted_vote_finds_the_reliable_annotators():
    grid, truth = simulated(np.random.default_rng(0), 1000, (0.95, 0.9, 0.45, 0.45, 0.4))
    ballots = [[Vote(str(a), (f"{vote:.0f}",)) for a, vote in enumerate(column) if vote == vote] for column in grid.T]
    majority, weighted = (
        np.mean(
            [found == (str(label),) for found, label in zip(winners(ballots, Choices(vote=vote)), truth, strict=True)]
        )
        for vote in ("majority", "weighted")
    )
    assert weighted > majority + 0.1
    both_ways = [[Vote("a", ("x",)), Vote("b", ("x", "y"))], [Vote("a", ("x", "y")), Vote("b", ("x", "y"))]] * 5
    assert weighted_winners(both_ways, multi_label=True)[1] == ("x", "y")


def test_files_of_the_same_texts_are_annotators(write):
    files = [write("anna.csv", FIRST), write("ben.csv", FIRST.replace("End,C", "End,A"))]
    dataset = read_labelled(files, Choices())
    assert ([row.label for row in dataset.rows], [row.text for row in dataset.tied]) == (list("AABB"), ["End"])
    assert "'anna', 'ben'" in dataset.notes[0]
    assert len(read_labelled(files, Choices(files_are="parts")).rows) == 10
    assert (
        len(read_labelled([files[0], write("more.csv", "document,text,label\ne,Yes.,A\ne,Other,B\n")], Choices()).rows)
        == 7
    )


@pytest.mark.parametrize("second", [FIRST.replace("d,Yes.,A\n", ""), FIRST.replace("\nd,", "\ndoc_b,")])
def test_a_text_that_recurs_lines_up(write, second):
    dataset = read_labelled([write("a.csv", FIRST), write("b.csv", second)], Choices())
    assert ([row.label for row in dataset.rows], dataset.tied) == (list("AABBC"), [])


def test_shared_ids_line_up_copies_in_any_order(write):
    rows = [{"id": n, "document": "d", "text": "Yes.", "label": label} for n, label in enumerate("AABC")]
    dataset = read_labelled([write("a.csv", as_csv(rows)), write("b.csv", as_csv(rows[::-1]))], Choices())
    assert ([row.label for row in dataset.rows], dataset.tied) == (list("AABC"), [])


def test_an_adjudication_brings_a_tie_into_the_study(write):
    files = [write("a.csv", FIRST), write("b.csv", FIRST.replace("Middle,B", "Middle,D"))]
    settled = write("settled.csv", "id,text,label,corrected\na.csv:3,Middle,,D\n")
    dataset, corrections, warnings = read_declared(DatasetEntry(files=files, corrections=settled), keep_cells=True)
    assert ([row.label for row in dataset.rows], dataset.classes) == (list("AADBC"), list("ABCD"))
    assert (dataset.tied, dataset.skipped, warnings) == ([], [], [])
    table = votes.votes_table(dataset, corrections)
    assert votes.disputed(table)[["annotator", "vote", "adjudicated"]].values.tolist() == [
        ["a", "B", "D"],
        ["b", "D", "D"],
    ]
    assert votes.disputed_pairs(table).values.tolist() == [["B", "D", 1]]
    assert ["a", "B", "D", 1] in votes.against_the_rest(table).values.tolist()
    corrected = corrected_rows(dataset, corrections)
    assert (corrected.final_label.tolist(), corrected.label.tolist()) == (list("AADBC" * 2), list("AABBCAADBC"))


def test_votes_are_evidence():
    rows, about = pd.DataFrame({"order": range(4), "original": 0}), CorpusFacts(["A", "B"], 0, "")
    ballots = ["AAA", "AAB", "A", "AAA"]
    table = pd.DataFrame(
        [(order, [vote]) for order, ballot in enumerate(ballots) for vote in ballot], columns=["order", "labels"]
    )
    unanimous, split, alone, _ = doubts.with_votes(np.full((4, 2), 0.5), rows, table, about)[:, 0]
    assert unanimous > split == pytest.approx(alone) == 0.5


@pytest.mark.parametrize(("wrong_from", "pays"), [(100, True), (190, False)])
def test_whether_reading_on_pays(wrong_from, pays):
    rows = np.arange(200)
    done = reviewed(rows / 200, rows >= 100, (rows >= wrong_from) & (rows % 2 == 0))
    assert (done.checked, done.wrong, done.pays) == (100, (200 - wrong_from) // 2, pays)
    assert reviewed(rows / 200, rows >= 100, rows >= 100).pays is None  # only changes were entered


def test_the_weighted_vote_gives_a_draw_between_equals_to_the_commoner_class():
    pairs = ["AA"] * 80 + ["BB"] * 2 + ["AB", "BA"] * 9
    ballots = [[Vote("first", (one,)), Vote("second", (other,))] for one, other in pairs]
    assert weighted_winners(ballots, multi_label=False)[-2:] == [("A",), ("A",)]
