import numpy as np
import pandas as pd

from corpuscope.audit.data.cautions import class_counts, groups_by_class
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies import forecast, noise, suspects
from corpuscope.audit.studies.classes import IN_LATEX, LATEX, ClassFindings, ClassRow, Correlations, class_table
from corpuscope.audit.studies.classes.verdicts import RESPELL
from corpuscope.audit.studies.compare.analysis import confusions
from corpuscope.audit.studies.homogeneity.analysis import own_shares
from corpuscope.audit.studies.learning import learning_of
from corpuscope.audit.studies.suspects.misspelt import misspellings
from corpuscope.core.write.latex import latex_table


def analyse(evidence: Evidence) -> Result[ClassFindings]:
    rows, classes = evidence.rows, evidence.about.classes
    columns: dict[str, pd.Series] = {}
    if evidence.fits:
        tested, predicted = map(np.concatenate, zip(*((fit.rows, fit.predicted) for fit in evidence.fits), strict=True))
        columns |= class_table.fold_columns(evidence.table("scores"))
        columns["confused_with"] = class_table.commonest_confusions(confusions(evidence, tested, predicted), classes)
    if evidence.has("homogeneity"):
        own = own_shares(evidence.table("homogeneity"))
        columns |= {"homogeneity": own.share, "homogeneity_other_documents": own.share_other_documents}
    if (ahead := evidence.found(forecast.ForecastFindings)) and ahead.forecast.trusted:
        columns |= class_table.gain_columns(evidence.table("forecast"), evidence.table("scores"))
    if (noisy := evidence.found(noise.NoiseFindings)) and noisy.noise_level:
        columns["noise_drop"] = class_table.noise_drop(
            evidence.table("scores"), next(iter(noisy.curves)), noisy.noise_level
        )
    learning = learning_of(evidence)
    if evidence.has("comparison_by_class") and not learning.all_failed:
        columns |= class_table.rival_columns(evidence.table("comparison_by_class"))
    support = class_counts(rows, evidence.about).set_index("label").rows
    table = class_table.class_table(
        support, groups_by_class(rows, evidence.about), columns, learned=not learning.main_failed
    )
    search, f1 = evidence.found(suspects.SuspectFindings), dict(zip(table.label, table.f1, strict=True))
    slips = search.misspelt if search else misspellings(evidence.labelled.rows, evidence.about, f1)
    table.loc[table.label.isin(slips) & ((table.support > 0) | table.f1.notna()), "verdict"] = RESPELL
    correlations = (class_table.correlation_with_f1(table, name) for name in Correlations.__annotations__)
    found = ClassFindings([ClassRow(**row) for row in table.to_dict("records")], Correlations(*correlations))
    latex = latex_table(table[IN_LATEX].dropna(axis=1, how="all"), {}, evidence.about.notice)
    return Result(found, {"classes": table}, files={LATEX: latex})
