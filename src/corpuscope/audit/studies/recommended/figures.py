from collections.abc import Iterator

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.forecast.figures import forecast_figure
from corpuscope.audit.studies.gains.figures import gains_figure
from corpuscope.audit.studies.recommended import RecommendedFindings
from corpuscope.core.figures.style import Drawing, short


def draw(found: RecommendedFindings, evidence: Evidence) -> Iterator[Drawing]:
    model = found.recommended
    if model.gains:
        yield gains_figure(model.gains)._replace(name="recommended_gains")
    if model.forecast and (model.forecast.trusted or model.forecast.backtest):
        overall, ahead, tested = (evidence.table(f"recommended/{name}") for name in ("overall", "forecast", "backtest"))
        drawn = forecast_figure(overall, ahead if model.forecast.trusted else None, tested, evidence.about.unit)
        yield drawn._replace(name="recommended_forecast", title=f"{drawn.title}, for {short(model.model)}")
