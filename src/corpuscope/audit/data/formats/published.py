"""The three data sets of the paper, with its class names in the order of its Table 1."""

import json
from collections.abc import Callable
from pathlib import Path

from corpuscope.audit.data.formats.folder import read_documents
from corpuscope.audit.data.read.model import Dataset, Example
from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile

CASES_PER_DOCUMENT = 10
SENTENCE_FILES = ("cbp_sentence.json", "-sentence.json")  # in StatInt's releases of 2019 and 2021

BVA = {
    "Sentence": "Other",
    "FindingSentence": "Finding",
    "EvidenceSentence": "Evidence",
    "LegalRuleSentence": "Rule",
    "CitationSentence": "Citation",
    "ReasoningSentence": "Reasoning",
}
ISC = {
    "Facts": "Facts",
    "Ruling by Lower Court": "Ruling (lower)",
    "Argument": "Argument",
    "Ratio of the decision": "Ratio",
    "Statute": "Statute",
    "Precedent": "Precedent",
    "Ruling by Present Court": "Ruling (present)",
}
STATINT = {
    "no value": "No Value",
    "potential value": "Potential",
    "certain value": "Certain",
    "high value": "High",
}


def read_bva(files: list[Path]) -> Dataset:
    decisions = [json.loads(SourceFile.open(file).text) for file in files]
    rows = [
        Example(sentence["sentID"], str(decision["docID"]), sentence["text"].strip(), BVA[sentence["rhetRole"][0]])
        for decision in decisions
        for sentence in decision["sentences"]
    ]
    return Dataset(rows, list(BVA.values()))


def read_isc(files: list[Path]) -> Dataset:
    lines = read_documents("isc", [SourceFile.open(file) for file in files]).annotations
    return Dataset([Example(a.id, a.document or "", a.text, ISC[a.labels[0]]) for a in lines], list(ISC.values()))


def read_statint(files: list[Path]) -> Dataset:
    members = [member for member in SourceFile.open(files[0]).members() if member.name.endswith(SENTENCE_FILES)]
    try:
        sentences = json.loads(members[0].text)
        documents = pseudo_documents(list(dict.fromkeys(sentence["case_id"] for sentence in sentences.values())))
        rows = [
            Example(id, documents[s["case_id"]], s["text"].strip(), STATINT[s["label"]]) for id, s in sentences.items()
        ]
    except (IndexError, KeyError, ValueError, AttributeError) as error:
        raise InputError(f"{files[0]}: not laid out like the other terms ({error!r}). Choose another term.") from None
    return Dataset(rows, [name for name in STATINT.values() if any(row.label == name for row in rows)])


def pseudo_documents(cases: list[str]) -> dict[str, str]:
    """Groups of ten cases in the given order. The remainder joins the last group."""
    last = max(len(cases) // CASES_PER_DOCUMENT, 1)
    return {case: f"cases-{min(index // CASES_PER_DOCUMENT + 1, last):02}" for index, case in enumerate(cases)}


READERS: dict[str, Callable[[list[Path]], Dataset]] = {
    "bva": read_bva,
    "isc": read_isc,
    "statint": read_statint,
}
