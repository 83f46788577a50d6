from dataclasses import replace

import pandas as pd

from corpuscope.audit.config import Forecast
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.studies.forecast import ForecastFindings, Outlook, extrapolation
from corpuscope.audit.studies.learning import learning_of


def analyse(evidence: Evidence) -> Result[ForecastFindings]:
    outlook, ahead, tested = forecast_from(evidence, Forecast.model_validate(evidence.settings).target_f1)
    return Result(ForecastFindings(outlook), {"forecast": ahead, "backtest": tested})


def forecast_from(
    evidence: Evidence, target: float | None, today: float | None = None
) -> tuple[Outlook, pd.DataFrame, pd.DataFrame]:
    """With `today`, the forecast starts from that very score."""
    overall = evidence.table("overall")
    curves = extrapolation.mean_curves(overall, evidence.table("scores"))
    ahead, tested = extrapolation.forecast(curves), extrapolation.backtest(curves)
    errors = extrapolation.backtest_errors(tested)
    if today is not None and (whole := ahead.label == extrapolation.OVERALL).any():
        scores = ahead.loc[whole, ["f1", "low", "high"]]
        ahead.loc[whole, list(scores)] = (scores + today - scores.f1.iloc[0]).clip(0, 1)
    measured = extrapolation.last_doubling(overall[overall.study == "size"].pivot_table("weighted_f1", "x", "fold"))
    outlook = replace(
        extrapolation.outlook(curves[extrapolation.OVERALL], ahead, errors, target), last_doubling=measured
    )
    if learning_of(evidence).main_failed:  # a curve of chance scores is no basis for a forecast
        outlook = Outlook(documents=outlook.documents, backtest=None, trend="unknown")
        ahead, tested = ahead.head(0), tested.head(0)
    return outlook, ahead, tested
