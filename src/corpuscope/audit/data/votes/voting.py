"""From several people's votes on a text to its label."""

from collections.abc import Sequence

from corpuscope.audit.data.read.model import Choices, Vote
from corpuscope.audit.data.votes.dawid_skene import weighted_winners
from corpuscope.audit.label_kind import label_kind

Ballot = Sequence[Vote]
Labels = tuple[str, ...]


def winners(ballots: Sequence[Ballot], choices: Choices) -> list[Labels | None]:
    """None where there is no vote, or a tie."""
    if choices.vote == "weighted" and any(len(votes) > 1 for votes in ballots):
        return weighted_winners(ballots, multi_label=bool(choices.multi_label))
    decide = label_kind(choices.multi_label).winner
    return [
        decide([v.labels for v in votes]) if len(votes) > 1 else votes[0].labels if votes else None for votes in ballots
    ]
