"""A chapter of the report: all that it says of one data set or collection."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from corpuscope.core.job import InputFile
from corpuscope.core.report.blocks import table
from corpuscope.core.report.parts import Answer, Block, Claim, Part, Section, ShownTable, Text


@dataclass(frozen=True, kw_only=True)
class Chapter:
    name: str
    about: str
    notice: str
    notes: list[str]
    answers: list[Answer]
    sections: list[Section]
    claims: list[Claim]
    methods: str
    headlines: dict[str, str]
    inputs: list[InputFile]
    findings: list[object]  # the dataclasses whose fields make up its entry in summary.json
    standing: str = ""
    lead: Sequence[Block] = ()
    changes: Sequence[str] = ()  # since the previous run

    def reworded(self, change: Callable[[str], str]) -> "Chapter":
        """With its prose changed, and not the users' texts in its tables."""

        def block(shown: Block) -> Block:
            if isinstance(shown, Text):
                return Text(change(shown.text))
            return replace(shown, caption=change(shown.caption)) if isinstance(shown, ShownTable) else shown

        return replace(
            self,
            notes=list(map(change, self.notes)),
            answers=[replace(a, headline=change(a.headline), detail=change(a.detail)) for a in self.answers],
            sections=[replace(section, blocks=list(map(block, section.blocks))) for section in self.sections],
        )


def joined_answers(parts: Sequence[Part]) -> list[Answer]:
    return [
        replace(
            answer,
            detail=" ".join([answer.detail, *(p.cautions[q] for p in parts if (q := answer.question) in p.cautions)]),
        )
        for part in parts
        for answer in part.answers
    ]


def joined_sections(sections: Sequence[Section]) -> list[Section]:
    """Those with one key become one, and empty ones go."""
    by_key: dict[str, Section] = {}
    for section in sections:
        first = by_key.setdefault(section.key, replace(section, blocks=[]))
        by_key[section.key] = replace(first, blocks=[*first.blocks, *section.blocks])
    return [section for section in by_key.values() if section.blocks]


def beside_the_paper(claims: Sequence[Claim]) -> Section:
    frame = pd.DataFrame(claims, columns=["The paper", "This run"])
    caption = "What the paper claims, beside what this run found."
    return Section("paper", "Beside the paper", table(frame, caption, name="claims"))
