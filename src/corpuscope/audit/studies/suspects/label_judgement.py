"""All the evidence on each label put together, as far as it can be relied on."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from corpuscope.audit.data.read import own_model
from corpuscope.audit.data.votes.ties import is_tied
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.stats import metrics
from corpuscope.audit.stats.skill import Skill, skill_of
from corpuscope.audit.studies.suspects import doubts
from corpuscope.audit.studies.suspects.alignment import shift_of
from corpuscope.audit.studies.suspects.misspelt import misspellings, respelled
from corpuscope.audit.studies.suspects.ranking import (
    UNLEARNED_TRUST,
    LabelEvidence,
    label_evidence,
    with_copies_by_label,
)


class Judgement(NamedTuple):
    probabilities: np.ndarray  # (labelled rows, classes)
    skill: Skill  # of our models
    judged: bool  # whether any model is fit to doubt a label
    unlearned: list[str]
    misspelt: dict[str, str]


def judge_labels(whole: Evidence) -> Judgement:
    evidence, labelled = whole.labelled, ~is_tied(whole.rows)
    rows, about, truth, classes = evidence.rows, evidence.about, evidence.truth, len(evidence.about.classes)
    found, unlearned, by_text = _by_our_models(evidence)
    skill, marks = skill_of(rows, truth, np.arange(len(rows)), by_text, classes), metrics.marks(truth, classes)
    sizes = marks.sum(axis=0)
    judged = skill.learned
    if not judged:  # the user's model may still add to the classes' shares
        found, unlearned = np.tile((sizes + 1) / (len(rows) + 2), (len(rows), 1)), unlearned[:0]
    for stored in own_model.stored_predictions(evidence.predictions_files).values():
        own = own_model.OwnPredictions(*(part[labelled] for part in stored))
        if skill.learned or skill_of(rows, truth, np.flatnonzero(own.known), own.predicted[own.known], classes).learned:
            found, judged = doubts.with_own_model(found, own, truth), True
            found = found if skill.learned else np.where(own.known[:, None], found, _trusting(truth, classes))
    judged = judged and not shift_of(rows)
    found = doubts.with_votes(found, rows, evidence.votes, about) if judged else _trusting(truth, classes)
    f1 = metrics.class_f1(metrics.tally(truth, by_text, classes))
    slips = misspellings(rows, about, dict(zip(about.classes, f1, strict=True)))
    names = [name for number in unlearned if judged and (name := about.classes[number]) not in slips]
    return Judgement(respelled(found, truth, slips, about.classes), skill, bool(judged), names, slips)


def _by_our_models(evidence: Evidence) -> LabelEvidence:
    rows, texts = evidence.rows, evidence.rows.text.tolist()
    corpus = replace(evidence.corpus, folds=np.unique(rows.own_fold, return_inverse=True)[1])
    if not evidence.about.multi_label:
        return label_evidence(corpus, texts, in_documents=evidence.about.documents > 0, seed=evidence.seed)
    found = doubts.held_out_by_label(corpus, evidence)
    return found._replace(probabilities=with_copies_by_label(found.probabilities, corpus, texts))


def _trusting(truth: np.ndarray, classes: int) -> np.ndarray:
    others = (1 - UNLEARNED_TRUST) / (1 if truth.ndim == 2 else classes - 1)
    return np.where(metrics.marks(truth, classes), UNLEARNED_TRUST, others)
