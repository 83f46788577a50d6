"""From several people's votes on a text to its label."""

from collections import Counter
from collections.abc import Sequence

from corpuscope.audit.data.labels.spelling import in_order
from corpuscope.audit.data.read.model import Choices, Vote

Ballot = Sequence[Vote]
Labels = tuple[str, ...]


def winners(ballots: Sequence[Ballot], choices: Choices) -> list[Labels | None]:
    """None where there is no vote, or a tie."""
    if choices.vote == "weighted" and any(len(votes) > 1 for votes in ballots):
        from corpuscope.audit.data.votes.dawid_skene import weighted_winners  # NumPy is slow to import

        return weighted_winners(ballots, multi_label=bool(choices.multi_label))
    decide = _majority_for_each_label if choices.multi_label else _plurality
    return [decide(votes) if len(votes) > 1 else votes[0].labels if votes else None for votes in ballots]


def _plurality(votes: Ballot) -> Labels | None:
    (leader, most), *others = Counter(vote.labels for vote in votes).most_common(2)
    return None if others and others[0][1] == most else leader


def _majority_for_each_label(votes: Ballot) -> Labels | None:
    chosen = Counter(label for vote in votes for label in vote.labels)
    if any(2 * count == len(votes) for count in chosen.values()):
        return None
    return tuple(in_order(label for label, count in chosen.items() if 2 * count > len(votes)))


def specific_agreement(ballots: Sequence[Ballot], classes: list[str]) -> dict[str, dict[str, float]]:
    """Given that one annotator chose a class, how often another did too."""
    texts, agreeing, pairs = Counter[str](), Counter[str](), Counter[str]()
    for votes in (votes for votes in ballots if len(votes) > 1):
        for label, count in Counter(label for vote in votes for label in vote.labels).items():
            texts[label] += 1
            agreeing[label] += count * (count - 1)
            pairs[label] += count * (len(votes) - 1)
    return {c: {"texts": texts[c], "agreement": agreeing[c] / pairs[c]} for c in classes if pairs[c]}
