"""Finding wrong labels beside cleanlab, on the same embeddings."""

import one_thread  # noqa: F401  # isort: skip

import tempfile
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from common import SHARED, load_corpus, rival, show
from sklearn.metrics import average_precision_score

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.stats.homogeneity import homogeneity
from corpuscope.audit.studies.noise_confusion.trials import confused_labels
from corpuscope.audit.studies.suspects.ranking import label_evidence

NOISE, SEEDS = 0.1, 2


def cases() -> Iterator[tuple[str, pd.DataFrame, Corpus, np.ndarray]]:
    """A name, the table, the corpus with its wrong labels, and which they are."""
    table, corpus = load_corpus("sitent_errors")
    source = pd.read_csv(SHARED / "labelled" / "sitent_errors.csv", index_col="id").loc[table.id]
    yield "SitEnt, real errors", table, corpus, (source.label != source.true_label).to_numpy()
    table, corpus = load_corpus("noisy_ag_news")
    source = pd.read_csv(SHARED / "labelled" / "noisy_ag_news.csv").iloc[table.id.astype(int) - 1]
    yield "Noisy AG News, real errors", table, corpus, (source.label != source.true_label).to_numpy()
    for name in ("bva", "isc"):
        table, corpus = load_corpus(name)
        similar, _ = homogeneity(
            corpus.vectors, corpus.labels, corpus.groups, classes=corpus.classes, neighbours=20, seed=0
        )
        for kind, matrix in (("random", np.ones_like(similar)), ("confusion", similar)):
            for random in map(np.random.default_rng, range(SEEDS)):
                wrong = random.permutation(len(table)) < NOISE * len(table)
                labels = np.where(wrong, confused_labels(corpus.labels, matrix, random), corpus.labels)
                yield f"{name}, 10% {kind}", table, replace(corpus, labels=labels), wrong


def main() -> None:
    rows = []
    for name, table, corpus, wrong in cases():
        probability, *_ = label_evidence(corpus, table.text.tolist(), in_documents=bool(table.document.iloc[0]), seed=0)
        with tempfile.NamedTemporaryFile(suffix=".npy") as file:
            np.save(file.name, corpus.vectors)
            (theirs,) = rival("cleanlab_quality", [[file.name, corpus.labels.tolist()]])
        ours = probability[np.arange(len(table)), corpus.labels]
        rows.append([name, *(average_precision_score(wrong, -np.array(quality)) for quality in (theirs, ours))])
    means = pd.DataFrame(rows, columns=["data", "cleanlab", "corpuscope"]).groupby("data", sort=False).mean()
    show("Average precision", means.assign(gain=means.corpuscope - means.cleanlab))


if __name__ == "__main__":
    main()
