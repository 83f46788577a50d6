import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from support import EXAMPLE, as_csv, example_rows

from corpuscope import InputError
from corpuscope.journal.fold import State
from corpuscope.journal.intake import Intake
from corpuscope.journal.snapshot import open_passed
from corpuscope.models.parts.terms import Terms, document_frequency, weigh
from corpuscope.screening.config import CollectionEntry
from corpuscope.screening.duplicates.removal import remove_duplicates
from corpuscope.screening.ledger.fold import ledger_of
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.ledger.marks import Team
from corpuscope.screening.ranking import measures, validation
from corpuscope.screening.ranking.cutoffs import inclusions_needed, place_cutoffs
from corpuscope.screening.ranking.rank import Screen, in_reading_order, rank_candidates, reached
from corpuscope.screening.ranking.rankers import RANKERS, paper
from corpuscope.screening.records.collection import read_collection, records_table
from corpuscope.screening.replay.evaluation import evaluate
from corpuscope.screening.replay.history import history_study, with_errors
from corpuscope.screening.sheets.intake import SheetIntake
from corpuscope.screening.stopping import hypergeometric


def test_the_papers_arithmetic():
    assert round(measures.hours_saved(14_485, 6_000, 60), 1) == 141.4
    assert round(measures.hours_saved(11_099, 6_000, 60), 1) == 85.0


def test_effort_and_gain_by_hand():
    ranked = np.zeros(200, bool)
    ranked[[*range(18), 49, 149]] = True
    assert (measures.read_for_recall(ranked, 0.95), measures.read_for_recall(ranked, 0.97)) == (50, 150)
    assert (measures.wss(ranked), measures.elbow(ranked)) == (pytest.approx(0.95 - 0.25), 18)
    p = np.linspace(1, 0.005, 200)
    scored = pd.DataFrame({"update": "u", "ranker": "r", "fields": "both", "included": ranked, "score": p, "p": p})
    (row,) = evaluate(scored.iloc[::-1], sigma=0.501, records_per_hour=25)[0].itertuples()
    assert (row.read_at_sigma, row.precision_at_sigma, row.recall_at_sigma, row.hours_saved) == (100, 0.19, 0.95, 2)


