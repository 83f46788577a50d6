import numpy as np

from corpuscope.models.parts.terms import Terms, weigh


def test_a_row_whose_terms_weigh_nothing_is_zero():
    counts = Terms(["otter", "otter"]).words
    assert weigh(counts, np.zeros(counts.shape[1], dtype=np.float32)).toarray().tolist() == [[0], [0]]
