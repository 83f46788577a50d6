"""Which unlabelled sentences and documents to annotate next. benchmarks/selection.py compares the strategies."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.labels.spelling import joined
from corpuscope.audit.data.splits.order import same_text_key
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.linear import probabilities
from corpuscope.audit.studies.annotate import AnnotateFindings
from corpuscope.audit.studies.learning import learning_of
from corpuscope.core.storage import store

SENTENCE_COLUMNS = ["rank", "id", "document", "text", "predicted", "uncertainty"]
DOCUMENT_COLUMNS = ["rank", "document", "sentences", "uncertainty"]


def analyse(evidence: Evidence) -> Result[AnnotateFindings]:
    sentences, documents = pd.DataFrame(columns=SENTENCE_COLUMNS), pd.DataFrame(columns=DOCUMENT_COLUMNS)
    texts, vectors = evidence.pool_files
    if len(pool := store.read_frame(texts)[0]):
        labels, seed = evidence.about.classes, evidence.seed
        sentences, documents = rank_pool(evidence.labelled.corpus, labels, pool, store.read_vectors(vectors)[0], seed)
    if learning_of(evidence).all_failed:  # the reading page would offer these as suggestions
        sentences = sentences.assign(predicted="")
    tables = {"annotate_sentences": sentences[SENTENCE_COLUMNS], "annotate_documents": documents[DOCUMENT_COLUMNS]}
    return Result(AnnotateFindings(), tables)


def predict_pool(vectors: np.ndarray, labels: np.ndarray, pool: np.ndarray, classes: int) -> np.ndarray:
    return probabilities(LogisticRegression(C=10, max_iter=100), vectors, labels, pool, classes)


def uncertainty(probability: np.ndarray) -> np.ndarray:
    """One minus the margin between the two likeliest classes."""
    second, best = np.sort(probability, axis=1)[:, -2:].T
    return 1 - (best - second)


def rank_pool(
    corpus: Corpus, classes: list[str], pool: pd.DataFrame, vectors: np.ndarray, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Sentences by uncertainty. Documents in a random order, which uncertainty did not reliably beat."""
    names = np.array(classes, dtype=object)
    if corpus.membership is None:
        probability = predict_pool(corpus.vectors, corpus.labels, vectors, corpus.classes)
        predicted, unsure = names[probability.argmax(axis=1)], uncertainty(probability)
    else:  # a text is as uncertain as its least certain label
        each = [predict_pool(corpus.vectors, has.astype(int), vectors, 2) for has in corpus.membership[corpus.labels].T]
        predicted = np.array([joined(names[row]) for row in np.array(each)[:, :, 1].T >= 0.5])
        unsure = np.max(list(map(uncertainty, each)), axis=0)
    pool = pool.assign(
        predicted=predicted,
        uncertainty=unsure,
        repeat=pool.text.map(same_text_key).duplicated(),  # a second copy teaches nothing new
    )
    sentences = pool.sort_values(["repeat", "uncertainty"], ascending=[True, False], ignore_index=True)
    documents = pool[pool.document != ""].groupby("document").uncertainty.agg(sentences="size", uncertainty="mean")
    documents = documents.sample(frac=1, random_state=seed).reset_index()
    return sentences.assign(rank=sentences.index + 1), documents.assign(rank=documents.index + 1)
