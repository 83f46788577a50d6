"""The four classifiers on the same folds: their scores, and the CPU seconds that a fit and its predictions take.

python benchmarks/models.py [--data NAME ...] [--models NAME ...]
"""

import one_thread  # noqa: F401  # isort: skip

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd
from common import SHARED, load_corpus, minilm, show
from sklearn.metrics import f1_score

from corpuscope import models
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.splits.splitter import TRAINING_ONLY, VALIDATION
from corpuscope.models.base import Training
from corpuscope.models.classifier import Classifier
from corpuscope.plan.config import Config

SINGLE_LABEL = ["bva", "isc", "csabstruct", "marro_uk"]
MULTI_LABEL = ["unfair_tos_en", "mulms_az"]


def single_label(name: str) -> Corpus:
    table, corpus = load_corpus(name)
    return replace(corpus, texts=table.text.tolist(), positions=table.position.to_numpy())


def multi_label(name: str, *, embed: bool) -> Corpus:
    """With the authors' folds or split, and (rows, classes) booleans as its labels."""
    table = pd.read_csv(SHARED / "labelled" / f"{name}.csv", keep_default_na=False)
    labels = table.label.str.get_dummies("#").drop(columns="none", errors="ignore").to_numpy(bool)
    roles = {"train": TRAINING_ONLY, "dev": VALIDATION, "test": 0}
    folds = pd.factorize(table.fold, sort=True)[0] if "fold" in table else table.split.map(roles).to_numpy()
    vectors = minilm(table.text) if embed else np.zeros((len(table), 1), np.float32)
    documents, positions = pd.factorize(table.document)[0], table.groupby("document").cumcount().to_numpy()
    return Corpus(labels, documents, folds, labels.shape[1], vectors, table.text.tolist(), positions)


def measure(corpus: Corpus, name: str, most_folds: int | None = None) -> dict[str, float]:
    """Scores over the test rows of all folds together."""
    model, truth, predicted, start = Classifier.of(name, Config()), [], [], time.process_time()
    for fold, (train, test) in enumerate(list(corpus.splitter.split())[:most_folds]):
        training = Training(train, corpus.labels[train], corpus.classes, corpus.splitter.validation)
        parameters = model.fit(corpus.rows, training, np.random.default_rng([0, 2, fold])).parameters
        found = model.predict(parameters, corpus.rows, test)
        predicted.append(found >= parameters["thresholds"] if training.multi_label else found.argmax(axis=1))
        truth.append(corpus.labels[test])
    seconds, pair = (time.process_time() - start) / len(truth), (np.concatenate(truth), np.concatenate(predicted))
    return {kind: f1_score(*pair, average=kind) for kind in ("weighted", "micro", "macro")} | {"seconds": seconds}


def with_one_label(corpus: Corpus) -> Corpus:
    """Each row keeps its first label, and rows without any form a class."""
    labels = np.where(corpus.labels.any(axis=1), corpus.labels.argmax(axis=1), corpus.classes)
    return replace(corpus, labels=labels, classes=corpus.classes + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", nargs="+", default=SINGLE_LABEL + MULTI_LABEL)
    parser.add_argument("--models", nargs="+", default=list(models.MODELS), choices=models.MODELS)
    chosen = parser.parse_args()
    embed = any(models.MODELS[name].reads_vectors for name in chosen.models)
    for data in chosen.data:
        corpus = multi_label(data, embed=embed) if data in MULTI_LABEL else single_label(data)
        table = pd.DataFrame({name: measure(corpus, name) for name in chosen.models}).T
        if data in MULTI_LABEL:
            alone = [measure(with_one_label(corpus), name, most_folds=1)["seconds"] for name in chosen.models]
            table["times one label"] = table.seconds / alone
        show(f"F1 on {data}", table)


if __name__ == "__main__":
    main()
