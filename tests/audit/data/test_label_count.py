"""Telling one label from several without being told, and labels that may mean unlabelled."""

from pathlib import Path

import pandas as pd
import pytest
import yaml
from journals import read_declared

from corpuscope import InputError, read_dataset
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.own_rows import corrected_rows
from corpuscope.cli import auditing, main
from corpuscope.core.output.editable import publish
from corpuscope.plan.saved_config import anchored, config_text

BOTH_FLAGS = "--multi-label.*--single-label"


def frame(labels, column="label"):
    return pd.DataFrame({"text": [f"Text {n}." for n in range(len(labels))], column: labels})


def labels_of(data, **choices):
    return read_dataset(data, **choices).label.tolist()


@pytest.mark.parametrize(
    "both",
    [
        *(f"tax{mark}appeal" for mark in ("; ", ";", ", ", "|", "#", "\n", "、")),
        "tax;appeal;",
        "[tax, appeal]",
        "{tax,appeal}",
    ],
)
def test_cells_that_join_labels_are_multi_label(both):
    alone = ["[tax]", "[appeal]"] if both[0] == "[" else ["tax", "appeal"]
    assert labels_of(frame([*alone, both] * 4)) == ["tax", "appeal", "appeal; tax"] * 4


@pytest.mark.parametrize(
    "cells",
    [
        ["[0]", "[0, 2]", "[]"],
        ["[0]", "[0 2]", "[]"],
        ["['0']", "['0' '2']", "[]"],
        ["0", 'c("0", "2")', "none"],
        ["('0',)", "('0', '2')", "none"],
        ["{'0'}", "{'0', '2'}", "none"],
    ],
)
def test_printed_lists_are_multi_label(cells):
    assert labels_of(frame(cells * 3)) == ["0", "0; 2", "none"] * 3


@pytest.mark.parametrize(
    "classes",
    [
        ["Sci/Tech", "World", "C#", "C"],
        ["Crime, law and justice", "Arts, culture", "Sport"],
        ["Yes", "Yes, partly", "No"],
        ["Law|Tax", "Law|Crime", "Sport|Golf"],
        ["relevant", "not relevant"],
        ["Injury; unspecified", "Burn"],
        ["-1", "0", "1"],
        ["+", "-"],
    ],
)
def test_ordinary_classes_need_no_flag(classes):
    read = read_dataset(frame(classes * 5))
    assert (read.label.tolist(), read.attrs["notes"]) == (classes * 5, [])


@pytest.mark.parametrize(
    "join", ["tax/appeal", "tax & appeal", "tax and appeal", "tax appeal", "tax; costs", "tax, costs"]
)
def test_what_may_be_a_name_is_refused_until_a_flag_says(join):
    data = frame(["tax", "appeal", join] * 5)
    with pytest.raises(InputError, match=f"line 3: .*{BOTH_FLAGS}"):
        read_dataset(data)
    assert labels_of(data, multi_label=False)[2] == join
    assert labels_of(data, multi_label=True)[2] in ("appeal; tax", "costs; tax")


def test_one_row_with_two_labels_may_be_a_slip():
    data = frame(["tax", "appeal"] * 30 + ["tax; appeal"])
    with pytest.raises(InputError, match=BOTH_FLAGS):
        read_dataset(data)
    assert [entry["place"] for entry in read_dataset(data, multi_label=False).attrs["skipped"]] == ["line 61"]


def test_a_column_of_codes_joins_them_though_some_never_stand_alone():
    assert labels_of(frame(["Soil", "Soil, Rain", "Pests"], "codes")) == ["Soil", "Rain; Soil", "Pests"]


def test_a_list_that_repeats_values_is_no_set():
    with pytest.raises(InputError, match="repeats a value"):
        read_dataset(frame(["[0, 1, 0]", "[1, 1, 0]"]), multi_label=True)


def test_a_config_has_to_say_multi_label(write):
    file = write("a.csv", frame(["tax", "appeal", "tax; appeal"] * 4).to_csv(index=False))
    with pytest.raises(InputError, match="Add `multi_label: true`"):
        read_declared(DatasetEntry(files=file))


