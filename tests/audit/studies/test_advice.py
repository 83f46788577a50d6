"""The statistics, on simulated data whose truth is known."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import average_precision_score, f1_score

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.splits import leakage
from corpuscope.audit.framework.scores import Prediction
from corpuscope.audit.framework.voice import Voice
from corpuscope.audit.label_kind import OneLabel
from corpuscope.audit.stats import trust
from corpuscope.audit.studies.annotate.analysis import rank_pool
from corpuscope.audit.studies.classes import class_table, verdicts
from corpuscope.audit.studies.forecast import extrapolation as forecast
from corpuscope.audit.studies.forecast.power_law import extrapolate
from corpuscope.audit.studies.forecast.words import answer
from corpuscope.audit.studies.gains import Step, best_of
from corpuscope.audit.studies.gains.analysis import cost_of_errors
from corpuscope.audit.studies.size.trials import size_grid
from corpuscope.audit.studies.split import analysis as split
from corpuscope.audit.studies.suspects.doubts import rank_suspects
from corpuscope.audit.studies.suspects.ranking import label_evidence

SIZES = np.arange(1, 41)
VOICE = Voice("words", is_recommended=False, learned=True, trust=None, outlook=None)


def planted(n):
    return 0.9 - 0.5 * n**-0.5


def outlook(scores, target=None):
    curves = {"": pd.Series(scores, SIZES[: len(scores)])}
    tested = forecast.backtest_errors(forecast.backtest(curves))
    return forecast.outlook(curves[""], forecast.forecast(curves), tested, target)


def test_forecast_intervals_cover_a_planted_power_law():
    random, errors, inside = np.random.default_rng(0), [], []
    for _ in range(60):
        noisy = planted(SIZES) + random.normal(0, 0.006, 40) * np.sqrt(20 / np.minimum(SIZES, 20))
        band = extrapolate(SIZES[:20], noisy[:20], SIZES[-1:])
        errors.append(band.middle[0] - planted(40))
        inside.append(band.low[0] <= noisy[-1] <= band.high[0])
    assert np.abs(errors).mean() < 0.01 < planted(40) - planted(20)
    assert 0.82 <= np.mean(inside) < 1


def test_documents_needed_for_a_target():
    found = outlook(planted(SIZES), target=planted(80))
    assert (found.trend, found.reach) == ("rising", "likely")
    assert found.earliest <= 80 <= found.latest
    assert found.needed == pytest.approx(80, abs=10)
    assert outlook(planted(SIZES), target=0.95).reach == "out of reach"
    assert outlook(planted(SIZES), target=0.7).reach == "reached"


def test_the_backtest_sees_the_first_half_only():
    jump = planted(SIZES) + 0.1 * (SIZES > 20)
    found = outlook(jump)
    assert found.backtest.fitted_to == 20
    assert found.backtest.error == pytest.approx(0.1, abs=0.005)
    assert found.backtest.last_value_error == pytest.approx(jump[39] - jump[19])
    assert (found.trend, found.reach) == ("erratic", "cannot be told")
    said = answer(VOICE, found, "documents")
    assert not any(letter.isdigit() for letter in said.headline + said.detail)


def test_a_flat_last_doubling_is_reported_as_measured():
    by_fold = pd.DataFrame([[0.784, 0.786], [0.786, 0.786]], index=[20, 40])
    failed = replace(outlook(planted(SIZES) + 0.1 * (SIZES > 20)), last_doubling=forecast.last_doubling(by_fold))
    said = answer(VOICE, failed, "documents")
    assert "stayed flat" in said.headline
    assert "Going from 20 to 40 training documents changed the score by +0.001" in said.detail


@pytest.mark.parametrize("noise", [0.002, 0.05])
@pytest.mark.parametrize("seed", range(4))
def test_a_flat_or_erratic_curve_promises_nothing(noise, seed):
    found = outlook(0.62 + np.random.default_rng(seed).normal(0, noise, 40), target=0.7)
    assert found.trend != "rising"
    assert found.reach != "likely"


def test_too_few_points_give_no_number():
    assert outlook(planted(SIZES[:3])).doubled is None
    assert outlook(planted(SIZES[:6])).trend == "untested"


def simulated_split(random, documents, seeds=1):
    """Documents differ in how well they are classified, around a true accuracy of 0.7."""
    groups = np.repeat(np.arange(documents), 40)
    labels, skill = random.integers(2, size=len(groups)), random.beta(7, 3, documents)[groups]
    corpus = pd.DataFrame({"label": labels, "original": labels, "group": groups, "fold": groups % 5})
    guesses = [np.where(random.random(len(groups)) < skill, labels, 1 - labels) for _ in range(seeds)]
    folds = [np.flatnonzero(corpus.fold == fold) for fold in range(5)]
    fits = [
        Prediction("split", 0, fold, seed, 0, 0, rows, guess[rows])
        for seed, guess in enumerate(guesses)
        for fold, rows in enumerate(folds)
    ]
    return fits, corpus, guesses


def trust_in(fits, corpus, classes):
    columns = (corpus[column].to_numpy() for column in ("label", "original", "group"))
    return split.trust(trust.Tested.by(fits), *columns, classes)


def test_the_interval_for_f1_respects_documents():
    random = np.random.default_rng(0)
    found = [trust_in(*simulated_split(random, 30)[:2], 2) for _ in range(300)]
    assert 0.93 <= np.mean([one.low <= 0.7 <= one.high for one in found]) <= 0.985
    assert trust_in(*simulated_split(random, 6)[:2], 2).low is None


def test_the_interval_widens_when_whole_folds_differ():
    fits, corpus, _ = simulated_split(np.random.default_rng(0), 100)
    fits[0] = fits[0]._replace(predicted=1 - fits[0].predicted)  # one training run went wrong
    found = trust_in(fits, corpus, 2)
    by_fold = [f1_score(corpus.label[fit.rows], fit.predicted, average="weighted") for fit in fits]
    assert found.high - found.f1 == pytest.approx(stats.t(4).ppf(0.975) * stats.sem(by_fold))


def test_the_interval_holds_when_the_training_side_dominates():
    random, inside = np.random.default_rng(0), []
    for _ in range(2000):
        by_fold = random.normal(0.7, 0.03, 5)
        low, high = trust.Error.of(random.normal(0.7, 0.0005, 100), by_fold).around(by_fold.mean())
        inside.append(low <= 0.7 <= high)
    assert 0.94 <= np.mean(inside) <= 0.97  # with the documents' degrees of freedom it would be 0.89


@pytest.mark.parametrize("folds", [1, 5])
def test_the_interval_for_a_difference_between_models_respects_documents(folds):
    """The second model is better by 0.05 on average, but by much more or less in each document."""
    random, inside, groups = np.random.default_rng(0), [], np.repeat(np.arange(30), 40)
    for _ in range(400):
        labels, luck = random.integers(2, size=1200), random.random(1200)
        skill = random.uniform(0.5, 0.8, 30)[groups]
        first, second = (
            trust.Tested(np.arange(1200), groups % folds, np.where(luck < level, labels, 1 - labels)[None])
            for level in (skill, skill + random.uniform(-0.1, 0.2, 30)[groups])
        )
        found = trust.estimate(second, labels, groups, 2, against=first)
        inside.append(found.low <= 0.05 <= found.high)
    assert 0.93 <= np.mean(inside) <= 0.99


def test_the_cost_of_label_errors_by_hand():
    runs = [("random", 0, 0.8), ("random", 0.2, 0.76), ("consistent", 0, 0.8), ("consistent", 0.2, 0.68)]
    overall = pd.DataFrame(runs, columns=["study", "x", "weighted_f1"]).merge(pd.Series([0, 1], name="fold"), "cross")
    assert cost_of_errors(overall.query("fold == 0"), ["random", "consistent"], 0.05, 0.1).low == 0
    cost = cost_of_errors(overall, ["random", "consistent"], 0.05, 0.1)
    assert asdict(cost) == pytest.approx({"value": 0.02, "low": 0.01, "high": 0.06})
    overall.loc[(overall.x == 0.2) & (overall.fold == 1), "weighted_f1"] -= 0.08  # 0.02 more at the likely share
    wide = cost_of_errors(overall, ["random", "consistent"], 0.05, 0.05)
    assert (wide.low, wide.high) == pytest.approx(np.array([0.02, 0.04]) + stats.t(1).ppf([0.05, 0.95]) * 0.01)


def test_the_best_step_has_the_largest_gain_worth_having():
    wide, sure = (
        Step("documents", "", trust.Estimate(0.1, -0.01, 0.2)),
        Step("model", "", trust.Estimate(0.03, 0.01, 0.05)),
    )
    tiny = Step("labels", "", trust.Estimate(0.004, 0.003, 0.005))
    assert [best_of(steps) for steps in ([wide, sure], [tiny, sure], [tiny])] == [wide, sure, None]


def test_the_detectable_difference_has_its_stated_power():
    random = np.random.default_rng(0)
    found = pd.DataFrame(trust_in(*simulated_split(random, 200, seeds=2)[:2], 2) for _ in range(20))
    # A document's accuracy varies by Beta(7, 3), and by 40 coin flips; only the flips differ between twins.
    skill, flips = stats.beta(7, 3).var(), (0.21 - stats.beta(7, 3).var()) / 40
    assert found.detectable_similar.mean() == pytest.approx(2.8 * np.sqrt(2 * flips / 200), rel=0.05)
    assert found.detectable_unrelated.median() == pytest.approx(2.8 * np.sqrt(2 * (skill + flips / 2) / 200), rel=0.08)


def test_the_jackknife_of_a_mean_is_its_standard_error():
    values = np.array([1.0, 4, 2, 8, 5])
    assert trust.jackknife_error((values.sum() - values) / 4) == pytest.approx(stats.sem(values))


def test_variance_shares_by_hand():
    # Within folds the variance is 2. The fold means 1, 5 and 9 have variance 16, of which 2 / 2 is the seeds'.
    shares = split.variance_shares(np.array([[0.0, 2], [4, 6], [8, 10]]))
    assert asdict(shares) == pytest.approx({"split_share": 15 / 17, "split_sd": 15**0.5, "seed_sd": 2**0.5})
    assert split.variance_shares(np.array([[0.0], [4]])) is None


def test_corrected_data_is_also_scored_against_its_original_labels():
    fits, corpus, (guess,) = simulated_split(np.random.default_rng(0), 10)
    found = trust_in(fits, corpus.assign(label=guess), 2)
    expected = [f1_score(corpus.original[fit.rows], fit.predicted, average="weighted") for fit in fits]
    assert (found.f1, found.f1_against_original) == pytest.approx((1, np.mean(expected)))


@pytest.mark.parametrize("in_runs", [False, True])
def test_planted_errors_come_first(in_runs):
    random, rows = np.random.default_rng(0), np.arange(600)
    truth = rows // 10 % 3 if in_runs else random.integers(3, size=600)
    # Where labels come in runs the text is made nearly useless, so only the context can find the errors.
    vectors = (np.eye(3)[truth] * (0.3 if in_runs else 4) + random.normal(size=(600, 3))).astype("float32")
    wrong = random.random(600) < 0.1
    labels = np.where(wrong, (truth + random.integers(1, 3, 600)) % 3, truth)
    corpus, texts = Corpus(labels, rows // 30, rows // 30 % 5, 3, vectors), [f"word{n % 7}" for n in rows]
    probability = label_evidence(corpus, texts, in_documents=True, seed=0).probabilities
    ranked = rank_suspects(
        pd.DataFrame({"id": rows, "document": "", "text": texts, "label": labels}),
        probability,
        CorpusFacts(list("ABC"), 20, ""),
    )
    assert average_precision_score(wrong[ranked.row], -ranked["rank"]) > (0.7 if in_runs else 0.9)
    assert (ranked.suggested[:20] == np.array(list("ABC"))[truth[ranked.row[:20]]]).mean() >= 0.8


def test_the_evidence_is_out_of_fold():
    random, rows = np.random.default_rng(0), np.arange(300)
    corpus = Corpus(
        random.integers(2, size=300), rows // 2, rows // 2 % 5, 2, random.normal(size=(300, 400)).astype("float32")
    )
    probability = label_evidence(corpus, [f"word{n // 2}" for n in rows], in_documents=False, seed=0).probabilities
    assert (probability.argmax(axis=1) == corpus.labels).mean() < 0.6  # random labels cannot be predicted


def test_the_pool_starts_at_the_class_boundary():
    corpus = Corpus(np.array([0, 1] * 10), np.arange(20), np.zeros(20), 2, np.array([[-1.0], [1.0]] * 10))
    pool = pd.DataFrame({"id": list("abcd"), "document": list("xxyy"), "text": ["far", "edge", "edge", "near"]})
    sentences, documents = rank_pool(corpus, ["left", "right"], pool, np.array([[-2], [0.01], [0.01], [0.4]]), 0)
    assert (sentences.id.tolist(), sentences.predicted.tolist()) == (list("bdac"), ["right", "right", "left", "right"])
    assert sorted(documents.document) == ["x", "y"]


def test_leaks():
    long = "the board finds that the evidence of record does not show any link between service and the illness"
    rows = [
        ("Same text", 0, 0),
        ("same  TEXT", 1, 1),
        ("twice", 0, 0),
        ("twice", 0, 0),
        (long, 0, 0),
        (f"{long} claimed", 0, 1),
    ]
    corpus = pd.DataFrame(
        [*rows, (long[:50] + " is complete and needs no more", 0, 2)], columns=["text", "label", "fold"]
    )
    leaks = leakage.find_leaks(corpus)
    assert leaks.groupby("kind").row.agg(list).to_dict() == {"conflict": [0, 1], "exact": [0, 1], "near": [4, 5]}


@pytest.mark.parametrize(
    ("f1", "rows", "gain", "verdict"),
    [
        (0.9, 500, (0.03, 0.01, 0.05, 0.04, 0.02), verdicts.ENOUGH),
        (0.9, 20, (0.0, -0.01, 0.01, 0.0, -0.01), verdicts.COLLECT),
        (0.5, 500, (0.03, 0.01, 0.05, 0.04, 0.02), verdicts.COLLECT),
        (0.5, 500, (0.03, -0.01, 0.07, 0.04, 0.02), verdicts.UNKNOWN),
        (0.5, 500, (0.03, 0.01, 0.05, 0.002, -0.01), verdicts.UNKNOWN),
        (0.5, 500, (0.005, -0.01, 0.02, 0.01, 0.0), verdicts.REVIEW),
        (0.5, 500, (0.005, -0.1, 0.2, 0.01, 0.0), verdicts.UNKNOWN),
        (0.5, 500, (np.nan,) * 5, verdicts.UNKNOWN),
    ],
)
def test_verdicts(f1, rows, gain, verdict):
    assert verdicts.verdict(f1, rows, 10, verdicts.Gain(*gain), verdicts.Rival()) == verdict


@pytest.mark.parametrize(
    ("rival", "verdict"),
    [
        ((0.8, 0.3, 0.2), verdicts.OTHER_MODEL),
        ((0.8, 0.3, -0.1), verdicts.UNKNOWN),
        ((0.52, 0.02, 0.01), verdicts.REVIEW),
    ],
)
def test_no_definition_is_blamed_for_what_another_model_learns(rival, verdict):
    assert (
        verdicts.verdict(0.5, 500, 10, verdicts.Gain(0.005, -0.01, 0.02, 0.01, 0.0), verdicts.Rival(*rival)) == verdict
    )


def quick_verdict(curve, random):
    runs = [(x, fold, curve(x) + random.normal(0, 0.01)) for x in size_grid(40, 6) for fold in range(5)]
    scores = pd.DataFrame(runs, columns=["x", "fold", "f1"]).assign(study="size", label="A")
    ahead = forecast.forecast(forecast.mean_curves(scores.rename(columns={"f1": "weighted_f1"}), scores))
    columns = class_table.gain_columns(ahead, scores) | {"f1": pd.Series({"A": curve(40)})}
    return class_table.class_table(pd.Series({"A": 500}), [50], columns).verdict[0]


def test_only_a_class_that_still_gains_is_worth_collecting():
    random = np.random.default_rng(0)
    levelled = [quick_verdict(lambda n: 0.4 * (1 - np.exp(-n / 4)), random) for _ in range(12)]
    rising = [quick_verdict(lambda n: 0.9 - 0.7 * n**-0.3, random) for _ in range(12)]
    assert levelled.count(verdicts.COLLECT) <= 1
    assert rising.count(verdicts.COLLECT) >= 11


def test_the_class_table_by_hand():
    runs = [("split", 4, 0, 0.5), ("split", 4, 1, 0.7)]
    runs += [("noise_random", 0, 0, 0.6), ("noise_random", 0.25, 0, 0.45), ("noise_random", 0.9, 0, 0)]
    scores = pd.DataFrame(runs, columns=["study", "x", "fold", "f1"]).assign(label="A")
    ahead = pd.DataFrame({"label": "A", "documents": [4, 8, 16], "f1": [0.6, 0.64, 0.7], "low": 0.59, "high": 0.72})
    columns = class_table.fold_columns(scores) | class_table.gain_columns(ahead, scores)
    row = class_table.class_table(
        pd.Series({"A": 60}), [6], columns | {"noise_drop": class_table.noise_drop(scores, "noise_random", 0.25)}
    ).iloc[0]
    expected = {
        "f1": 0.6,
        "split_sd": 0.02**0.5,
        "noise_drop": 0.15,
        "gain": 0.04,
        "gain_low": -0.01,
        "gain_high": 0.12,
    }
    assert row[list(expected)].to_dict() == pytest.approx(expected)
    confusions = class_table.commonest_confusions(np.array([[1, 1, 2], [0, 1, 0], [0, 0, 0]]), list("ABC"))
    assert confusions.to_dict() == {"A": "C"}


def test_correlations_and_the_baseline():
    table = pd.DataFrame({"f1": [1, 2, 3, 9], "rising": [1, 2, 30, 31], "constant": 1, "swapped": [2, 1, 3, 4]})
    found = [class_table.correlation_with_f1(table, column) for column in ("rising", "constant", "swapped")]
    assert found == pytest.approx([1, None, 0.8])
    labels = np.array([0, 0, 0, 1, 2])
    assert OneLabel().guessing_f1(labels) == pytest.approx(f1_score(labels, [0] * 5, average="weighted"))
