"""Copies of a text or of a document share a fold, and templates and boilerplate do not bind rows together."""

import random

import numpy as np
import pandas as pd
import pytest
from journals import read_declared
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from support import as_csv

from corpuscope import InputError
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.prepare import prepare
from corpuscope.models import network
from corpuscope.models.base import Training
from corpuscope.plan.config import Config


def sentence(draw, length=12):
    return " ".join(f"w{draw.randrange(3_000)}" for _ in range(length))


def swapped(text, draw, count):
    words = text.split()
    for place in draw.sample(range(len(words)), count):
        words[place] = sentence(draw, 1)
    return " ".join(words)


EDITS = {
    "a word": lambda text, draw: swapped(text, draw, 1),
    "a suffix": lambda text, draw: f"{text} (copy {draw.randrange(10**6)})",
    "a prefix": lambda text, draw: f"RT @user{draw.randrange(999)}: {text}",
    "a cut": lambda text, draw: " ".join(text.split()[: draw.randint(9, 12)]),
    "marks": lambda text, draw: text.upper().replace(" ", draw.choice(["-", ", ", "! "])),
}


@pytest.fixture
def prepared(write):
    def prepared(rows):
        entry = DatasetEntry(files=write("data.csv", as_csv(rows)))
        return prepare("data", read_declared(entry)[0], {}, entry, folds=5, seed=0)[0]

    return prepared


def near_copies(edit, seed=0):
    draw = random.Random(seed)
    originals = [(sentence(draw), draw.choice("AB")) for _ in range(120)]
    return [
        {"id": f"{number}-{copy}", "text": edit(text, draw) if copy else text, "label": label}
        for number, (text, label) in enumerate(originals)
        for copy in range(5)
    ]


@pytest.mark.parametrize("edit", EDITS)
def test_near_copies_share_a_fold_and_random_labels_score_as_chance(prepared, edit):
    table = prepared(near_copies(EDITS[edit]))
    assert (table.groupby(table.id.str.split("-").str[0]).fold.nunique() == 1).all()
    assert table.group.nunique() == 120
    terms = TfidfVectorizer().fit_transform(table.text)
    assert cross_val_score(LogisticRegression(), terms, table.label, cv=PredefinedSplit(table.fold)).mean() < 0.65


def test_chinese_near_copies(prepared):
    draw = random.Random(0)
    texts = ["".join(chr(0x4E00 + draw.randrange(2_000)) for _ in range(20)) for _ in range(30)]
    rows = [{"text": text[:9] + mark + text[10:], "label": draw.choice("AB")} for text in texts for mark in "大小"]
    assert prepared(rows).group.nunique() == 30


def test_folds_do_not_follow_the_order_of_the_rows(prepared):
    rows = near_copies(EDITS["a word"])
    folds = [prepared(order).set_index("id").fold.sort_index() for order in (rows, rows[::-1])]
    pd.testing.assert_series_equal(*folds)


def test_a_template_for_each_class_is_still_learned_and_tested(prepared):
    draw = random.Random(0)
    templates = {label: sentence(draw) for label in "ABCDEF"}
    table = prepared([{"text": f"{text} {n}", "label": label} for label, text in templates.items() for n in range(20)])
    assert (table.groupby("label").fold.nunique() == 5).all()


def test_the_network_validates_on_whole_families(prepared, monkeypatch):
    table, tasks, fit = prepared(near_copies(EDITS["a word"])), [], network.trainer.fit
    monkeypatch.setattr(network.trainer, "fit", lambda task, settings: tasks.append(task) or fit(task, settings))
    groups, labels, rows = table.group.to_numpy(), table.label.to_numpy(), np.arange(len(table))
    corpus = Corpus(labels, groups, table.fold.to_numpy(), 2, np.ones((len(rows), 16), np.float32))
    config = Config(network={"max_epochs": 1, "hidden_units": 16})
    network.fit(corpus.rows, Training(rows, labels, 2, rows[:0]), config.network, np.random.default_rng(0))
    assert len(tasks[0].validation) == 60
    assert not set(groups[tasks[0].validation]) & set(groups[tasks[0].train])


def documents(change, count=12, names=3):
    draw, rows = random.Random(0), []
    for number in range(count):
        texts = [sentence(draw) for _ in range(10)]
        for copy in range(names):
            written = change(texts, draw) if copy else texts
            rows += [{"document": f"{number}-{copy}", "text": text, "label": draw.choice("AB")} for text in written]
    return rows


@pytest.mark.parametrize(
    "change",
    [
        lambda texts, draw: texts,
        lambda texts, draw: texts[:7] + [sentence(draw) for _ in range(3)],
        lambda texts, draw: texts[3:7],
        lambda texts, draw: [swapped(text, draw, 1) for text in texts],
    ],
    ids=["whole", "revised", "excerpt", "reworded"],
)
def test_documents_that_are_mostly_copies_share_a_fold(prepared, change):
    table = prepared(documents(change))
    assert (table.groupby(table.document.str.split("-").str[0]).fold.nunique() == 1).all()
    assert table.group.nunique() == 12
    corpus = Corpus(table.label, table.group.to_numpy(), table.fold, 2, None, positions=table.position.to_numpy())
    assert corpus.rows.documents.tolist() == pd.factorize(table.document)[0].tolist()


@pytest.mark.parametrize(("stock", "used"), [(4, 4), (30, 30), (40, 25)])
def test_boilerplate_does_not_join_documents(prepared, stock, used):
    draw = random.Random(1)
    boilerplate = [sentence(draw) for _ in range(stock)]
    rows = [
        {"document": f"d{number}", "text": text, "label": draw.choice("AB")}
        for number in range(30)
        for text in draw.sample(boilerplate, used) + [sentence(draw) for _ in range(6)]
    ]
    assert prepared(rows).group.nunique() == 30


def test_too_few_different_documents_are_refused(prepared):
    with pytest.raises(InputError, match=r"3 documents \(the other 9 are copies"):
        prepared(documents(lambda texts, draw: texts, count=3, names=4))