def test_the_command_line_saves_its_choice(write, tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(auditing, "start", lambda run, settings, cores: started.append(config_text(run, settings)))
    file = write("a.csv", frame(["tax", "appeal", "tax; appeal"] * 12).to_csv(index=False))
    for flags in ([], ["--single-label"]):
        assert main(["audit", str(file), "--encoder", "lexical", "--out", str(tmp_path / "out"), *flags]) == 0
    assert [yaml.safe_load(text)["catalogue"]["datasets"]["a"]["multi_label"] for text in started] == [True, False]


@pytest.mark.parametrize(("said", "meant"), [({}, False), ({"multi_label": None}, None)])
def test_a_saved_config_without_the_key_repeats_its_run(tmp_path, said, meant):
    saved = {"paths_from": ".", "catalogue": {"datasets": {"a": {"files": ["a.csv"]} | said}}}
    publish(tmp_path, Path("config.yaml"), yaml.safe_dump(saved).encode())
    assert anchored(saved, [tmp_path / "config.yaml"])["catalogue"]["datasets"]["a"]["multi_label"] is meant


CODED = [("d1", "Frost came.", "cold"), ("d1", "It hailed.", "wet"), ("d2", "Frost came.", "wet")]
CODED += [("d1", "Frost came.", "loss")]


@pytest.mark.parametrize(
    "header",
    [
        ["document", "content", "tag"],
        ["Document name", "Segment", "Code"],
        ["Dokumentname", "Segment", "Code"],
        ["File", "Coded", "Codename"],
    ],
)
@pytest.mark.parametrize("multi_label", [None, True])
def test_a_coded_passage_is_one_text(header, multi_label):
    data = pd.DataFrame(CODED, columns=header).assign(Comment=["", "Ask again.", "", ""])
    read = read_dataset(data, multi_label=multi_label)
    assert list(zip(read.document, read.label, strict=True)) == [("d1", "cold; loss"), ("d1", "wet"), ("d2", "wet")]


@pytest.mark.parametrize("corrected", ["wet", "cold; wet", "none"])
def test_corrected_passages_read_back(write, corrected):
    rows = [*CODED, ("d2", "Frost came.", "loss")]
    file = write("a.csv", pd.DataFrame(rows, columns=["document", "content", "tag"]).to_csv(index=False))
    fixes = write("fixes.csv", f"document,text,label,corrected\nd1,Frost came.,cold; loss,{corrected}\n")
    entry = DatasetEntry(files=file, corrections=fixes, multi_label=True)
    dataset, corrections, _ = read_declared(entry, keep_cells=True)
    assert labels_of(corrected_rows(dataset, corrections)) == [corrected, "wet", "loss; wet"]


@pytest.mark.parametrize("column", ["id", "Beginning"])
def test_the_same_words_elsewhere_in_a_document_are_another_passage(column):
    data = pd.DataFrame({"Document name": "d", "Segment": "Yes.", "Code": list("abc"), column: [1, 1, 9]})
    assert labels_of(data) == ["a; b", "c"]


def test_coders_vote_on_a_passage_with_all_their_codes():
    votes = [("x", "a"), ("x", "b"), ("y", "b"), ("y", "a"), ("y", "c"), ("z", "b")]
    data = pd.DataFrame(votes, columns=["Coder", "Codename"]).assign(File="d", Coded="Frost came.")
    assert labels_of(data) == ["a; b"]


def test_texts_that_recur_only_with_other_labels_are_refused_and_copies_are_not():
    data = pd.concat([frame(["a"] * 20), frame(["b"] * 5)])
    with pytest.raises(InputError, match=BOTH_FLAGS):
        read_dataset(data)
    assert labels_of(data, multi_label=True) == ["a; b"] * 5 + ["a"] * 15
    assert len(labels_of(data, multi_label=False)) == 25
    assert len(labels_of(pd.concat([frame(["a"] * 20), frame(["b"] * 5 + ["a"] * 10)]))) == 35


def test_a_mostly_empty_column_is_not_the_text():
    data = pd.DataFrame({"answer": "The beans grow well.", "comment": ["Why?", "", ""], "label": "a"})
    with pytest.raises(InputError, match="which column is the text"):
        read_dataset(data)
    assert read_dataset(data.rename(columns={"answer": "body"})).text[0] == "The beans grow well."


@pytest.mark.parametrize("cell", ["NA", "2", "?"])
def test_an_odd_cell_does_not_cost_a_label_its_column(cell):
    data = frame([1, 0, 1, 1], "a").assign(b=[0, 1, 1, 0], c=[1, cell, 0, 0])
    with pytest.raises(InputError, match="line 2: the label column 'c'"):
        read_dataset(data, multi_label=True)
    assert labels_of(data, multi_label=True, missing=cell) == ["a; c", "a; b", "a", ""]


def test_columns_that_agree_a_little_may_be_labels_or_annotators():
    data = frame([1, 1, 1, 0, 0, 0], "rude").assign(angry=[1, 1, 0, 1, 0, 0])
    with pytest.raises(InputError, match=BOTH_FLAGS):
        read_dataset(data, label="rude,angry")
    named = data.rename(columns={"rude": "coder1", "angry": "coder2"})
    assert labels_of(named, label="coder1,coder2") == labels_of(data, label="rude,angry", multi_label=False)


@pytest.mark.parametrize("mark", ["NA", "N/A", "NULL", "n.a.", "-1"])
def test_a_label_that_may_mean_unlabelled_is_refused_until_missing_says(mark):
    data = frame(["EU", mark])
    with pytest.raises(InputError, match=f"--missing={mark} .*--missing=none"):
        read_dataset(data)
    assert (labels_of(data, missing=mark), labels_of(data, missing="none")) == (["EU", ""], ["EU", mark])


def test_missing_none_never_drops_or_keeps_the_label_none_by_accident():
    data = frame(["none", "NA", "NULL"])
    assert labels_of(data, missing=["NULL", "none"]) == ["none", "NA", ""]
    assert labels_of(data[:1], missing="None") == [""]
    with pytest.raises(InputError, match="write --missing None"):
        read_dataset(data[:1], missing="none")


def test_stray_punctuation_is_merged_and_meaningful_signs_are_not():
    read = labels_of(frame(["Facts", "Facts", "Facts.", '"Facts"', "no value", "no_value", "A", "A-", "A?", ".5", "5"]))
    assert read == ["Facts"] * 4 + ["no value"] * 2 + ["A", "A-", "A?", ".5", "5"]
