"""A Markov chain of labels, which carries evidence along a document as far as its labels tend to run.

Arrays have an axis of chains and one of states. Single labels are the states of one chain. Where a row may have
several, each label is a chain of two states.
"""

import numpy as np

from corpuscope.models.parts.surroundings import places

PRIOR_STEPS = 2.0  # imagined steps from each state, so that none is impossible


def as_states(shares: np.ndarray, *, independent: bool) -> np.ndarray:
    """(rows, chains, states) from (rows, classes) probabilities."""
    return np.stack([1 - shares, shares], axis=2) if independent else shares[:, None]


def learn_chain(states: np.ndarray, documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How common each state is, and the (chains, from, to) probabilities of a step."""
    prior = (states.sum(axis=0) + 1) / (len(states) + states.shape[2])
    within = documents[1:] == documents[:-1]
    steps = states[:-1][within].transpose(1, 2, 0) @ states[1:][within].transpose(1, 0, 2)
    steps += PRIOR_STEPS * prior[:, None]
    return prior, steps / steps.sum(axis=2, keepdims=True)


def messages(
    likelihood: np.ndarray, documents: np.ndarray, prior: np.ndarray, steps: np.ndarray, *, independent: bool
) -> list[np.ndarray]:
    """(rows, classes) log odds from all the rows before each row, and from all after it (forward-backward)."""
    before, after = places(documents)
    forward = _sweep(likelihood, before, -1, prior, steps) / prior
    backward = _sweep(likelihood, after, 1, np.ones_like(prior), steps.transpose(0, 2, 1))
    logs = [log - log.mean(axis=2, keepdims=True) for log in (np.log(forward), np.log(backward))]
    return [2 * log[:, :, 1] if independent else log[:, 0] for log in logs]


def _sweep(likelihood: np.ndarray, depth: np.ndarray, source: int, start: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """All documents advance together, one row at a time."""
    belief = np.tile(start, (len(depth), 1, 1))
    for rows in np.split(np.argsort(depth, kind="stable"), np.cumsum(np.bincount(depth))[:-1])[1:]:
        passed = np.einsum("rcf,cft->rct", belief[rows + source] * likelihood[rows + source], steps)
        belief[rows] = passed / passed.sum(axis=2, keepdims=True)
    return belief
