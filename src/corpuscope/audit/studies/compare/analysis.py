"""Models side by side, on the same test rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from corpuscope.audit.data.read import own_model
from corpuscope.audit.data.read.model import NO_LABEL
from corpuscope.audit.data.votes import ties
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.study import Result
from corpuscope.audit.label_kind import NO_CLASS
from corpuscope.audit.stats import metrics
from corpuscope.audit.stats.trust import Estimate, Tested, estimate
from corpuscope.audit.studies.compare import LATEX, CompareFindings, ModelRow
from corpuscope.core.report.words import count
from corpuscope.core.write.latex import latex_table


class Entrant(NamedTuple):
    name: str
    tested: Tested
    probabilities: np.ndarray
    note: str = ""


def analyse(evidence: Evidence) -> Result[CompareFindings]:
    models = list(entrants(evidence))
    table = comparison_table(models, evidence)
    rows = [ModelRow(**row, note=model.note) for row, model in zip(table.to_dict("records"), models, strict=True)]
    tables = {
        "comparison": table,
        "comparison_by_class": class_comparison(models, evidence),
        "predictions": prediction_table(models, evidence),
        "confusion": confusion_table(models, evidence),
    }
    own = own_model.stored_predictions(evidence.predictions_files)
    strange = [
        (name, id, answer)
        for name, found in own.items()
        for id, answer in zip(evidence.rows.id, found.no_class, strict=True)
        if answer
    ]
    tables["no_class"] = pd.DataFrame(strange, columns=["model", "id", "answer"])
    failures = [
        f"`{learner.shown}` is left out. {next(fit.note for fit in evidence.fits_of(learner) if not len(fit.rows))}"
        for learner in evidence.learners
        if learner not in evidence.working
    ]
    intervals = {"weighted_f1": ("low", "high"), "difference": ("difference_low", "difference_high")}
    latex = latex_table(table, intervals, evidence.about.notice)
    return Result(CompareFindings(rows, failures), tables, files={LATEX: latex})


def entrants(evidence: Evidence) -> Iterator[Entrant]:
    """The main model comes first, with its first seed, and the user's own last."""
    for learner in evidence.working:
        fits = evidence.fits_of(learner)
        tested, notes = Tested.by(fits), [fit.note for fit in fits if fit.note]
        note = (
            notes[0]
            if len(notes) == len(fits)
            else f"In {len(notes)} of {len(fits)} folds: {notes[0]}"
            if notes
            else ""
        )
        yield Entrant(learner.shown, tested, np.concatenate([fit.probabilities() for fit in fits]), note)
    for name, own in own_model.stored_predictions(evidence.predictions_files).items():
        covered = tested.with_predictions(own.predicted).only(own.known[tested.rows])
        strange = (own.no_class[covered.rows] != "").sum()
        notes = [
            f"`{name}` covers {len(covered.rows):,} of {len(tested.rows):,} test rows, and is compared on those."
        ] * (len(covered.rows) < len(tested.rows))
        notes += [f"`{name}` gave {count(strange, 'answer')} outside the classes, counted as wrong."] * bool(strange)
        yield Entrant(name, covered, own.probabilities[covered.rows], " ".join(notes))


def _on_rows_of(model: Tested, other: Tested) -> Tested:
    return other.only(np.isin(other.rows, model.rows))


def rivals_of(tested: Tested, models: list[Entrant], evidence: Evidence) -> dict[str, Estimate]:
    """Each model's lead over `tested`, on the rows that it covers."""
    arguments = evidence.truth, evidence.rows.group.to_numpy(), len(evidence.about.classes)
    return {
        model.name: estimate(model.tested, *arguments, against=_on_rows_of(model.tested, tested)) for model in models
    }


