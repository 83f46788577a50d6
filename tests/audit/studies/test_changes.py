"""Folds that stay, and the account of what changed between two runs."""

import numpy as np
import pandas as pd
import pytest

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.splits.dealing import assign_folds
from corpuscope.audit.studies.changes.comparison import Comparison
from corpuscope.audit.studies.changes.words import in_the_data
from corpuscope.core.report.advice import with_config_keys


@pytest.mark.parametrize("seed", range(20))
def test_small_edits_move_few_rows(seed):
    random, texts = np.random.default_rng(seed), [f"text {n}" for n in range(400)]
    labels = random.integers(0, 4, 400)
    folds = assign_folds(texts, 5, seed, labels.tolist())
    assert max(np.ptp(np.bincount(folds[labels == label])) for label in range(4)) <= 1
    assert (assign_folds(texts, 5, seed, (3 - labels).tolist()) == folds).all()
    changed = random.choice(400, 3, replace=False)
    labels[changed] = (labels[changed] + 1) % 4
    assert (assign_folds(texts, 5, seed, labels.tolist()) != folds).sum() <= 16
    assert (assign_folds(texts[:110], 5, seed)[:100] != assign_folds(texts[:100], 5, seed)).sum() <= 20


def test_classes_of_one_row_leave_no_fold_empty():
    assert set(assign_folds(list("abcde"), 5, 0, list(range(5)))) == set(range(5))


def snapshot(labels, predicted):
    rows = np.arange(len(labels))
    columns = {"document": (rows // 10).astype(str), "text_key": rows.astype(str), "label": labels, "doubted": rows < 3}
    return pd.DataFrame(columns | {"predicted:words": predicted})


def test_changes_are_counted_and_the_score_is_paired_on_untouched_rows():
    old = ["Sci", "World"] * 50
    new = ["SciTech", "World"] * 60
    wrong = ["World", "Sci", "World", *old[3:]]
    relabelled = ["World", "SciTech", "World", *new[3:]]
    both = Comparison(snapshot(old, wrong), snapshot(relabelled, relabelled), CorpusFacts(["SciTech", "World"], 12, ""))
    assert list(in_the_data(both)) == ["3 labels changed", "2 documents added", "Sci renamed to SciTech"]
    rows, gain = both.paired_change("words", np.arange(120) // 10)
    assert (rows, gain.value, both.touched_doubts) == (97, 0, 1)
    assert both.paired_change("network", np.arange(120) // 10) is None


def test_advice_for_a_config_names_its_keys():
    said = "Add --model context, or pass it with --corrections. Then `corpuscope predict a --text b`."
    assert with_config_keys(said) == (
        "Add `model: context`, or pass it with the config key `corrections`. Then `corpuscope predict a --text b`."
    )
