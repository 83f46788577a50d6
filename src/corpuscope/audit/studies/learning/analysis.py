from collections.abc import Iterator

import numpy as np

from corpuscope.audit.data.cautions import class_counts, groups_by_class
from corpuscope.audit.data.read import own_model
from corpuscope.audit.data.splits.order import same_text_key
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.framework.scores import Prediction
from corpuscope.audit.framework.study import Result
from corpuscope.audit.stats.skill import Skill, skill_of
from corpuscope.audit.stats.trust import Tested
from corpuscope.audit.studies import suspects
from corpuscope.audit.studies.learning import LINE_UP, MAIN, SEARCH, Learning, LearningFindings
from corpuscope.audit.studies.suspects.alignment import shift_of
from corpuscope.core.report.words import count

FEW_ROWS, FEW_GROUPS = 10, 3  # of a class, for a model to learn it
ONE_TEXT = 0.5  # of the rows


def _fullest(fits: list[Prediction]) -> Tested:
    """Each fold's first fit on the most rows. A noise curve starts with the clean labels."""
    by_fold = ([fit for fit in fits if fit.fold == fold] for fold in sorted({fit.fold for fit in fits}))
    return Tested.by([max(own, key=lambda fit: fit.train_rows) for own in by_fold])


def _skills(evidence: Evidence) -> Iterator[tuple[str, Skill]]:
    names = {"": MAIN} | {learner.name: learner.shown for learner in evidence.working[1:]}
    by_model = {name: [fit for fit in evidence.fits if fit.model == model] for model, name in names.items()}
    models = {name: _fullest(fits) for name, fits in by_model.items() if fits}
    for name, own in own_model.stored_predictions(evidence.predictions_files if models else ()).items():
        models[name] = models[MAIN].with_predictions(own.predicted).only(own.known[models[MAIN].rows])
    for name, tested in models.items():
        yield (
            name,
            skill_of(evidence.rows, evidence.truth, tested.rows, tested.predicted[0], len(evidence.about.classes)),
        )
    if (search := evidence.found(suspects.SuspectFindings)) and search.search_skill:
        yield SEARCH, search.search_skill


def _cause(evidence: Evidence, shift: int) -> str:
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
