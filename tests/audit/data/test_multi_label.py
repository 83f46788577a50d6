import json

import pandas as pd
import pytest
from journals import read_declared

from corpuscope import InputError, read_dataset
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.own_rows import corrected_rows

SETS = [["ch"], ["ch", "ter"], [], ["ter"], ["cr"], ["ch", "cr", "ter"]]
EXPECTED = ["ch", "ch; ter", "none", "ter", "cr", "ch; cr; ter"]
ZERO_ONE = "text,ch,cr,ter\n" + "".join(
    f"t{n},{','.join(str(int(label in labels)) for label in ('ch', 'cr', 'ter'))}\n" for n, labels in enumerate(SETS)
)


def joined_by(mark, nothing="none"):
    return "text,label\n" + "".join(f't{n},"{mark.join(labels) or nothing}"\n' for n, labels in enumerate(SETS))


LAYOUTS = {
    "lists": "\n".join(json.dumps({"text": f"t{n}", "label": labels}) for n, labels in enumerate(SETS)),
    "printed lists": "text,label\n" + "".join(f't{n},"{labels}"\n' for n, labels in enumerate(SETS)),
    "columns": ZERO_ONE,
} | {f"joined by {mark!r}": joined_by(mark) for mark in ("#", "; ", ",", "|", " ")}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_read_and_written_back(write, layout):
    file = write("data.txt", LAYOUTS[layout])
    assert read_dataset(file, multi_label=True).label.tolist() == EXPECTED
    fixes = write("fixes.csv", "text,corrected\nt0,ter; cr\nt1,none\n")
    dataset, corrections, _ = read_declared(
        DatasetEntry(files=file, corrections=fixes, multi_label=True), keep_cells=True
    )
    again = corrected_rows(dataset, corrections).drop(columns="original_label")
    assert read_dataset(again, multi_label=True).label.tolist() == ["cr; ter", "none", *EXPECTED[2:]]


def test_a_blank_is_unlabelled_and_a_stated_value_is_no_label(write):
    file = write("data.csv", joined_by("#", "fair") + "t6,\n")
    dataset, *_ = read_declared(DatasetEntry(files=file, multi_label=True, no_label="fair"))
    assert (dataset.counts, len(dataset.rows), len(dataset.pool)) == ({"ch": 3, "cr": 2, "ter": 3}, 6, 1)


def test_names_with_spaces_and_marks_stay_whole():
    labels = ["Lower Court", "Lower Court|C#", "C#", "Facts"]
    found = read_dataset(pd.DataFrame({"text": list("abcd"), "label": labels}), multi_label=True)
    assert found.label.tolist() == ["Lower Court", "C#; Lower Court", "C#", "Facts"]


def test_columns_of_labels_are_not_annotators(write):
    apart = write("data.csv", "text,a,b,c\nt,1,0,0\nu,0,1,1\nv,0,0,0\nw,0,1,0\nx,1,0,1\n")
    for label in ("a,b,c", None):
        with pytest.raises(InputError, match="--multi-label"):
            read_dataset(apart, label=label)
    alike = write("votes.csv", "text,a,b,c\nt,1,1,0\nu,0,0,0\nv,1,1,1\nw,0,0,0\n")
    assert read_dataset(alike, label="a,b,c").label.tolist() == list("1010")
    one_hot = write("one_hot.csv", "text,a,b\nt,1,0\nu,0,1\n")
    assert read_dataset(one_hot, label="a,b").label.tolist() == list("ab")


def test_annotators_vote_on_each_label():
    votes = pd.DataFrame({"text": "t", "annotator": list("xyz"), "label": [["a", "b"], ["a"], ["b", "c"]]})
    assert read_dataset(votes, multi_label=True).label.tolist() == ["a; b"]
