"""One screener's decision on one record, and the words in which people and tools write it."""

import html
import re
from typing import Literal, NamedTuple

from corpuscope.screening.records.fields.markup import without_tags
from corpuscope.screening.records.model import Record

Decision = Literal["include", "exclude", "maybe"]


class RecordVote(NamedTuple):
    decision: Decision
    screener: str = ""  # empty where the file does not say
    reason: str = ""
    note: str = ""


Votes = tuple[RecordVote, ...]  # none where the record is unread

_SPELLINGS: dict[Decision | None, str] = {
    "include": "1,yes,y,true,included,include,in,i,relevant,accept,accepted,wahr,ja",
    "exclude": "0,no,n,false,excluded,exclude,out,e,irrelevant,not relevant,reject,rejected,not included,falsch,nein",
    "maybe": "maybe,unsure,uncertain,unclear,conflict,?",
    None: ",unread,unseen,not seen,not_seen,unscreened,not screened,undecided,nan,#n/a,<na>",
}
WORDS = {word: decision for decision, words in _SPELLINGS.items() for word in words.split(",")}

_ASREVIEW = re.compile(r"(?<![^\s>;'\"\[])ASReview_(relevant|irrelevant|not_seen)(?![^\s<;'\"\]])")
_RAYYAN_PART = re.compile(r"(RAYYAN-[A-Z-]+|USER-NOTES):")
_RAYYAN_VOTE = re.compile(r'"([^"]*)"\s*(?:=>|:)\s*"?([\w-]+)')
_RAYYAN_NOTES = re.compile(r'"([^"]*)"\s*(?:=>|:)\s*\[((?:\s*"(?:[^"\\]|\\.)*",?)*)')
_RAYYAN_NUMBERS: dict[str, Decision] = {"1": "include", "0": "maybe", "-1": "exclude"}


def outcome(votes: Votes) -> bool | None:
    """A maybe or a disagreement goes on to full text, so it counts as an inclusion."""
    return any(vote.decision != "exclude" for vote in votes) if votes else None


def asreview_votes(record: Record) -> Votes | None:
    """None where the record has no note of ASReview's. Reference managers wrap and join such notes."""
    marks = [mark for _, value in record.fields if "ASReview_" in value for mark in _ASREVIEW.findall(value)]
    if not marks:
        return None
    return tuple(RecordVote(decision) for mark in marks if (decision := WORDS[mark]))[:1]


def rayyan_votes(record: Record) -> Votes | None:
    """From `RAYYAN-INCLUSION: {"Ana"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: ... | USER-NOTES: {"Ana"=>["..."]}`.

    A record that has been through Rayyan twice has two sets of votes, and the later one counts.
    Raises ValueError for a vote that cannot be read.
    """
    parts: dict[str, str] = {}
    for _, value in record.fields:
        if "RAYYAN-" in value or "USER-NOTES:" in value:
            _, *pieces = _RAYYAN_PART.split(html.unescape(without_tags(value)))
            parts |= dict(zip(pieces[::2], pieces[1::2], strict=True))
    if "RAYYAN-INCLUSION" not in parts:
        return None
    written = re.sub(r"\\([^u])", r"\1", parts["RAYYAN-INCLUSION"]).partition("}")[0].replace('""', '"')
    reason = parts.get("RAYYAN-EXCLUSION-REASONS", "").partition("|")[0].strip()
    notes = {
        screener: "; ".join(re.findall(r'"((?:[^"\\]|\\.)*)"', texts)).replace('\\"', '"')
        for screener, texts in _RAYYAN_NOTES.findall(parts.get("USER-NOTES", ""))
    }
    found = [(screener, word.lower()) for screener, word in _RAYYAN_VOTE.findall(written)]
    words = WORDS | _RAYYAN_NUMBERS
    if any(word not in words for _, word in found) or (not found and written.strip("{\\ |")):
        raise ValueError(written)
    # Rayyan pools the reasons of all who excluded the record.
    return tuple(
        RecordVote(decision, screener, reason if decision == "exclude" else "", notes.get(screener, ""))
        for screener, word in found
        if (decision := words[word])
    )
