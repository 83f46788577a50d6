"""Do the models learn anything? Every answer that rests on a model consults this finding first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np

from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.stats.trust import Tested
from corpuscope.audit.studies import suspects
from corpuscope.core.report.parts import CANNOT_TELL, Answer, Part, Section, text
from corpuscope.core.report.words import count, series

if TYPE_CHECKING:
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.audit.framework.scores import Prediction
    from corpuscope.audit.stats.skill import Skill

QUESTION = "What can this audit tell?"
MAIN, SEARCH = "the main model", "the search for wrong labels"
FEW_ROWS, FEW_GROUPS = 10, 3  # of a class, for a model to learn it
ONE_TEXT = 0.5  # of the rows
LINE_UP = (
    "The likely cause is that the labels no longer line up with their texts, as after sorting or shifting one column. "
    "Read a few rows, and check the columns with --text and --label."
)


@dataclass(frozen=True)
class Learning:
    verdict: Literal["learned", "only another model", "nothing", "untested"] = "untested"
    cause: str = ""  # the likely one, where the main model learns nothing
    kappa: dict[str, float] = field(default_factory=dict)  # by model, 0 by chance and 1 if always right
    learned_by: list[str] = field(default_factory=list)

    @property
    def main_failed(self) -> bool:
        return self.verdict in ("only another model", "nothing")

    @property
    def all_failed(self) -> bool:
        return self.verdict == "nothing"

    def cannot_tell(self, question: str, detail: str = "") -> Answer:
        who = "The models learn" if self.all_failed else "The main model learns"
        return Answer(
            question, CANNOT_TELL, f"{who} nothing to rely on; see the first answer. {detail}".strip(), "skill"
        )


@dataclass(frozen=True)
class LearningFindings:
    learning: Learning


def learning_of(evidence: Evidence) -> Learning:
    found = evidence.found(LearningFindings)
    return found.learning if found else Learning()


def _fullest(fits: list[Prediction]) -> Tested:
    """Each fold's first fit on the most rows. A noise curve starts with the clean labels."""
    by_fold = ([fit for fit in fits if fit.fold == fold] for fold in sorted({fit.fold for fit in fits}))
    return Tested.by([max(own, key=lambda fit: fit.train_rows) for own in by_fold])


def _skills(evidence: Evidence) -> Iterator[tuple[str, Skill]]:
    from corpuscope.audit.data.read import own_model
    from corpuscope.audit.stats.skill import skill_of

    names = {"": MAIN} | {learner.name: learner.shown for learner in evidence.learners[1:]}
    by_model = {name: [fit for fit in evidence.fits if fit.model == model] for model, name in names.items()}
    models = {name: _fullest(fits) for name, fits in by_model.items() if fits}
    for own in map(own_model.stored_predictions, evidence.predictions_files if models else ()):
        models[own_model.NAME] = models[MAIN].with_predictions(own.predicted)
    for name, tested in models.items():
        yield (
            name,
            skill_of(evidence.rows, evidence.truth, tested.rows, tested.predicted[0], len(evidence.about.classes)),
        )
    if (search := evidence.found(suspects.SuspectFindings)) and search.search_skill:
        yield SEARCH, search.search_skill


def _cause(evidence: Evidence, shift: int) -> str:
    from corpuscope.audit.data.cautions import class_counts, groups_by_class
    from corpuscope.audit.data.splits.order import same_text_key

    rows, about = evidence.rows, evidence.about
    if shift:
        return (
            f"The labels seem not to line up with their texts: a text fits the label {count(abs(shift), 'row')} "
            f"further {'down' if shift > 0 else 'up'} better than its own. Check whether a cell was added or deleted."
            + " If a label really depends on that other row, add --model context."
            * bool(about.documents)
        )
    if (copies := rows.text.map(same_text_key).value_counts().max()) > ONE_TEXT * len(rows):
        return f"The likely cause is that {copies:,} of {len(rows):,} rows hold one text. Check the column with --text."
    sizes = class_counts(rows, about).rows.to_numpy()
    smaller = np.argsort(-sizes, kind="stable")[1:]  # one large class alone teaches nothing
    smaller = smaller[sizes[smaller] > 0] if sizes[smaller].any() else np.flatnonzero(sizes)
    if (usual := int(np.median(sizes[smaller]))) < FEW_ROWS:
        return f"The likely cause is too few rows: a typical class has {usual}. Label more of each, or join classes."
    if about.documents and np.median(groups_by_class(rows, about)[smaller]) < FEW_GROUPS:
        return "The likely cause is that most classes occur in one or two documents only. Label more documents."
    return f"{LINE_UP} If they do line up, the labels may be too hard to learn from this many rows."


def analyse(evidence: Evidence) -> Result[LearningFindings]:
    from corpuscope.audit.studies.suspects.alignment import shift_of

    if not (skills := dict(_skills(evidence))):
        return Result(LearningFindings(Learning()))
    # Whoever chooses `context` may well have labels that depend on the rows nearby.
    in_context = MAIN in skills and skills[MAIN].learned and evidence.learners[0].model == "context"
    shift = 0 if in_context else shift_of(evidence.labelled.rows)
    learned = [name for name, skill in skills.items() if skill.learned and not shift]
    kappa = {name: skill.kappa for name, skill in skills.items()}
    if MAIN in learned or (learned and MAIN not in skills):
        return Result(LearningFindings(Learning("learned", "", kappa, learned)))
    # `context` can learn from a row's place alone, whatever its text says.
    from_text = any(name.partition(":")[0] != "context" for name in learned)
    cause = "" if from_text else _cause(evidence, shift)
    return Result(LearningFindings(Learning("only another model" if learned else "nothing", cause, kappa, learned)))


def answer(found: Learning) -> Answer:
    if found.all_failed:
        return Answer(QUESTION, "Cannot tell anything yet: the models learn nothing to rely on.", found.cause, "skill")
    if found.cause:
        headline = "Cannot tell much: only a row's place and neighbours predict its label, and its own text does not."
        return Answer(QUESTION, headline, found.cause, "skill")
    ours = [name for name in found.learned_by if name not in (SEARCH, "yours")]
    best = max(ours, key=found.kappa.__getitem__, default="combined")
    detail = (
        f"Something can be learned here, as {series(found.learned_by)} showed. The likely cause is an encoder that "
        f"does not suit these texts, or too few rows for this model. Run again with --model {best}."
    )
    return Answer(
        QUESTION, "Little, until you change the model: the main one does no better than chance.", detail, "skill"
    )


def report(found: LearningFindings, page: AuditPage) -> Part:
    if not (learning := found.learning).main_failed:
        return Part()
    blocks = text(
        "Cohen's kappa between held-out predictions and the labels is 0 by chance, and 1 if they always agree.",
        f"It is {series([f'{kappa:z.2f} for {name}' for name, kappa in learning.kappa.items()], 10)}.",
        "A model is relied on if its kappa is clearly above chance, if it had more than a few rows of most classes,",
        "and if the texts do not predict the labels of nearby rows better than their own.",
    )
    return Part(
        answers=[answer(learning)],
        sections=[Section("skill", "What the models learned", blocks)],
        methods="The classifier failed a test of whether its predictions follow the labels, so its scores say nothing.",
    )


STUDY = Study(
    findings=LearningFindings,
    analyse=analyse,
    report=report,
    place=0,
    reads=("predictions",),
    fits_of=("split", "compare"),
    else_fits_of=("noise", "size", "size_sentences"),
    after=("suspects",),
)
