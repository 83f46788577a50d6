"""Suggested codes on the Hallmarks of Cancer abstracts, from `past` to `new`, beside a linear SVM."""

import one_thread  # noqa: F401  # isort: skip

import numpy as np
import pandas as pd
from common import SHARED, show
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import LinearSVC

from corpuscope.screening.stages.coding import chosen, probabilities

table = pd.read_csv(SHARED / "coded/hallmarks.csv", keep_default_na=False)
texts, is_past = (table.title + " " + table.abstract).to_numpy(), (table.part == "past").to_numpy()
truth = table.hallmark.str.get_dummies("; ").to_numpy(bool)
held_out, new = probabilities(pd.concat([table[is_past], table[~is_past]]), truth[is_past], seed=0)
terms = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit(texts[is_past])
svm = OneVsRestClassifier(LinearSVC(class_weight="balanced")).fit(terms.transform(texts[is_past]), truth[is_past])
said = {
    "corpuscope, within past": (truth[is_past], chosen(held_out, held_out, truth[is_past])),
    "corpuscope": (truth[~is_past], chosen(new, held_out, truth[is_past])),
    "linear SVM": (truth[~is_past], np.asarray(svm.predict(terms.transform(texts[~is_past])), bool)),
}
show(
    "F1",
    pd.DataFrame({n: {kind: f1_score(*pair, average=kind) for kind in ("micro", "macro")} for n, pair in said.items()}),
)
