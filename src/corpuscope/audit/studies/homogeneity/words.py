from corpuscope.audit import paper
from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.stats.skill import LEAST_KAPPA
from corpuscope.audit.studies.homogeneity import HomogeneityFindings
from corpuscope.audit.studies.homogeneity.analysis import own_shares
from corpuscope.audit.studies.learning import LINE_UP
from corpuscope.core.report.parts import CANNOT_TELL, Answer, Part, Section
from corpuscope.core.report.words import share


def report(found: HomogeneityFindings, page: AuditPage) -> Part:
    own, claims = own_shares(page.evidence.table("homogeneity")).share, []
    detail = f"{share(own.min())} of its sentences' nearest neighbours share its label."
    answer = Answer("Which class is least distinct?", f"{own.idxmin()}.", detail, "classes")
    # Only this answer is given without a model. By chance, neighbours share a label as often as any two rows do.
    sizes = page.evidence.table("labels").set_index("label").share
    if page.learning.all_failed:
        answer = page.cannot_tell(answer.question)
    elif ((own - sizes) * sizes).sum() < LEAST_KAPPA * (sizes * (1 - sizes)).sum():
        detail = f"Similar texts share a label no more often than by chance. {LINE_UP}"
        answer = Answer(answer.question, CANNOT_TELL, detail, "classes")
    if paper.studied(page.evidence.table("labels")) == "bva":
        theirs = paper.BVA_HOMOGENEITY
        said, ours = (", ".join(f"{name} {share(shares[name])}" for name in theirs) for shares in (theirs, own))
        claims = [(f"Homogeneity with the Universal Sentence Encoder: {said}.", f"With {page.encoder.title}: {ours}.")]
    neighbours = page.config.homogeneity.neighbours
    return Part(
        answers=[] if page.ran("split") else [answer],
        sections=[Section("classes", "The classes", page.figures("fig9_homogeneity"))],
        methods=f"Homogeneity is the share of a text's {neighbours} nearest neighbours with its label.",
        claims=claims,
    )
