"""An unused column that groups the rows as documents would, such as `patient_id`."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from corpuscope.audit.data.read.model import Example
from corpuscope.audit.data.read.sides import words_of
from corpuscope.audit.data.splits.copies import text_families
from corpuscope.audit.data.splits.likeness import term_matrix
from corpuscope.core.errors import InputError, quoted

# A name only decides how much evidence the data must give. The first kind stands for whoever or whatever the texts
# come from; the second for another labelling, which goes with the label by its nature.
ORIGINS = set(
    "patient subject participant respondent interviewee person speaker author writer user customer client student "
    "essay interview transcript conversation dialog dialogue thread session encounter admission visit meeting call "
    "report note record letter article paper study book chapter story episode video contract case doc document "
    "judgment opinion ticket pmid doi mrn".split()
)
LABELLINGS = set("label labels class category subcategory topic intent tag tags type prediction predicted pred".split())
_NUMBERING = {"id", "ids", "no", "nr", "num", "number", "name", "key", "code", "uuid", "ref", "meta", "metadata"}
FEWEST_GROUPS, FEWEST_ORIGINS = 8, 4
GROUPED_SHARE = 0.2  # of the rows have another in their group
SAME_LABEL = 0.2  # kappa, between the labels of two rows of a group
FLATTERY = 0.03  # in accuracy
SURE = 3  # standard errors
SAMPLE, SAMPLE_OF_GROUP = 2_000, 50


def refuse_hidden_documents(name: str, rows: Sequence[Example], unused: Mapping[str, Sequence[str]]) -> None:
    if not unused or not rows:
        return
    table = pd.DataFrame(rows, columns=Example._fields)
    table["label"] = pd.factorize(table.label)[0]
    for column, cells in sorted(unused.items(), key=lambda item: not _names_origin(item[0])):
        values = pd.Series(cells)
        grouped = table.assign(group=pd.factorize(values)[0])[(values != "") & values.duplicated(keep=False)]
        if len(grouped) >= GROUPED_SHARE * len(table) and (sign := _sign_of_documents(column, grouped)):
            raise InputError(
                f"{name}: the column {quoted(column)} groups the rows: {sign}. A split by row would flatter the "
                f"scores. Keep each group in one fold with --document {quoted(column)}, or split by row with "
                "--document none (`document:` in a config)."
            )


def _names_origin(column: str) -> bool:
    words = [word if word in ORIGINS else word.removesuffix("id") for word in words_of(column)]
    words = [word for word in words if word and word not in _NUMBERING]
    return bool(words) and words[-1] in ORIGINS


def _sign_of_documents(column: str, rows: pd.DataFrame) -> str:
    """`rows` are those that share their group with another."""
    is_origin, groups = _names_origin(column), rows.group.nunique()
    if groups < (FEWEST_ORIGINS if is_origin else FEWEST_GROUPS) or _is_a_labelling(column, rows):
        return ""
    if (rows.split != "").all() and (rows.groupby("group").split.nunique() == 1).all():
        return ""  # the user's split keeps the groups together
    group, by_chance = rows.group.to_numpy(), (rows.group.value_counts(normalize=True) ** 2).sum()
    if is_origin and _above_chance(group[1:] == group[:-1], by_chance):
        return f"each of its {groups:,} values marks a run of rows"
    if not is_origin and _label_agreement(rows) < SAME_LABEL:
        return ""
    sample = _sample(rows)
    group, label = sample.group.to_numpy(), sample.label.to_numpy()
    alike, by_chance = _likeness(sample), (sample.group.value_counts(normalize=True) ** 2).sum()
    if is_origin and _above_chance(group[alike.argmax(axis=1)] == group, by_chance):
        return "rows with the same value have alike texts"
    # Leaving out a group also leaves out rows of its class. Groups shuffled within each class cost that and no more.
    shuffled = sample.groupby("label").group.transform(np.random.default_rng(0).permutation).to_numpy()
    gain = _is_right_without(shuffled, alike, label).astype(int) - _is_right_without(group, alike, label)
    if gain.mean() >= FLATTERY and gain.sum() > SURE * np.sqrt(np.abs(gain).sum()):
        return "rows with the same value have alike texts and labels"
    return ""


def _is_a_labelling(column: str, rows: pd.DataFrame) -> bool:
    """By its name, or because it has about one value for each class."""
    if _names_origin(column):
        return False
    return bool(LABELLINGS & set(words_of(column))) or rows.group.nunique() < 1.5 * rows.label.nunique()


def _above_chance(hits: np.ndarray, chance: float) -> bool:
    return bool(hits.mean() > chance + max(0.1, SURE * np.sqrt(chance * (1 - chance) / len(hits))))


def _label_agreement(rows: pd.DataFrame) -> float:
    own, whole = rows.groupby(["group", "label"]).text.transform("size"), rows.groupby("group").text.transform("size")
    by_chance = (rows.label.value_counts(normalize=True) ** 2).sum()
    return (((own - 1) / (whole - 1)).mean() - by_chance) / (1 - by_chance) if by_chance < 1 else 0


def _sample(rows: pd.DataFrame) -> pd.DataFrame:
    """Some rows from each of some groups."""
    random = np.random.default_rng(0)
    rows = rows.iloc[random.permutation(len(rows))].groupby("group").head(SAMPLE_OF_GROUP)
    turn = random.permutation(rows.group.max() + 1)[rows.group]
    return rows.iloc[np.argsort(turn, kind="stable")[:SAMPLE]]


def _is_right_without(group: np.ndarray, alike: np.ndarray, label: np.ndarray) -> np.ndarray:
    """Whether the most alike text outside a row's group has its label."""
    return label[np.where(group[:, None] == group, -1, alike).argmax(axis=1)] == label


def _likeness(rows: pd.DataFrame) -> np.ndarray:
    """(rows, rows), and -1 between copies, since those share a fold anyway."""
    terms = term_matrix(rows.text.tolist())
    _, term, holders = np.unique(terms.indices, return_inverse=True, return_counts=True)
    weighted = sparse.csr_array((np.log(len(rows) / holders)[term], term, terms.indptr))
    alike = (weighted @ weighted.T).toarray()
    alike /= np.sqrt(alike.diagonal()) + 1e-9
    family = text_families(rows.text, rows.label.to_numpy())
    alike += 1e-9 * np.random.default_rng(0).random(alike.shape)  # or ties would go to the first group
    alike[family[:, None] == family] = -1
    return alike
