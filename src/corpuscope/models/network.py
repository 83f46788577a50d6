"""The paper's model: a network with one hidden layer on each text's vector."""

import numpy as np

from corpuscope.models.base import Fit, Parameters, Rows, Training
from corpuscope.models.config import NetworkSettings
from corpuscope.models.parts.blocks import in_blocks
from corpuscope.models.parts.thresholds import choose_thresholds
from corpuscope.models.trainer import fit as trainer
from corpuscope.models.trainer.design import Weights


def fit(rows: Rows, training: Training, settings: NetworkSettings, random: np.random.Generator) -> Fit:
    every_row, given = np.arange(len(rows.vectors)), training.validation
    validation = given if len(given) else _validation_among_copies(rows, training.rows, settings, random)
    task = trainer.make_task(
        rows.vectors,
        training.rows,
        training.labels,
        every_row,
        classes=training.classes,
        settings=settings,
        random=random,
        validation=validation,
    )
    fitted = trainer.fit(task, settings)
    if training.multi_label:
        held_out = task.validation if len(task.validation) else task.train
        thresholds = choose_thresholds(_sigmoid(_logits(fitted.weights, rows.vectors[held_out])), task.labels[held_out])
        return Fit(fitted.weights._asdict() | {"thresholds": thresholds}, fitted.epochs)
    # The compiled trainer gives the same bits on every CPU, which NumPy's matrix product does not.
    return Fit(fitted.weights._asdict(), fitted.epochs, winners=fitted.predicted)


def _validation_among_copies(
    rows: Rows, train: np.ndarray, settings: NetworkSettings, random: np.random.Generator
) -> np.ndarray | None:
    """Early stopping would reward memory if copies lay on both sides. Without copies the trainer draws the rows."""
    groups = rows.groups[train]
    has_copies = (np.bincount(groups, rows.positions[train] == 0) > 1)[groups]
    if not has_copies.any():
        return None
    _, unit, sizes = np.unique(np.where(has_copies, groups, -1 - train), return_inverse=True, return_counts=True)
    wanted, turn = round(settings.validation_share * len(train)), random.permutation(len(sizes))
    fitting = turn[sizes[turn] <= 2 * wanted]
    return train[np.isin(unit, fitting[sizes[fitting].cumsum() - sizes[fitting] < wanted])]


def predict(parameters: Parameters, rows: Rows, which: np.ndarray) -> np.ndarray:
    weights = Weights(*(parameters[name] for name in Weights._fields))
    logits = np.concatenate([_logits(weights, rows.vectors[block]) for block in in_blocks(which)])
    if "thresholds" in parameters:
        return _sigmoid(logits)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def _logits(weights: Weights, vectors: np.ndarray) -> np.ndarray:
    hidden = np.maximum(vectors @ weights.hidden_kernel + weights.hidden_bias, 0)
    return hidden @ weights.output_kernel + weights.output_bias


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    """Not SciPy's, whose import every fit of the network would pay for."""
    return np.exp(-np.logaddexp(0, -logits))
