"""A data set's chapter: each study's part, between an account of the data and of the method."""

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from corpuscope.audit import studies
from corpuscope.audit.data.splits.splitter import VALIDATION
from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.framework.trial import GIVEN
from corpuscope.audit.studies.gains.words import QUESTION as NEXT_STEP
from corpuscope.audit.studies.learning.words import QUESTION as LEARNING
from corpuscope.audit.studies.split.words import QUESTION as TRUST
from corpuscope.core.files.limits import MAX_CLASSES
from corpuscope.core.report.blocks import table
from corpuscope.core.report.chapter import (
    Chapter,
    beside_the_paper,
    joined_answers,
    joined_sections,
)
from corpuscope.core.report.methods import LABELLERS
from corpuscope.core.report.parts import Block, Part, Section
from corpuscope.core.report.words import count, percent, share
from corpuscope.models.encoders.facts import EncoderFacts

FIRST = {question: place for place, question in enumerate([LEARNING, NEXT_STEP, TRUST])}
PAPERS = ("paper", "size", "trust", "noise", "classes", "sources")  # the sections that rest on the main model


@dataclass(frozen=True)
class AuditFacts:
    kind: Literal["audit"]
    encoder: EncoderFacts


@dataclass(frozen=True)
class Trained:
    """The keys that every run with training has, whichever studies fill them."""

    curves: dict[str, object]
    trust: dict[str, object]
    noise_level: float | None


def audit_chapter(page: AuditPage) -> Chapter:
    running = sorted(map(studies.load, page.studies), key=lambda study: study.place)
    findings = [page.evidence.found(study.findings) for study in running]
    parts = [study.run("words.report", found, page) for study, found in zip(running, findings, strict=True)]
    if page.learning.main_failed:
        parts = [
            _measured(part, page) if s.rests_on_main_model else part for s, part in zip(running, parts, strict=True)
        ]
    data, claims = page.data, [claim for part in parts for claim in part.claims]
    sections = [section for part in parts for section in part.sections]
    sections += [beside_the_paper(claims if data.published else []), Section("data", "The data as read", _data(page))]
    headlines = {"Corrections applied": f"{data.corrected:,}", "Encoder": page.encoder.title}
    headlines |= {what: value for part in parts for what, value in part.headlines.items()}
    trained = [Trained({}, {}, None)] if page.evidence.has("overall") else []
    return Chapter(
        name=page.name,
        about=_about(page),
        notice=data.notice,
        notes=[note for part in parts for note in part.notes] + data.notes + page.encoder.notes,
        standing="".join(part.standing for part in parts),
        answers=sorted(joined_answers(parts), key=lambda answer: FIRST.get(answer.question, len(FIRST))),
        sections=_arranged(joined_sections(sections), page),
        claims=claims,
        methods=" ".join(filter(None, [*_method(page), *(part.methods for part in parts)])),
        headlines=headlines,
        inputs=data.inputs,
        findings=[data, AuditFacts("audit", page.encoder), *trained, *findings],
        lead=[block for part in parts for block in part.lead],
        changes=[sentence for part in parts for sentence in part.changes],
    )


def _arranged(sections: list[Section], page: AuditPage) -> list[Section]:
    """Where the answers speak of another model, the paper's studies stand together under a heading that says so."""
    papers = [section for key in PAPERS for section in sections if section.key == key]
    if not (page.voice.is_recommended and papers):
        return sections
    ours = [section for section in sections if section.key not in PAPERS]
    papers[0] = replace(papers[0], heading=f"{page.name}: the paper's studies, with the paper's `network`")
    if page.data.published:
        return [*papers, replace(ours[0], heading=f"{page.name}: beyond the paper"), *ours[1:]]
    return [*ours, *papers]


def _measured(part: Part, page: AuditPage) -> Part:
    """Its tables and figures, without the conclusions that were drawn from them."""
    return Part(
        answers=[
            replace(page.cannot_tell(answer.question), detail=f"The model `{page.main}` learns nothing to rely on.")
            for answer in part.answers
        ],
        sections=[replace(s, blocks=[block for block in s.blocks if block.kind != "text"]) for s in part.sections],
        methods=part.methods,
    )


def _about(page: AuditPage) -> str:
    documents = f" in {count(page.data.documents, 'document')}" if page.data.documents else ""
    title = "" if page.encoder.title == page.encoder.name else f" ({page.encoder.title})"
    used = " It is the one that `corpuscope predict` uses." * page.voice.is_recommended
    return (
        "F1 says how well a model finds your labels, from 0 (never) to 1 (always). The answers describe "
        f"`{page.voice.model}`.{used} "
        f"{page.data.rows:,} labelled texts{documents}, {_classes(page)} classes. Encoder: {page.encoder.name}{title}."
    )


def _classes(page: AuditPage) -> int:
    """Corrections may have emptied one."""
    return int((page.evidence.table("labels").rows > 0).sum())


def _method(page: AuditPage) -> list[str]:
    data, config = page.data, page.config
    documents = f" from {count(data.documents, 'document')}" if data.documents else ""
    credit = f", labelled by {LABELLERS[data.published]}" if data.published else ""
    sentences = [
        data.notice,
        f"Following Westermann et al., we audited {page.name} ({data.rows:,} texts{documents}, "
        f"{_classes(page)} classes{credit}).",
    ]
    if data.ties:
        sentences.append(
            f"A further {count(data.ties, 'text')} ({share(data.ties / (data.ties + data.rows))} of all), on which the "
            "annotators tied, were not trained on. Each was tested as one text, shared equally among its votes."
        )
    if data.corrected:
        sentences.append(f"{count(data.corrected, 'label')} had been corrected after model-assisted review.")
    if data.adjudicated:
        sentences.append(f"{count(data.adjudicated, 'tied or unlabelled text')} had been given a label in that review.")
    sentences.append(
        f"Texts were {'represented by' if page.encoder.name == GIVEN else 'embedded with'} {page.encoder.title}."
    )
    if page.evidence.has("overall"):
        model, unit = config.main_model.partition(":")[0], "document" if data.documents else "distinct text"
        sentences.append(f"The main classifier was {config.described(model, multi_label=data.multi_label)}.")
        if model == "network":
            held_out = f"A random {percent(config.network.validation_share)} of the training rows"
            has_dev = (page.evidence.rows.fold == VALIDATION).any()
            sentences.append(f"{'The dev rows' if has_dev else held_out} served for validation.")
        sentences.append(_split(page, unit))
    return sentences


def _split(page: AuditPage, unit: str) -> str:
    folds, seed = len(page.about.fold_names), page.config.seed
    if page.about.split == "ours":
        return f"We used {folds} folds, split by {unit} (seed {seed})."
    given = f"{folds} folds" if folds > 1 else f"test set of {count((page.evidence.rows.fold == 0).sum(), 'text')}"
    origin = "of an earlier run" if page.about.split == "earlier folds" else "given with the data"
    return f"We used the {given} {origin} (seed {seed})."


def _data(page: AuditPage) -> list[Block]:
    files = pd.DataFrame(
        {"file": file.name, "format": file.format, "encoding": file.encoding}
        | {f"{role} column": column or "" for role, column in file.chosen.items()}
        for file in page.data.files
    )

    return [
        *page.table("labels", "Table 1: the rows of each class.", ["label", "rows", "share", "paper"], MAX_CLASSES),
        *table(files, "The files, and the columns that were used.", name="files"),
        *(page.files("corrected.csv", "journal.csv") if "corrected" in page.table_files else []),
        *page.table("unplaced", "Corrections that do not count now, and why."),
        *page.table("skipped", "What was set aside, and why."),
    ]
