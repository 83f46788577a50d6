"""The paper's measure of how distinct a class is: the labels of its sentences' nearest neighbours."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from corpuscope.audit import paper
from corpuscope.audit.framework.study import Result, Study
from corpuscope.audit.stats.skill import LEAST_KAPPA
from corpuscope.audit.studies.learning import LINE_UP
from corpuscope.core.report.parts import CANNOT_TELL, Answer, Part, Section

if TYPE_CHECKING:
    import pandas as pd

    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.core.figures.style import Drawing


@dataclass(frozen=True)
class HomogeneityFindings:
    """Each class's homogeneity is in the table of classes."""


def analyse(evidence: Evidence) -> Result[HomogeneityFindings]:
    import pandas as pd

    from corpuscope.audit.stats.homogeneity import homogeneity, homogeneity_by_label

    corpus, config, classes = evidence.labelled.corpus, evidence.config, evidence.about.classes
    settings = {"neighbours": config.homogeneity.neighbours, "seed": config.seed}
    if evidence.about.multi_label:
        usual, apart = homogeneity_by_label(corpus.vectors, evidence.labelled.truth, corpus.groups, **settings)
    else:
        usual, apart = homogeneity(corpus.vectors, corpus.labels, corpus.groups, classes=corpus.classes, **settings)
    table = pd.MultiIndex.from_product([classes, classes], names=["label", "neighbour"]).to_frame(index=False)
    table = table.assign(share=usual.ravel(), share_other_documents=apart.ravel())
    return Result(HomogeneityFindings(), {"homogeneity": table})


def own_shares(matrix: pd.DataFrame) -> pd.DataFrame:
    return matrix[matrix.label == matrix.neighbour].set_index("label")


def draw(found: HomogeneityFindings, evidence: Evidence) -> Iterator[Drawing]:
    from corpuscope.audit.figures.classes import homogeneity_figure

    yield homogeneity_figure(evidence.table("homogeneity"), evidence.about.classes)


def report(found: HomogeneityFindings, page: AuditPage) -> Part:
    own, claims = own_shares(page.evidence.table("homogeneity")).share, []
    detail = f"{own.min():.0%} of its sentences' nearest neighbours share its label."
    answer = Answer("Which class is least distinct?", f"{own.idxmin()}.", detail, "classes")
    # Only this answer is given without a model. By chance, neighbours share a label as often as any two rows do.
    sizes = page.evidence.table("labels").set_index("label").share
    if page.learning.all_failed:
        answer = page.learning.cannot_tell(answer.question)
    elif ((own - sizes) * sizes).sum() < LEAST_KAPPA * (sizes * (1 - sizes)).sum():
        detail = f"Similar texts share a label no more often than by chance. {LINE_UP}"
        answer = Answer(answer.question, CANNOT_TELL, detail, "classes")
    if paper.studied(page.evidence.table("labels")) == "bva":
        theirs = paper.BVA_HOMOGENEITY
        said, ours = (", ".join(f"{name} {shares[name]:.0%}" for name in theirs) for shares in (theirs, own))
        claims = [(f"Homogeneity with the Universal Sentence Encoder: {said}.", f"With {page.encoder.title}: {ours}.")]
    neighbours = page.config.homogeneity.neighbours
    return Part(
        answers=[] if page.ran("split") else [answer],
        sections=[Section("classes", "The classes", page.figures("fig9_homogeneity"))],
        methods=f"Homogeneity is the share of a text's {neighbours} nearest neighbours with its label.",
        claims=claims,
    )


STUDY = Study(
    findings=HomogeneityFindings,
    analyse=analyse,
    figures=draw,
    report=report,
    place=31,
    tables=("homogeneity",),
    settings=("seed", "homogeneity"),
    reads=("vectors",),
    memory_mb=(600, 4),
)
