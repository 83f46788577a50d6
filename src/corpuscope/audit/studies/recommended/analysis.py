from dataclasses import replace

import pandas as pd

from corpuscope.audit.config import Forecast
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.scores import score_tables
from corpuscope.audit.framework.study import Result
from corpuscope.audit.framework.trial import CHOSEN
from corpuscope.audit.stats.trust import Tested
from corpuscope.audit.studies import choice
from corpuscope.audit.studies.classes import analysis as classes
from corpuscope.audit.studies.compare.analysis import entrants, rivals_of
from corpuscope.audit.studies.forecast import ForecastFindings
from corpuscope.audit.studies.forecast.analysis import forecast_from
from corpuscope.audit.studies.forecast.extrapolation import BACKTEST_COLUMNS, FORECAST_COLUMNS
from corpuscope.audit.studies.gains.analysis import steps_from
from corpuscope.audit.studies.learning import Learning, LearningFindings, learning_of
from corpuscope.audit.studies.recommended import Recommended, RecommendedFindings
from corpuscope.audit.studies.split.analysis import trust_in
from corpuscope.models import MODELS


def analyse(evidence: Evidence) -> Result[RecommendedFindings]:
    """The other studies' analyses, on this model's fits."""
    chosen = evidence.found(choice.ChoiceFindings)
    assert chosen
    learner = evidence.learners[chosen.choice.learner]
    whole, coarse = evidence.fits_of(learner), [fit for fit in evidence.fits if fit.model == CHOSEN]
    sizes = [fit._replace(study="size") for fit in coarse if fit.study == "coarse_size"]
    errors = [fit._replace(study="noise") for fit in coarse if fit.study == "coarse_noise"]
    today = min(fit.x for fit in whole)
    sizes += [fit._replace(study="size", x=today) for fit in whole if sizes]
    errors = [fit._replace(study="noise", x=0) for fit in whole if errors] + errors
    overall, scores = score_tables([*sizes, *whole, *errors], evidence.truth, evidence.about)
    trust = trust_in(Tested.by(whole), evidence)

    learned = learning_of(evidence).by(learner.shown, is_main=learner == evidence.learners[0])
    own = replace(
        evidence,
        fits=whole,
        given={"overall": overall, "scores": scores},
        known=[LearningFindings(Learning("learned" if learned else "nothing"))],
    )
    target = Forecast.model_validate(evidence.settings).target_f1
    outlook, ahead, tested = (
        forecast_from(own, target, today=trust.f1) if sizes else (None, pd.DataFrame(), pd.DataFrame())
    )
    own = replace(own, given={**own.given, **({"forecast": ahead} if outlook else {})})
    own = replace(own, known=[*own.known, *([ForecastFindings(outlook)] if outlook else [])])
    by_class = classes.analyse(own)
    users = [model for model in entrants(evidence) if model.name.partition(":")[0] not in MODELS]
    steps = (
        steps_from(own, trust, rivals_of(Tested.by(whole), users, evidence), ["noise"] * bool(errors))
        if learned
        else []
    )
    found = Recommended(
        learner.shown, trust.f1, trust.low, trust.high, trust, outlook, by_class.findings.classes, steps
    )
    tables = {"overall": overall, "scores": scores, "classes": by_class.tables["classes"]}
    tables |= {
        "forecast": ahead.reindex(columns=FORECAST_COLUMNS),
        "backtest": tested.reindex(columns=BACKTEST_COLUMNS),
    }
    return Result(RecommendedFindings(found), {f"recommended/{name}": table for name, table in tables.items()})
