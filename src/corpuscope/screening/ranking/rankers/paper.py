"""The ORRCA paper's recipe. It names both SVR and log loss, so both are here."""

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVR, LinearSVR

from corpuscope.core.errors import InputError
from corpuscope.screening.ranking.rankers.base import Scorer, Texts

# The kernel model's fit time grows with the square of the rows: half a minute here, hours at ORRCA's size.
MAX_KERNEL_ROWS = 5_000


class Paper:
    def __init__(self, texts: Texts, model: str, *, positive_weight: float, history_size: int) -> None:
        self.titles = np.array(texts.titles, dtype=object)
        self.whole = self.titles + " " + np.array(texts.abstracts, dtype=object)
        self.positive_weight = positive_weight
        self.model = "linear svr" if model == "svr" and history_size > MAX_KERNEL_ROWS else model
        self.description = {
            "svr": "kernel SVR",
            "linear svr": f"linear SVR (kernel SVR would take too long above {MAX_KERNEL_ROWS:,} records)",
            "logistic": "logistic regression",
        }[self.model] + f" on TF-IDF of 1- to 3-grams, with inclusions weighted {positive_weight:g}"

    def fit(self, rows: np.ndarray, included: np.ndarray, worth: np.ndarray | None = None) -> Scorer:
        tfidf = TfidfVectorizer(ngram_range=(1, 3), stop_words="english")  # its tokens leave out punctuation
        model = {
            "svr": SVR(),
            "linear svr": LinearSVR(epsilon=SVR().epsilon, max_iter=5000, random_state=0),
            "logistic": LogisticRegression(solver="liblinear", random_state=0),
        }[self.model]
        try:
            features = tfidf.fit_transform(self.whole[rows])
        except ValueError:
            raise InputError("The history has no words to learn from. Export it with titles and abstracts.") from None
        weight = np.where(included, self.positive_weight, 1) * (1 if worth is None else worth)
        model.fit(features, included.astype(int), sample_weight=weight)
        predict = model.decision_function if self.model == "logistic" else model.predict
        return lambda rows, *, titles_only=False: predict(
            tfidf.transform((self.titles if titles_only else self.whole)[rows])
        )

    def p(self, scores: np.ndarray) -> np.ndarray:
        """The paper's p, which it compares with σ. An SVR's output is no probability, and may leave 0 to 1."""
        return expit(scores) if self.model == "logistic" else np.clip(scores, 0, 1)


def svr(texts: Texts, positive_weight: float, history_size: int) -> Paper:
    return Paper(texts, "svr", positive_weight=positive_weight, history_size=history_size)


def logistic(texts: Texts, positive_weight: float, history_size: int) -> Paper:
    return Paper(texts, "logistic", positive_weight=positive_weight, history_size=history_size)
