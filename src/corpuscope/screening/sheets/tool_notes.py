"""Decisions in the forms that ASReview and Rayyan use. ASReview has no maybe, which is relevant to it."""

import json
import re
from collections.abc import Sequence

from corpuscope.screening.ledger.marks import Mark

ASREVIEW_LABELS = {"include": "1", "maybe": "1", "exclude": "0", "": ""}
_RAYYAN = {"include": "Included", "exclude": "Excluded", "maybe": "Maybe"}
_DECISION = re.compile(
    r"(?:ASReview_(?:relevant|irrelevant|not_seen)\b|RAYYAN-INCLUSION:\s*\\?\{[^}]*\}?"
    r"|RAYYAN-EXCLUSION-REASONS:(?:(?!RAYYAN-|USER-NOTES:|</)[^|])*)[\s|;]*"
)


def without_decisions(note: str) -> str:
    """Reference managers join a tool's mark and a person's own words into one note."""
    rest, marks = _DECISION.subn("", note)
    return re.sub(r"<p>\s*</p>", "", rest).strip(" |;,\n").removeprefix("[]") if marks else note


def decision_notes(outcome: Mark, votes: Sequence[Mark]) -> list[str]:
    """The notes of a RIS record. An undecided record has none."""
    if not outcome.decision:
        return []

    def text(value: str) -> str:
        return json.dumps(value, ensure_ascii=False)

    named = [(text(vote.screener.replace('"', "'") or "corpuscope"), vote) for vote in votes]
    parts = ["RAYYAN-INCLUSION: {" + ", ".join(f'{name}=>"{_RAYYAN[str(v.decision)]}"' for name, v in named) + "}"]
    if reasons := dict.fromkeys(vote.reason for vote in votes if vote.reason and vote.decision == "exclude"):
        parts.append("RAYYAN-EXCLUSION-REASONS: " + ",".join(reasons).replace(" | ", ","))
    if notes := [f"{name}=>[{text(vote.note)}]" for name, vote in named if vote.note]:
        parts.append("USER-NOTES: {" + ", ".join(notes) + "}")
    return ["ASReview_irrelevant" if outcome.decision == "exclude" else "ASReview_relevant", " | ".join(parts)]
