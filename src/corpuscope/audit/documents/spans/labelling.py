"""Which label each sentence takes from the spans that touch it."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set

import numpy as np

from corpuscope.audit.documents.sentences import Sentence
from corpuscope.audit.documents.spans.model import Marked, Span
from corpuscope.core.spelling import in_order

Nesting = Set[tuple[str, str]]  # of an inner and an outer label


def usual_nesting(marked: Iterable[Marked]) -> Nesting:
    """The labels that stand within another, and never around it. That settles spans with the very same ends."""
    found = set()
    for own in marked:
        around: list[Span] = []
        for span in sorted(own.spans, key=lambda span: (span.start, -span.end)):
            around = [outer for outer in around if outer.end > span.start]
            found |= {(span.label, o.label) for o in around if span.end <= o.end and span[1:3] != o[1:3]}
            around.append(span)
    return {(inner, outer) for inner, outer in found if (outer, inner) not in found}


def labels_of(
    sentences: Sequence[Sentence], spans: Sequence[Span], nesting: Nesting, *, several: bool
) -> list[tuple[str, ...]]:
    """A sentence outside the spans gets none."""
    starts, ends = np.array([span.start for span in spans]), np.array([span.end for span in spans])
    touching = (np.flatnonzero((starts < sentence.end) & (ends > sentence.start)) for sentence in sentences)
    return [
        _labels(sentence, [spans[n] for n in own.tolist()], nesting, several)
        for sentence, own in zip(sentences, touching, strict=True)
    ]


def _labels(sentence: Sentence, spans: list[Span], nesting: Nesting, several: bool) -> tuple[str, ...]:
    places, covered = np.arange(sentence.start, sentence.end), dict[Span, np.ndarray]()
    for span in spans:
        covered[span] = (places >= span.start) & (places < span.end)
    # A selection that overshoots by a word does not label the next sentence.
    meant = [s for s in spans if 2 * covered[s].sum() >= min(len(places), s.end - s.start)]
    if not (meant or (spans and np.any(list(covered.values()), axis=0).mean() >= 0.5)):
        return ()
    if several and meant:
        return tuple(in_order({span.label for span in meant}))
    shares = Counter[str]()
    for span in spans:
        inner = (covered[o] for o in spans if span.start <= o.start and o.end <= span.end and o[1:3] != span[1:3])
        shares[span.label] += int((covered[span] & ~np.any([np.zeros(len(places), bool), *inner], axis=0)).sum())
    leader = min(spans, key=lambda span: (-shares[span.label], span.end - span.start, span.start, span.label))
    alike = {span.label for span in spans if span[1:3] == leader[1:3]}
    return tuple(in_order({label for label in alike if not any((other, label) in nesting for other in alike)} or alike))
