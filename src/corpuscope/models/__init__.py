"""Classifiers. Each is a module of this package that fits `base.Model`, and a line in MODELS."""

from typing import NamedTuple


class ModelEntry(NamedTuple):
    description: str  # a noun phrase for the methods paragraph, which may quote `{config...}`
    memory_mb: tuple[int, float]  # of a fit: a base, and more for each MB of the stored corpus
    minutes: tuple[int, float]  # a base, and more for each MB of its input

    terms_mb: float = 0  # further memory for each MB of the texts whose terms it holds at once

    reads_vectors: bool = True
    in_short: str = "reads the text"  # for readers of the report
    complexity: int = 9  # of two that cannot be told apart, the lower is recommended
    reads_documents: bool = False


MODELS = {
    "network": ModelEntry(
        "a network with {config.network.hidden_units} ReLU units and {outputs}, trained with Adam (batches of "
        "{config.network.batch_size}, at most {config.network.max_epochs} epochs, patience {config.network.patience} "
        "on the {watched} of the validation rows, best epoch kept; {config.network.trainer} trainer)",
        memory_mb=(200, 2),
        minutes=(2, 0.04),
        in_short="reads a text's embedding",
        complexity=2,
    ),
    "words": ModelEntry(
        "a logistic regression on the cross-validated scores of a linear support vector machine and of naive Bayes, "
        "both on words, punctuation marks and their pairs",
        memory_mb=(250, 10),
        terms_mb=60,
        minutes=(3, 0.05),
        reads_vectors=False,
        in_short="reads the words of a text",
        complexity=1,
    ),
    "combined": ModelEntry(
        "a logistic regression on the cross-validated scores of a linear support vector machine and of naive Bayes "
        "on words, and of a ridge regression on the embeddings",
        memory_mb=(250, 10),
        terms_mb=60,
        minutes=(3, 0.05),
        in_short="reads both the words and the embedding of a text",
        complexity=3,
    ),
    "context": ModelEntry(
        "a logistic regression on a row's position in its document, and on the cross-validated scores that linear "
        "models of words and embeddings give to the row and to the rest of its document, carried along it by a "
        "Markov chain of the labels",
        memory_mb=(250, 10),
        terms_mb=60,
        minutes=(3, 0.08),
        in_short="also reads the rest of a text's document",
        complexity=4,
        reads_documents=True,
    ),
}
