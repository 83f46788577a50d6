"""The other tools, each with its defaults. common.rival runs this in their own environment."""

import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd


def _asreview(file: str, rows: list[int]) -> tuple[Any, Any, np.ndarray]:
    """ASReview's default model, with the features and the right answers of these rows of the file."""
    from asreview.learner import ActiveLearningCycle
    from asreview.models.models import get_ai_config

    table = pd.read_csv(file).fillna({"title": "", "abstract": ""}).iloc[rows]
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    return cycle, cycle.transform(table), table.included.to_numpy()


def asreview_order(file: str, history: list[int], candidates: list[int]) -> list[int]:
    """Trained once on the history. Positions among the candidates, best first."""
    cycle, features, included = _asreview(file, history + candidates)
    cycle.fit(features[: len(history)], included[: len(history)])
    return cycle.rank(features[len(history) :]).tolist()


def asreview_reading(file: str, known: list[int], candidates: list[int], batch: int) -> list[int]:
    """Active learning from known inclusions. Positions among the candidates, down to the last inclusion.

    It can't learn without an exclusion, so it takes the candidates one by one until it meets one.
    """
    cycle, features, included = _asreview(file, known + candidates)
    read = np.arange(np.argmin(included) + 1)
    while included[read].sum() < included.sum():
        cycle.fit(features[read], included[read])
        unread = np.setdiff1d(np.arange(len(included)), read)
        read = np.append(read, unread[cycle.rank(features[unread])[:batch]])
    return (read[len(known) :] - len(known)).tolist()


def cleanlab_quality(vectors: str, labels: list[int]) -> list[float]:
    from cleanlab.rank import get_label_quality_scores
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    model = LogisticRegression(max_iter=300)
    probabilities = cross_val_predict(model, np.load(vectors), labels, method="predict_proba")
    return get_label_quality_scores(np.array(labels), probabilities).tolist()


def bib_dedupe_groups(file: str) -> list[list[str]]:
    from bib_dedupe.bib_dedupe import block, cluster, match, prep

    return [list(group) for group in cluster(match(block(prep(pd.read_csv(file), cpu=1), cpu=1), cpu=1))]


def buscarpy_p(decisions: list[int], total: int) -> float:
    from buscarpy import calculate_h0

    return float(calculate_h0(decisions, total))


def ppi_intervals(truth: list[list[float]], said: list[list[float]], samples: list[list[int]]) -> list[Any]:
    """For each sample, the lower and the upper ends for each class."""
    from ppi_py import ppi_mean_ci

    classes = list(zip(np.array(truth).T, np.array(said).T, strict=True))
    ends = ([ppi_mean_ci(y[rows], p[rows], np.delete(p, rows), alpha=0.05) for y, p in classes] for rows in samples)
    return [np.reshape(each, (-1, 2)).T.tolist() for each in ends]


def sentence_transformers(model: str, texts: Sequence[str], threads: int) -> tuple[float, list[list[float]]]:
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(threads)
    loaded, start = SentenceTransformer(f"sentence-transformers/{model}", device="cpu"), time.perf_counter()
    vectors = loaded.encode(texts, normalize_embeddings=True)
    return time.perf_counter() - start, vectors.tolist()


if __name__ == "__main__":
    name, file = sys.argv[1], Path(sys.argv[2])
    file.write_text(json.dumps([globals()[name](*call) for call in json.loads(file.read_text())]))