def comparison_table(models: list[Entrant], evidence: Evidence) -> pd.DataFrame:
    truth, groups, classes = evidence.truth, evidence.rows.group.to_numpy(), len(evidence.about.classes)
    measures = evidence.about.kind.measures
    rows, gaps, about = [], rivals_of(models[0].tested, models, evidence), evidence.about
    for name, tested, *_ in models:
        score, gap = estimate(tested, truth, groups, classes), gaps[name]
        rows.append(
            {"model": name, "weighted_f1": score.value, "low": score.low, "high": score.high}
            | {column: tested.scores(truth, classes, measure).mean() for column, measure in measures.items()}
            | ({"mean_absolute_error": about.distance(truth[tested.rows], tested.predicted[0])} if about.scale else {})
            | {"difference": gap.value, "difference_low": gap.low, "difference_high": gap.high}
        )
    table, sizes = (
        pd.DataFrame(rows).astype(dict.fromkeys(list(rows[0])[1:], float)),
        [len(m.tested.rows) for m in models],
    )
    return table.assign(rows=sizes) if len(set(sizes)) > 1 else table


def class_comparison(models: list[Entrant], evidence: Evidence) -> pd.DataFrame:
    """Each model's F1 for each class, and its difference from the main model's with a 95% interval."""
    truth, groups, classes = evidence.truth, evidence.rows.group.to_numpy(), evidence.about.classes
    rows = []
    for model in models:
        both = model.tested, _on_rows_of(model.tested, models[0].tested)
        scores, main = (tested.scores(truth, len(classes), metrics.class_f1)[:, 0] for tested in both)
        without, main_without = (tested.left_out(truth, groups, len(classes), metrics.class_f1) for tested in both)
        for number, label in enumerate(classes):
            tested = ~np.isnan(scores[:, number])
            if tested.any():
                gaps = (scores - main)[tested, number]
                spread = None if without is None else (without - main_without)[0, :, number]
                gap = Estimate.of(gaps, spread, lowest=-1)
                rows.append((model.name, label, scores[tested, number].mean(), gap.value, gap.low, gap.high))
    columns = ["f1", "difference", "difference_low", "difference_high"]
    return pd.DataFrame(rows, columns=["model", "label", *columns]).astype(dict.fromkeys(columns, float))


def prediction_table(models: list[Entrant], evidence: Evidence) -> pd.DataFrame:
    """A tied text has a row for each label that it got a vote for, and `weight` is that label's share of its votes."""
    about, parts = evidence.about, []
    for name, tested, probabilities, _ in models:
        votes = ties.each_vote(evidence.rows.iloc[tested.rows])
        rows, predicted = evidence.rows.iloc[tested.rows[votes.row]], tested.predicted[0][votes.row]
        part = rows[["id", "document"]].assign(
            fold=about.fold_name(rows.fold.to_numpy()),
            label=about.names[votes.label],
            predicted=about.named(predicted),
            probability=about.kind.probability_of(predicted, probabilities[votes.row]).astype(float).round(4),
            weight=votes.weight.to_numpy(),
        )
        parts.append(part.sort_index(kind="stable").assign(model=name))
    columns = ["model", "id", "document", "fold", "label", "predicted", "probability"]
    return pd.concat(parts)[[*columns, "weight"] if about.ties else columns]


def confusions(evidence: Evidence, rows: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    votes, about = ties.each_vote(evidence.rows.iloc[rows]), evidence.about
    truth = about.truth(votes.label.to_numpy())
    return metrics.confusions(truth, predicted[votes.row], len(about.classes), votes.weight.to_numpy())


def confusion_table(models: list[Entrant], evidence: Evidence) -> pd.DataFrame:
    """Pairs that never occur are left out."""
    names, parts = (
        np.array([*evidence.about.classes, NO_LABEL if evidence.about.multi_label else NO_CLASS], dtype=object),
        [],
    )
    for name, tested, *_ in models:
        matrix = confusions(evidence, tested.rows, tested.predicted[0])
        label, predicted = np.nonzero(matrix)
        columns = {"label": names[label], "predicted": names[predicted], "rows": matrix[label, predicted]}
        parts.append(pd.DataFrame({"model": name} | columns))
    return pd.concat(parts)
