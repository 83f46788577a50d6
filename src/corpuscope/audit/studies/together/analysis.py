import numpy as np
import pandas as pd

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies.together import LabelSets, TogetherFindings


def analyse(evidence: Evidence) -> Result[TogetherFindings]:
    truth, classes = evidence.labelled.truth.astype(float), evidence.about.classes
    both, labels = truth.T @ truth, truth.sum(axis=1)
    table = pd.MultiIndex.from_product([classes, classes], names=["label", "other"]).to_frame(index=False)
    table = table.assign(rows=both.ravel().astype(int), share=(both / np.maximum(both.diagonal(), 1)[:, None]).ravel())
    found = LabelSets((labels == 0).sum(), (labels == 1).sum(), (labels > 1).sum())
    return Result(TogetherFindings(found), {"cooccurrence": table})
