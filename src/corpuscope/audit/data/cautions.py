"""What a reader of the results should know about the data's shape and its split."""

from collections import Counter

import numpy as np
import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.read.model import TIED, Dataset
from corpuscope.audit.data.read.sides import DEV, TEST, side_of
from corpuscope.audit.data.splits.order import same_text_key
from corpuscope.audit.data.votes.ties import untied
from corpuscope.audit.stats import metrics
from corpuscope.core.errors import listing, quoted
from corpuscope.core.report.words import count
from corpuscope.core.tables.table import column_key

DOMINANT_CLASS = 0.8
DOMINANT_DOCUMENT = 0.3
SPLIT_COLUMNS = {"split", "fold", "partition", "subset"}


def cautions(dataset: Dataset, table: pd.DataFrame, about: CorpusFacts) -> list[str]:
    notes = _of_split(dataset, table, about) + _of_shape(table, about)
    if dataset.pool:
        notes.append(f"{len(dataset.pool):,} unlabelled rows were kept aside as a pool.")
    if about.ties:
        notes.append(
            f"Texts on which the annotators tied: {about.ties:,} (listed in skipped.csv). Each is tested against every "
            "one of its votes, and no model learns from it until you settle it."
        )
    reasons = Counter(entry.reason for entry in dataset.skipped if entry.reason != TIED)
    return notes + [f"Set aside, {reason}: {rows:,} (listed in skipped.csv)." for reason, rows in reasons.items()]


def _of_split(dataset: Dataset, table: pd.DataFrame, about: CorpusFacts) -> list[str]:
    if about.split != "ours":
        return _crossing(table, about)
    labelled, notes = [file for file in dataset.files if file["chosen"].get("label")], []
    if len(labelled) > 1 and (tests := [f["name"] for f in labelled if side_of(f["name"]) in (DEV, TEST)]):
        notes.append(f"{listing(tests)} was pooled with the other files and split anew. To keep it apart, use --test.")
    if columns := [column for file in labelled for column in file["columns"] if column_key(column) in SPLIT_COLUMNS]:
        notes.append(f"The column {quoted(columns[0])} was not used. To split by it, add --split {columns[0]}.")
    if not about.documents:
        notes.append(
            "There is no document column, so rows were split one by one, with copies and near copies kept together. "
            "If the rows do come from longer documents, the scores are too high."
        )
    return notes + _of_copies(table, about)


def _of_copies(table: pd.DataFrame, about: CorpusFacts) -> list[str]:
    members = table.document if about.documents else table.text.map(same_text_key)
    copied = members.groupby(table.group).transform("nunique") > 1
    if not copied.any():
        return []
    found = f"{members[copied].nunique():,}, in {count(table.group[copied].nunique(), 'set')}"
    first = listing(members[table.group == table.group[copied].iloc[0]].unique(), 2)
    kind = "Documents that are mostly copies" if about.documents else "Texts that are near copies"
    return [f"{kind} of each other: {found} (such as {first}). Each set shares a fold, and counts as one."]


def _crossing(table: pd.DataFrame, about: CorpusFacts) -> list[str]:
    sides, notes = table.fold.clip(lower=-1), []
    documents = table.document[sides.groupby(table.group).transform("nunique") > 1].unique()
    if about.documents and len(documents):
        notes.append(
            f"Documents with rows or copies on both sides of your split, which flatters the scores: {len(documents):,} "
            f"({listing(documents, 3)})."
        )
    if copied := ((sides.groupby(table.text.map(same_text_key)).transform("nunique") > 1) & (sides >= 0)).sum():
        notes.append(f"Test rows with a copy on the other side of your split: {copied:,} of {(sides >= 0).sum():,}.")
    return notes


def _of_shape(table: pd.DataFrame, about: CorpusFacts) -> list[str]:
    notes, share = [], table.document.value_counts(normalize=True)
    if about.documents and share.iloc[0] > max(DOMINANT_DOCUMENT, 3 / len(share)):
        notes.append(
            f"The document {quoted(share.index[0])} holds {share.iloc[0]:.0%} of the rows. The folds are uneven, "
            "and the size curve jumps where it is added."
        )
    counts = class_counts(table, about)
    if (top := counts.rows.max() / counts.rows.sum()) >= DOMINANT_CLASS:
        notes.append(
            f"{top:.0%} of the {about.kind.counted} are "
            f"{quoted(counts.label[counts.rows.idxmax()])}, so weighted F1 mostly measures that class. "
            "Read macro F1 and the table of classes."
        )
    if about.split == "ours" and len(alone := counts.label[groups_by_class(table, about) == 1]):
        unit = "document" if about.documents else "text"
        notes.append(f"Found in one {unit} only, so never both learned and tested, and scored 0: {listing(alone)}.")
    return notes


def _by_class(table: pd.DataFrame, about: CorpusFacts, column: str = "label") -> pd.DataFrame:
    """One row for each class of each row, with its `group`."""
    table = untied(table)
    truth = about.truth(table[column].to_numpy())
    rows, classes = metrics.marks(truth, len(about.classes)).nonzero()
    return pd.DataFrame({"class": classes, "group": table.group.to_numpy()[rows]})


def groups_by_class(table: pd.DataFrame, about: CorpusFacts) -> np.ndarray:
    return np.bincount(_by_class(table, about).drop_duplicates()["class"], minlength=len(about.classes))


def class_counts(table: pd.DataFrame, about: CorpusFacts) -> pd.DataFrame:
    rows, original = (
        np.bincount(_by_class(table, about, column)["class"], minlength=len(about.classes))
        for column in ("label", "original")
    )
    share = rows / (len(table) - about.ties)
    return pd.DataFrame({"label": about.classes, "rows": rows, "share": share, "original_rows": original})
