"""Which class names are slips, and which only look alike."""

import numpy as np
import pandas as pd
import pytest

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.studies.suspects.misspelt import is_slip, misspellings, respelled


@pytest.mark.parametrize(
    "pair",
    [
        *("Fcats/Facts", "Fact/Facts", "Fats/Facts", "acts/Facts", "Rul/Rule", "Reasonning/Reasoning", "Lwa/Law"),
        *(
            "Argumnet/Argument",
            "Concluson/Conclusion",
            "Backgrnd/Background",
            "LegalRule/Legal Rule",
            "card_arival/card_arrival",
            "nto/not",
        ),
        *("irelevant/irrelevant", "Tpye 1/Type 1", "postive/positive", "eelevant/relevant", "Rrule/Rule"),
    ],
)
def test_slips(pair):
    assert is_slip(*pair.split("/"))


@pytest.mark.parametrize(
    "pair",
    [
        *("Type 1/Type 2", "Type A/Type B", "Stage III/Stage II", "irrelevant/relevant", "atypical/typical", "cat/car"),
        *("C++/C", "A+/A-", "-1/1", "1.1/11", "female/male", "decreasing/increasing", "exclusion/inclusion"),
        *("hypotension/hypertension", "employee/employer", "B-PER/I-PER", "microscopic/macroscopic", "H1/H2"),
        *("Austria/Australia", "plaintiff/defendant", "not relevant/relevant", "Class AB/Class A", "民事案件/刑事案件"),
    ],
)
def test_real_classes(pair):
    first, second = pair.split("/")
    assert not is_slip(first, second)
    assert not is_slip(second, first)


def test_a_class_is_real_if_it_is_common_learned_or_confirmed():
    def found(rare, f1=0.0, confirmed=False):
        rows = pd.DataFrame({"label": [0] * 50 + [1] * rare, "confirmed": confirmed})
        return misspellings(rows, CorpusFacts(["Lease", "Leave"], 0, ""), {"Leave": f1})

    assert found(2) == {"Leave": "Lease"}
    assert found(30) == found(5, f1=0.8) == found(2, confirmed=True) == {}


def test_a_slip_in_a_set_of_labels_is_swapped():
    truth = np.array([[1, 0, 0], [0, 1, 1]], bool)
    found = respelled(truth * 0.9, truth, {"Fcats": "Facts"}, ["Facts", "Fcats", "Rule"])
    assert (found >= 0.5).tolist() == [[True, False, False], [True, False, True]]
