import numpy as np
import pandas as pd

from corpuscope.audit.config import Homogeneity
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.homogeneity import MAX_QUERIES, homogeneity, nearest
from corpuscope.audit.stats.metrics import ratio
from corpuscope.audit.studies.homogeneity import HomogeneityFindings


def analyse(evidence: Evidence) -> Result[HomogeneityFindings]:
    corpus, classes = evidence.labelled.corpus, evidence.about.classes
    settings = {"neighbours": Homogeneity.model_validate(evidence.settings).neighbours, "seed": evidence.seed}
    if evidence.about.multi_label:
        usual, apart = homogeneity_by_label(corpus.vectors, evidence.labelled.truth, corpus.groups, **settings)
    else:
        usual, apart = homogeneity(corpus.vectors, corpus.labels, corpus.groups, classes=corpus.classes, **settings)
    table = pd.MultiIndex.from_product([classes, classes], names=["label", "neighbour"]).to_frame(index=False)
    table = table.assign(share=usual.ravel(), share_other_documents=apart.ravel())
    return Result(HomogeneityFindings(), {"homogeneity": table})


def homogeneity_by_label(
    vectors: np.ndarray, truth: np.ndarray, groups: np.ndarray, *, neighbours: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The same for (rows, classes) booleans: the share of a label's neighbours that have each label."""
    random, classes = np.random.default_rng(seed), truth.shape[1]
    most = MAX_QUERIES // classes if truth.any(axis=1).sum() > MAX_QUERIES else MAX_QUERIES
    asked = np.zeros_like(truth)
    for label in range(classes):
        asked[random.permutation(np.flatnonzero(truth[:, label]))[:most], label] = True
    sums, counts = np.zeros((2, classes, classes)), np.zeros((2, classes, classes))
    for rows, kind, near in nearest(vectors, groups, np.flatnonzero(asked.any(axis=1)), neighbours):
        found = (near >= 0)[:, :, None]
        sums[kind] += asked[rows].T @ (truth[near] & found).sum(axis=1)
        counts[kind] += asked[rows].T @ found.sum(axis=1)
    return ratio(sums[0], counts[0]), ratio(sums[1], counts[1])


def own_shares(matrix: pd.DataFrame) -> pd.DataFrame:
    return matrix[matrix.label == matrix.neighbour].set_index("label")
