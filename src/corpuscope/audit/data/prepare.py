"""From a data set as read to the table that every study uses, or a reason why it cannot be studied."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.corrections import class_names
from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.audit.data.splits import copies, own_split
from corpuscope.audit.data.splits.dealing import assign_folds
from corpuscope.audit.data.splits.order import in_reading_order, same_text_key
from corpuscope.audit.data.votes import ties
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.spelling import in_order, label_key

MIN_ROWS = 20
MAX_SOURCES = 50


def prepare(
    name: str,
    dataset: Dataset,
    corrections: Mapping[Example, str],
    entry: DatasetEntry,
    *,
    folds: int,
    seed: int,
    notice: str = "",
) -> tuple[pd.DataFrame, CorpusFacts]:
    """The table of `corpus_table`, under the user's split if they give one.

    `own_fold` always tests every row, which the search for wrong labels needs. `earlier` is what was predicted for
    the row by the run that gave the folds.
    """
    is_given, dataset = entry.has_own_split, ties.with_tied_rows(dataset)
    table = corpus_table(name, dataset, corrections, folds=folds, seed=seed, fewer_folds=is_given)
    table = table.assign(own_fold=table.fold, earlier="")
    number = {label: index for index, label in enumerate(dataset.classes)}
    sets = {label: [number[member] for member in dataset.sets[label]] for label in in_order(dataset.sets)}
    facts = CorpusFacts(dataset.classes, len(dataset.documents), notice, sets, rows_in_files=dataset.rows_in_files)
    facts = replace(
        facts,
        ties=len(dataset.tied),
        has_ids=dataset.has_ids,
        scale=_scale(name, dataset, entry.ordinal),
        splitter=dataset.splitter,
    )
    ties.refuse_untaught(name, table)
    if entry.source:
        _check_sources(name, table)
    if not is_given:
        return table, replace(facts, fold_names=list(map(str, range(folds))))
    if entry.folds_from:
        labels = facts.names[table.label]
        table["split"], table["earlier"], model = own_split.from_earlier_run(entry.folds_from[0], table, labels, seed)
        facts = replace(facts, earlier_model=model)
    table["fold"], names = own_split.numbered(name, table)
    if table.fold.min() >= 0 and (table.groupby("group").fold.nunique() == 1).all():
        table["own_fold"] = table.fold
    ties.refuse_untaught(name, table)
    return table, replace(
        facts,
        split="test files" if entry.has_test_files else "earlier folds" if entry.folds_from else "column",
        fold_names=names,
    )


def _scale(name: str, dataset: Dataset, given: list[str]) -> list[str]:
    names = class_names(dataset)
    scale = [names.get(label_key(label), label) for label in given]
    if given and (dataset.sets or len(set(scale)) < len(scale) or set(names.values()) - set(scale)):
        raise InputError(
            f"{name}: --ordinal needs one label a text, and must name each of {listing(names.values(), 30)} once."
        )
    return scale


def _check_sources(name: str, table: pd.DataFrame) -> None:
    if len(blank := table.id[(table.source == "") & ~table.admitted]):
        raise InputError(f"{name}: row {quoted(blank.iloc[0])} has no source. Fill it in, or leave out --source.")
    table["source"] = table.source.replace("", "unknown")
    if not 1 < (sources := table.source.nunique()) <= MAX_SOURCES:
        raise InputError(
            f"{name}: --source needs 2 to {MAX_SOURCES} sources, and its column has {sources:,}. Choose another."
        )


def refuse_more_splits(name: str, facts: CorpusFacts, laid_out: int) -> None:
    """The jobs are laid out before the data is read."""
    if (found := len(facts.fold_names)) > laid_out:
        raise InputError(f"{name}: your split has {found} folds. Add `splits: {found}` to the data set in the config.")


def corpus_table(
    name: str, dataset: Dataset, corrections: Mapping[Example, str], *, folds: int, seed: int, fewer_folds: bool = False
) -> pd.DataFrame:
    """The rows in reading order, with the fields of `Example` and these columns.

    `original` is the label before corrections, `confirmed` whether a person has judged the row, and `admitted`
    whether it had no label before that. `group` numbers the documents, or without documents the texts, and
    copies share a number. `position` is the place in the document.
    """
    rows = in_reading_order(dataset.rows)
    number = {label: index for index, label in enumerate(in_order(dataset.sets) or dataset.classes)}
    table = pd.DataFrame(rows, columns=Example._fields)
    table["label"] = np.array([number[corrections.get(row, row.label)] for row in rows], dtype=np.int64)
    table["original"] = np.array([number[row.label] for row in rows], dtype=np.int64)
    table["confirmed"] = [row in corrections for row in rows]
    table["admitted"] = table.order.isin(dataset.admitted)
    table["group"], names = _groups(table, in_documents=bool(dataset.documents))
    table["position"] = table.groupby("document").cumcount() if dataset.documents else 0
    table = ties.with_votes_of_ties(table, dataset)
    folds = max(2, min(folds, ties.untied(table).group.nunique())) if fewer_folds else folds
    _refuse_unusable(name, dataset, ties.untied(table), folds)
    # Folds follow the original labels, so that scores before and after corrections share their split.
    strata = (
        None
        if dataset.documents
        else table.original.mask(ties.is_tied(table), -1).groupby(table.group).first().tolist()
    )
    table["fold"] = assign_folds(names, folds, seed, strata)[table.group]
    return table


def _groups(table: pd.DataFrame, *, in_documents: bool) -> tuple[np.ndarray, list[str]]:
    """Each row's group, and each group's name, which is that of its first member."""
    if table.empty:
        return np.empty(0, np.int64), []
    labels = table.original.to_numpy()
    if in_documents:
        groups = copies.document_families(pd.factorize(table.document)[0], table.text, labels)
    else:
        groups = copies.text_families(table.text, labels)
    first = table.iloc[np.unique(groups, return_index=True)[1]]
    return groups, (first.document if in_documents else first.text.map(same_text_key)).tolist()


def _refuse_unusable(name: str, dataset: Dataset, table: pd.DataFrame, folds: int) -> None:
    labels = in_order(dataset.sets) or dataset.classes
    used = [labels[label] for label in table.label.unique()]
    if len(used) < 2:
        found = f"every labelled row is {quoted(used[0])}" if used else "no row has a label"
        raise InputError(f"{name}: {found}, and the audit needs two classes. Check the column with --label.")
    if len(table) < MIN_ROWS:
        raise InputError(f"{name}: {len(table)} labelled rows are too few to study. Label at least {MIN_ROWS}.")
    if 2 * len(used) > len(table) and not dataset.sets:
        raise InputError(f"{name}: {len(used)} classes in {len(table)} rows. Check the column with --label.")
    groups = table.group.nunique()
    if groups < folds:
        unit = "documents" if dataset.documents else "distinct texts"
        fewer = f"use --folds {groups}, " if groups > 1 else ""
        by_row = "split by row with --document none, " if dataset.documents else ""
        named = (table.document if dataset.documents else table.text.map(same_text_key)).nunique()
        copied = f" (the other {named - groups:,} are copies or near copies of them)" if named > groups else ""
        raise InputError(f"{name}: {groups} {unit}{copied} cannot fill {folds} folds; {fewer}{by_row}or add {unit}.")