@pytest.mark.parametrize(
    ("inclusions", "read", "total", "expected"),
    [  # from buscarpy.calculate_h0
        ([0, 1, 2, 5, 9, 30], 400, 500, 0.21321961620469082),
        ([*range(40), 60, 90, 150], 700, 1000, 0.04383507503412466),
        ([3, 50, 98], 100, 2000, 0.9993805068254873),
        ([], 50, 60, 0.16666666666666666),
        ([*range(19)], 300, 400, 0.06837961044343141),
    ],
)
def test_the_stopping_test_agrees_with_buscarpy(inclusions, read, total, expected):
    decisions = np.isin(np.arange(read), inclusions)
    assert hypergeometric.p_value(decisions, total, 0.95) == pytest.approx(expected)
    more = hypergeometric.further_exclusions_needed(decisions, total, 0.95, 0.95)
    limit = 0.1 / (len(inclusions) // 19 + 4) - 1e-12
    passes = [hypergeometric.p_value(np.append(decisions, [False] * n), total, 0.95) < limit for n in (more, more - 1)]
    assert passes[0]
    assert not (more and passes[1])


def test_cutoffs_hold_when_the_candidates_are_like_the_history():
    random, candidates, recalls = np.random.default_rng(0), np.linspace(0, 1, 2000), []
    for _ in range(1500):
        past = random.random(199)
        found = place_cutoffs(past, 1 - past, candidates, recall=0.95, confidence=0.95)
        recalls.append((found.expected / 2000, found.cautious / 2000))
    expected, cautious = np.array(recalls).T
    assert expected.mean() == pytest.approx(0.95, abs=0.002)
    assert (cautious >= 0.95).mean() == pytest.approx(found.confidence, abs=0.012)
    assert 0.95 <= found.confidence < 0.98


def test_a_bound_needs_enough_inclusions():
    assert (inclusions_needed(0.95, 0.95), inclusions_needed(0.97, 0.95)) == (59, 99)
    for count in (58, 59):
        found = place_cutoffs(
            np.full(count, 0.5), np.full(count, 0.8), np.linspace(0, 1, 100), recall=0.95, confidence=0.95
        )
        assert (found.bounded, found.expected, found.cautious) == ((True, 50, 80) if count == 59 else (False, 100, 100))


def test_folds_go_forward_in_time_where_there_are_years():
    included, years = np.arange(200) % 5 == 0, np.repeat(np.arange(2000.0, 2020), 10)
    seen = []

    class Spy:
        def fit(self, train, _, worth=None):
            return lambda test, titles_only=False: seen.append((years[train].max(), years[test].min())) or years[test]

    assert validation.validate(Spy(), np.arange(200), included, years, np.ones(200, bool), 0).forward
    assert [latest <= earliest for latest, earliest in seen[::2]] == [False, True, True, True, True]
    folds, forward = validation.assign_folds(included, years * np.nan, 0)
    assert (forward, np.bincount(folds[included]).tolist()) == (False, [8] * 5)


def test_calibration_recovers_known_probabilities():
    random = np.random.default_rng(0)
    scores, grid = random.normal(size=20_000), np.array([-1.0, 0, 1, 2])
    curve = validation.platt(scores, random.random(20_000) < expit(2 * scores - 2))
    np.testing.assert_allclose(curve(grid), expit(2 * grid - 2), atol=0.015)


def test_tfidf_agrees_with_scikit_learn():
    texts = [row["title"] for row in example_rows("synthetic_trials.csv")[:40]]
    terms = Terms(texts)
    for counts, options in ((terms.words, {}), (terms.pairs, {"ngram_range": (2, 2)})):
        reference = TfidfVectorizer(token_pattern=r"\w+", min_df=2, sublinear_tf=True, **options).fit(texts[:30])
        kept = np.flatnonzero(document_frequency(counts[:30]) >= 2)
        np.testing.assert_allclose(
            weigh(counts[30:, kept], reference.idf_).toarray(), reference.transform(texts[30:]).toarray(), atol=1e-6
        )


def screen_of(conflicts="stop", **entry):
    collection = read_collection(CollectionEntry(**entry))
    remove_duplicates(collection, conflicts)
    return Screen.of(records_table(collection.entries))


def ranked(screen, name="ensemble", decided=None):
    ranker = screen.ranker(name, 80)
    return rank_candidates(screen, ranker, screen.validate(ranker, 0), decided or {})


@pytest.fixture(scope="module")
def replay():
    return screen_of(history=[EXAMPLE / "synthetic_trials.csv"], updates=[2011])


@pytest.mark.parametrize("name", RANKERS)
def test_each_ranker_beats_chance_without_the_candidates_answers(replay, name):
    vectors = np.random.default_rng(0).normal(0, 0.05, (len(replay.records), 4))
    ranking = ranked(Screen.of(replay.records, vectors), name)
    assert replay.included(ranking.row)[:50].mean() > 2 * replay.included(ranking.row).mean()
    blind = replay.records.assign(included=replay.records.included.mask(replay.records.role == "candidate"))
    pd.testing.assert_frame_equal(ranked(Screen.of(blind, vectors), name), ranking)


def test_a_large_history_gets_the_linear_svr_and_says_so(replay):
    ranker = paper.Paper(replay.texts, "svr", positive_weight=80, history_size=paper.MAX_KERNEL_ROWS + 1)
    scores = ranker.fit(replay.history, replay.included(replay.history))(replay.candidates)
    assert ranker.description.startswith("linear SVR")
    assert np.corrcoef(scores, replay.included(replay.candidates))[0, 1] > 0.3


@pytest.mark.parametrize("lacking", [True, False], ids=["inclusions", "exclusions"])
def test_lacking_an_abstract_is_no_evidence(replay, lacking):
    """Even where, in the history, the records without one were nearly all of one class."""
    records, coin = replay.records.copy(), np.random.default_rng(0).random(len(replay.records))
    in_history = (records.role == "history") & (records.included == lacking) & (coin < 0.4)
    records.loc[in_history | ((records.role == "candidate") & (coin < 0.5)), "abstract"] = ""
    means = ranked(Screen.of(records)).groupby("has_abstract").probability.mean()
    assert means.tolist() == pytest.approx([replay.included(replay.history).mean()] * 2, abs=0.06)


def test_decided_records_come_first_and_teach_the_ranker(replay):
    before = ranked(replay)
    decided = dict.fromkeys(before.row[:40][::-1], False)
    after = ranked(replay, decided=decided)
    assert after.row[:40].tolist() == list(decided)
    assert after.probability[40:].is_monotonic_decreasing
    assert (after.probability[:40].to_numpy() < before.probability[:40].to_numpy()[::-1]).all()


def test_skipped_records_stay_above_the_last_decision(replay):
    before = ranked(replay)
    ids = before.id.tolist()
    learned = ranked(replay, decided=dict.fromkeys(before.row[[0, 3]], False))
    after = in_reading_order(learned, [ids[0], ids[90], None, ids[3]])
    assert after.id[:4].tolist() == [ids[0], ids[90], learned.id[2], ids[3]]
    assert (reached(after), after.decision[:4].tolist()) == (4, ["exclude", "", "", "exclude"])
    assert sorted(after.id) == sorted(ids)
    assert after.probability[4:].is_monotonic_decreasing


def test_more_history_and_fewer_errors_save_more_work(replay):
    means = history_study(replay, replay.ranker("ensemble", 80), 0).groupby(["study", "x"]).wss_95.mean()
    assert means["amount", 1] == means["errors", 0] > max(means["amount", 0.05], means["errors", 0.3])
    included = np.arange(100) < 20
    wrong = with_errors(included, np.arange(100), 0.25)
    assert (wrong[:20].sum(), wrong[20:].sum()) == (15, 5)


def test_bad_histories_name_the_file_and_the_record(write):
    rows = [{key: row[key] for key in ("title", "abstract")} for row in example_rows("synthetic_trials.csv")]
    files = {"included": write("in.csv", as_csv(rows[:5])), "candidates": write("new.csv", as_csv(rows[9:12]))}
    with pytest.raises(InputError, match=r"in.csv, line 6 \(.*\) is included, but excluded in out.csv, line 2"):
        screen_of(**files, excluded=write("out.csv", as_csv(rows[4:9])))
    resolved = screen_of("include", **files, excluded=write("out.csv", as_csv(rows[4:9])))
    assert resolved.included(resolved.history).tolist().count(True) == 5
    assert screen_of(**files).is_new
    # A background record is not a screened one: it neither contradicts an inclusion nor hides a candidate.
    with_background = screen_of(**files, background=write("search.csv", as_csv(rows[:20])))
    assert with_background.records.role.value_counts().to_dict() == {"history": 5, "candidate": 3, "background": 12}


def test_decisions_are_read_in_rank_order(write):
    search = write("search.csv", "id,title\n007,=First\nb,Second\nc,Third\n")
    entry = CollectionEntry(history=[EXAMPLE / "synthetic_trials.csv"], candidates=[search])
    records = records_table(read_collection(entry).entries)

    def read(*sheets):
        files = [write(f"{n}.csv", "rank,id,title,decision\n" + rows) for n, rows in enumerate(sheets)]
        candidates = Candidates(records)
        intake = Intake(State(candidates.record_of))
        SheetIntake(intake, candidates, Team()).take(open_passed(files, search.parent, None))
        ledger = ledger_of(intake.state, candidates, Team())
        return ledger.decisions, ledger.order

    assert read("2,b,Second,no\n1,7,'=First,include\n3,c,Third,\n") == ({"007": True, "b": False}, ["007", "b"])
    assert read("1,b,Second,\n2,c,Third,1\n") == ({"c": True}, ["b", "c"])
    assert read("2,c,Third,1\n") == ({"c": True}, [None, "c"])
    assert read("2,c,Third,1\n", "1,b,Second,0\n")[1] == ["b", "c"]  # two curators share one sheet
    assert read("1,c,Third,1\n", "1,b,Second,0\n")[1] == ["c", "b"]
    with pytest.raises(InputError, match="none of its decided records"):
        read("1,b,Another search,yes\n")
