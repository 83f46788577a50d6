"""Families of texts, and of documents, that are copies of each other. A split keeps each family together."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from corpuscope.audit.data.splits.likeness import Pairs, alike_pairs, term_matrix
from corpuscope.audit.data.splits.order import same_text_key

# A family of more members than this is a template if it also holds this share of the rows, or most of a class. A
# template recurs in use, and a split could not both learn and test it. Only closer copies within it stay together.
FEW_MEMBERS, TEMPLATE_SHARE = 8, 0.25
CORE = 0.5  # so it is in a chain of texts, each like the next, where less than this is common to most of them
CLOSER = (0.6, 0.7, 0.8, 0.9, 1)
MOSTLY, NEARLY_ALL = 0.5, 0.75  # of a document's characters: in exact copies, or in near ones
MOST_DOCUMENTS = 50  # a text is boilerplate in more than these, or in more than a template's share of them
FEW_TEXTS = 3  # fewer shared texts than this are a quotation, unless neither document has anything else


def text_families(texts: pd.Series, labels: np.ndarray) -> np.ndarray:
    """For each row a number that its exact and near copies share. Numbers rise in the order of the rows."""
    text, distinct = pd.factorize(texts.map(same_text_key))
    return _near_families(text, distinct, labels)


def _near_families(text: np.ndarray, distinct: pd.Index, labels: np.ndarray) -> np.ndarray:
    terms = term_matrix(distinct.tolist())

    def is_loose(family: np.ndarray) -> np.ndarray:
        rows, class_rows = np.bincount(family[text]), np.bincount(labels)
        held = sparse.coo_array((np.ones(len(text)), (family[text], labels))).tocsr().tocoo()
        owns_class = (2 * held.data > class_rows[held.col]) & (2 * held.data > rows[held.row])
        large = (rows > TEMPLATE_SHARE * len(text)) | np.isin(np.arange(len(rows)), held.row[owns_class])
        many = np.bincount(family) > FEW_MEMBERS
        return many & (large | (_core_share(terms, family, many) < CORE))

    return pd.factorize(_families(len(distinct), alike_pairs(terms), is_loose)[text])[0]


def _core_share(terms: sparse.csr_array, family: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """For each family that is asked for, the share of its members' terms that most of them have."""
    members = np.flatnonzero(asked[family])
    used = terms[members].tocoo()
    keys, holders = np.unique(
        family[members].astype(np.int64)[used.row] * terms.shape[1] + used.col, return_counts=True
    )
    owner = keys // terms.shape[1]
    core = holders * (2 * holders > np.bincount(family)[owner])
    return np.bincount(owner, core, len(asked)) / np.maximum(1, np.bincount(owner, holders, len(asked)))


def document_families(document: np.ndarray, texts: pd.Series, labels: np.ndarray) -> np.ndarray:
    """The same for documents that are mostly copies of each other. `document` numbers each row's."""
    text, distinct = pd.factorize(texts.map(same_text_key))
    family, length = _near_families(text, distinct, labels), texts.str.len().to_numpy()
    # A document under any number of names counts once, so that its texts are not taken for boilerplate.
    content = _contents(document, family)[document]
    if content.max() == 0 and family.max() < FEW_TEXTS - 1:
        return document  # one text throughout
    found = _alike_documents(content, text, length, MOSTLY), _alike_documents(content, family, length, NEARLY_ALL)

    def is_loose(joined: np.ndarray) -> np.ndarray:
        share, members = np.bincount(joined[content]) / len(document), np.bincount(joined)
        return (share > TEMPLATE_SHARE) & (members > FEW_MEMBERS) | (share > MOSTLY) & (members > 2)

    pairs = Pairs(*map(np.concatenate, zip(*found, strict=True)))
    return pd.factorize(_families(content.max() + 1, pairs, is_loose)[content])[0]


def _holdings(document: np.ndarray, text: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(document)), (document, text))).sign()


def _contents(document: np.ndarray, text: np.ndarray) -> np.ndarray:
    """For each document, a number that those with the same texts share."""
    holds = _holdings(document, text)
    return pd.factorize(np.array([part.tobytes() for part in np.split(holds.indices, holds.indptr[1:-1])], object))[0]


def _alike_documents(document: np.ndarray, text: np.ndarray, row_length: np.ndarray, least: float) -> Pairs:
    """Likeness is the share of the shorter one that the other has too, without the boilerplate."""
    holds, length = _holdings(document, text), np.bincount(text, row_length) / np.bincount(text)
    size, most = holds @ length, np.clip(TEMPLATE_SHARE * holds.shape[0], FEW_MEMBERS, MOST_DOCUMENTS)
    telling = np.flatnonzero(holds.sum(axis=0) <= most)
    holds = holds[:, telling]
    shared = sparse.triu((holds * length[telling]) @ holds.T, 1).tocoo()
    likeness = (shared.data / np.minimum(size[shared.row], size[shared.col])).round(6)
    a, b, likeness = (values[likeness > least] for values in (shared.row, shared.col, likeness))
    enough = (holds[a] * holds[b]).sum(axis=1) >= FEW_TEXTS
    return Pairs(a[enough], b[enough], likeness[enough])


def _families(count: int, pairs: Pairs, is_loose: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """What the pairs connect. Within a family that is loose, only ever closer pairs count."""

    def joined(kept: np.ndarray) -> np.ndarray:
        graph = sparse.coo_array((np.ones(kept.sum()), (pairs.first[kept], pairs.second[kept])), (count, count))
        return connected_components(graph, directed=False)[1]

    kept = np.ones(len(pairs.first), bool)
    family = joined(kept)
    for least in CLOSER:
        if not (loose := is_loose(family)).any():
            break
        kept &= ~loose[family[pairs.first]] | (pairs.likeness >= least)
        family = joined(kept)
    return family
