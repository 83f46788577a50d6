from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.machines import FEWEST_PEOPLE, FEWEST_TEXTS, MachineFindings
from corpuscope.core.report.parts import Answer, Part, Section
from corpuscope.core.report.words import count, series

QUESTION = "May a machine stand in for an annotator?"


def answer(found: MachineFindings) -> Answer:
    names = {
        verdict: [f"`{row.machine}`" for row in found.machines if row.passes is verdict]
        for verdict in (True, False, None)
    }
    said = [
        f"{start} {series(names[v], 8)}."
        for v, start in ((True, "Yes:"), (False, "Not"), (None, "It cannot be told for"))
        if names[v]
    ]
    detail = said[1:]
    if names[True] or names[False]:
        detail.append(
            "A machine passes if, against at least half of the people, it agrees with the others about as well as that "
            f"person does, given a margin of {found.epsilon:g}."
        )
    if untested := next((row for row in found.machines if row.passes is None), None):
        detail.append(
            f"The test needs {FEWEST_PEOPLE} named people who each share {FEWEST_TEXTS} texts "
            "with the machine and with "
            f"another person. `{untested.machine}` has {untested.people} such, on {count(untested.texts, 'text')}."
        )
    return Answer(QUESTION, said[0], " ".join(detail), "machines")


def report(found: MachineFindings, page: AuditPage) -> Part:
    verdicts = (
        "The winning rate is the share of the people that a machine can replace, and the advantage the share of texts "
        "on which it is at least as close to the others. Agreement is with the people's label."
    )
    blocks = [
        *page.table("machines", verdicts),
        *page.table(
            "machine_classes", "By the people's label, how often each machine agrees, and what it says instead."
        ),
        *page.table("machine_disputes", "Texts on which a machine and our models agree against the people.", most=30),
    ]
    methods = (
        f"The votes of {series([row.machine for row in found.machines], 20)} are model-labelled. "
        "They entered neither the "
        "labels nor the agreement, and were judged by the alternative annotator test of Calderon et al. "
        f"(ε = {found.epsilon:g})."
    )
    return Part(
        answers=[answer(found)], sections=[Section("machines", "Machines as annotators", blocks)], methods=methods
    )
