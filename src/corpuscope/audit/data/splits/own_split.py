"""The user's own split: the values of a column, or the folds of an earlier run."""

import re
from hashlib import sha256
from pathlib import Path

import numpy as np
import pandas as pd

from corpuscope.audit.config import MAX_FOLDS
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.read.by_id import read_columns
from corpuscope.audit.data.read.sides import DEV, TEST, side_of
from corpuscope.audit.data.splits.order import same_text_key
from corpuscope.audit.data.splits.splitter import TRAINING_ONLY, VALIDATION
from corpuscope.audit.stats.trust import Tested
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.storage.files import digest

ROLES = dict.fromkeys(["train", "training", "-1"], TRAINING_ONLY)
ROLES |= dict.fromkeys(["dev", "devel", "development", "val", "valid", "validation"], VALIDATION)
_FOLD = re.compile(r"(?:(?:fold|split)[ _-]?)?(\d{1,9})(?:\.0)?")
REMEDY = "Use train, dev and test, or fold numbers, or pool the rows with --split none."


def numbered(name: str, table: pd.DataFrame) -> tuple[np.ndarray, list[str]]:
    """Each row's fold as `Splitter` takes it, from its `split`, and the user's name for each fold."""
    roles, tests = dict[str, int](), dict[str, str]()
    for cell in table.split.unique():
        if (key := cell.casefold()) in ROLES:
            roles[cell] = ROLES[key]
        elif fold := _FOLD.fullmatch(key):
            tests[cell] = str(int(fold[1]))
        elif (side := side_of(cell)) == TEST:
            tests[cell] = TEST
        elif side:
            roles[cell] = ROLES[side]
        else:
            found = f"the split {quoted(cell)}" if cell else "no split"
            raise InputError(f"{name}: row {quoted(table.id[table.split == cell].iloc[0])} has {found}. {REMEDY}")
    if not tests:  # as where the test set has no labels
        tests = {cell: DEV for cell, role in roles.items() if role == VALIDATION}
    elif TRAINING_ONLY not in roles.values() and set(tests.values()) == {TEST}:
        roles = dict.fromkeys(roles, TRAINING_ONLY)
    names = sorted(set(tests.values()), key=lambda fold: (len(fold), fold))
    if len(names) > MAX_FOLDS:
        raise InputError(f"{name}: the split has {len(names):,} folds, over the limit of {MAX_FOLDS}. {REMEDY}")
    if not names or (len(names) == 1 and TRAINING_ONLY not in roles.values()):
        raise InputError(f"{name}: the split has no labelled {'training' if names else 'test'} rows. {REMEDY}")
    return table.split.map(roles | {cell: names.index(fold) for cell, fold in tests.items()}).to_numpy(), names


def text_keys(texts: pd.Series) -> pd.Series:
    """They recognise a row in a later run, where its number may have changed. The letter keeps them text."""
    return texts.map(lambda text: "t" + sha256(same_text_key(text).encode()).hexdigest()[:15])


def folds_table(rows: pd.DataFrame, about: CorpusFacts, tested: Tested, model: str) -> pd.DataFrame:
    """What `from_earlier_run` reads. `predicted` is by the first seed, and empty for a row that is never tested."""
    predicted = np.full(len(rows), "", dtype=object)
    predicted[tested.rows] = about.named(tested.predicted[0])
    fold = about.fold_name(rows.fold.to_numpy())
    return rows[["id", "document"]].assign(
        fold=fold, text_key=text_keys(rows.text), predicted=predicted, label=about.names[rows.label], model=model
    )


def from_earlier_run(
    file: Path, table: pd.DataFrame, labels: np.ndarray, seed: int
) -> tuple[pd.Series, np.ndarray, str]:
    """Each row's split, with new documents spread over the earlier folds; what was predicted then, if the row has kept
    its label; and by which model.
    """
    old = read_columns(file, required=["fold"], optional=["id", "document", "text_key", "predicted", "label", "model"])
    new = table[["id", "document"]].assign(text_key=text_keys(table.text))
    row_key = "text_key" if (old.text_key != "").all() else "id"
    unit = "document" if (old.document != "").all() and (new.document != "").all() else row_key
    if len(crossing := old[old.fold != old.groupby(unit).fold.transform("first")]):
        raise InputError(
            f"{file.name}, {crossing.place.iloc[0]}: an earlier row puts the same {unit.removesuffix('_key')} in "
            "another fold. Give a split that does so with --split."
        )
    split = new[unit].map(old.groupby(unit).fold.first()).groupby(table.group).transform("first")
    if split.isna().all():
        raise InputError(f"{file.name}: none of its rows is in this data. Give the folds.csv of an earlier run on it.")
    split = split.fillna(table.group.map(_new_folds(table, split, seed)))

    def keyed(rows: pd.DataFrame) -> pd.MultiIndex:
        keys = list(dict.fromkeys([unit, row_key]))
        return pd.MultiIndex.from_frame(rows[keys].assign(copy=rows.groupby(keys).cumcount()))

    then = old[["predicted", "label"]].set_axis(keyed(old)).reindex(keyed(new), fill_value="")
    return split, then.predicted.where((then.label == "") | (then.label == labels), "").to_numpy(), old.model.iloc[0]


def _new_folds(table: pd.DataFrame, split: pd.Series, seed: int) -> dict[int, str]:
    """By group. Each joins the fold that has the fewest so far, or the training rows if there is one test set."""
    sizes = {
        fold: count for fold, count in table.group.groupby(split).nunique().items() if fold.casefold() not in ROLES
    }
    groups = table[split.isna()].drop_duplicates("group")
    if len(sizes) < 2 or groups.empty:
        return dict.fromkeys(groups.group, "train")
    names = groups.document.where(groups.document != "", groups.text.map(same_text_key)).tolist()
    folds = {}
    for group in groups.group.iloc[np.argsort([digest(seed, name) for name in names])]:
        folds[group] = min(sizes, key=sizes.__getitem__)
        sizes[folds[group]] += 1
    return folds
