"""Over many generated findings, no two answers contradict each other."""

import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd

from corpuscope.audit.config import AuditConfig
from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.framework.voice import Voice
from corpuscope.audit.stats.trust import Estimate
from corpuscope.audit.studies import baselines, forecast, split, suspects
from corpuscope.audit.studies.choice.analysis import simplest
from corpuscope.audit.studies.forecast import extrapolation
from corpuscope.audit.studies.forecast import words as more_data
from corpuscope.audit.studies.gains import words as next_step
from corpuscope.audit.studies.gains.analysis import steps_from
from corpuscope.audit.studies.split import words as score

SIZES = np.array([2, 5, 10, 20, 40])


def generated(random):
    """From a random curve, through the analyses that a run uses."""
    top, room, noise = random.uniform(0.6, 0.95), random.choice([0, 0.1, 0.5]), random.choice([0.001, 0.03])
    by_fold = pd.DataFrame((top - room * SIZES**-0.5)[:, None] + random.normal(0, noise, (5, 5)), SIZES).clip(0, 1)
    curves = {"": by_fold.mean(axis=1)}
    tested = extrapolation.backtest_errors(extrapolation.backtest(curves))
    outlook = extrapolation.outlook(curves[""], extrapolation.forecast(curves), tested, random.choice([None, 0.7, 0.9]))
    outlook, f1 = replace(outlook, last_doubling=extrapolation.last_doubling(by_fold)), curves[""].iloc[-1]
    trust = split.Trust(
        f1=f1,
        low=f1 - 0.03,
        high=f1 + 0.02,
        fold_low=0,
        fold_high=1,
        seeds=1,
        variance=None,
        macro_f1=f1,
        majority_f1=0.2,
    )
    ceiling, lost = random.choice([None, 0.7, 0.99]), random.uniform(0, 0.2)
    found = [
        forecast.ForecastFindings(outlook),
        baselines.BaselineFindings(baselines.Baselines(0.2, ceiling)),
        suspects.SuspectFindings(suspects.Suspects(200, int(random.choice([0, 5, 150])))),
    ]
    overall = pd.DataFrame({"study": "noise", "x": [0, 0.15], "fold": 0, "weighted_f1": [f1, f1 - lost]})
    evidence = SimpleNamespace(
        about=CorpusFacts(["A", "B"], 50, "", fold_names=list("01234")),
        rows=range(1000),
        labelled=SimpleNamespace(truth=np.arange(1000) % 2),
        found=lambda kind: next((each for each in found if isinstance(each, kind)), None),
        table={"overall": overall, "labels": pd.DataFrame({"label": ["A", "B"], "share": 0.5})}.get,
    )
    rivals = (
        {"mine": Estimate(lead := random.normal(0, 0.02), lead - 0.01, lead + 0.01)} if random.random() < 0.5 else {}
    )
    voice = Voice("words", True, True, trust, outlook, [], steps_from(evidence, trust, rivals, ["noise"]), ceiling)
    data, sheets = SimpleNamespace(pool=0, ties=0), {"review": "review.xlsx"}
    return SimpleNamespace(
        voice=voice,
        evidence=evidence,
        about=evidence.about,
        data=data,
        sheet_names=sheets,
        config=AuditConfig(),
        path=lambda: "data",
    )


def test_no_two_answers_contradict_each_other():
    random, seen = np.random.default_rng(0), set()
    for page in (generated(random) for _ in range(150)):
        voice = page.voice
        step, more = next_step.answer(page), more_data.answer(voice, voice.outlook, "documents")
        everything = " ".join(f"{a.headline} {a.detail}" for a in (step, more, score.answer(voice.trust, page)))
        advises_more, idle = "as many documents again" in step.headline, "as it is" in step.headline
        seen.add((advises_more, idle, more.headline.split()[0]))
        assert not (advises_more and more.headline.startswith(("No.", "Probably not")))
        assert not (idle and more.headline.startswith(("Yes", "Perhaps")))
        assert not (advises_more and "more data cannot show a gain" in everything)
        assert not (step.headline.startswith("Label") and not more.headline.startswith("Yes"))
        assert not (
            voice.trust.f1 >= (voice.outlook.target or 1)
            and re.search("needs about|out of reach|cannot be told", more.detail)
        )
        gains = [float(gain) for gain in re.findall(r"(?:add|added|:) ([+-]\d\.\d+)", step.detail)]
        assert idle or gains[0] == max(gains)
        assert "-0.000" not in everything
    assert len(seen) >= 6


def test_of_two_that_cannot_be_told_apart_the_simpler_is_chosen():
    scores = {0: 0.7, 1: 0.8, 2: 0.805}
    chosen = [
        simplest([0, 1, 2], scores, int, lambda n, best, gap=gap: scores[best] - scores[n] <= gap) for gap in (0, 0.01)
    ]
    assert chosen == [2, 1]
