"""Formats other than flat tables, and tables that could be read in two ways."""

import gzip
import json
import zipfile

import pytest
from journals import read_declared

from corpuscope import InputError
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.formats import tabular
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices
from corpuscope.core.files.source import SourceFile

PAIRS = [("The bus was late.", "bad"), ("The driver waved.", "good"), ("It rained inside.", "bad")]


def read(*paths, **choices):
    return read_labelled(paths, Choices(**choices))


def pairs(dataset):
    return [(row.text, row.label) for row in dataset.rows]


def lines(rows):
    return "\n".join(map(json.dumps, rows))


def task(text, kind, value):
    result = {"from_name": "mood", "type": kind, "value": {kind: value}}
    return {"data": {"text": text}, "annotations": [{"completed_by": {"id": 8}, "result": [result]}]}


def argilla(text, label):
    answers = {"mood.responses": ["odd", label, label, "odd"], "mood.responses.users": ["w", "x", "y", "z"]}
    return {"text": text, "mood.responses.status": ["submitted"] * 3 + ["draft"], "mood.suggestion": "odd"} | answers


FORMATS = {
    "fastText": "".join(f"__label__{label} {text}\n" for text, label in PAIRS),
    "RCT": "###1\n" + "".join(f"{label}\t{text}\n" for text, label in PAIRS),
    "spaCy": lines({"text": t, "cats": {c: float(c == label) for c in ("good", "bad")}} for t, label in PAIRS),
    "taxonomy": json.dumps([task(text, "taxonomy", [[label]]) for text, label in PAIRS]),
    "Argilla": lines(argilla(*pair) for pair in PAIRS),
    "parallel lists": lines({"sentences": [text], "labels": [label]} for text, label in PAIRS),
    "inner fields": lines({"data": {"text": text}, "meta": {"label": label}} for text, label in PAIRS),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_same_rows(write, format, pack):
    assert pairs(read(write("data.txt", pack(FORMATS[format].encode())))) == PAIRS


def test_label_studio_ratings_and_paths(write):
    assert pairs(read(write("a.json", json.dumps([task("a", "rating", 4)])))) == [("a", "4")]
    assert pairs(read(write("b.json", json.dumps([task("a", "taxonomy", [["Bus", "Late"]])])))) == [("a", "Bus > Late")]


@pytest.mark.parametrize(
    ("content", "label", "annotators"),
    [
        (FORMATS["taxonomy"], None, {"8"}),
        (FORMATS["Argilla"], None, {"w", "x", "y"}),
        ("text,Ida,Jon\na,good,bad\n", "Ida,Jon", {"Ida", "Jon"}),
    ],
)
def test_annotations_name_their_annotator(content, label, annotators):
    reading = tabular.read(SourceFile("a", content.encode()), Choices(label=label), labelled=True, id_prefix="")
    assert {annotation.annotator for annotation in reading.annotations} == annotators


def test_a_folder_with_a_json_file_for_each_document(write, tmp_path):
    for name, (text, label) in zip("xyz", PAIRS, strict=True):
        document = {"docID": name, "sentences": [{"sentID": f"{name}1", "text": text, "rhetRole": [label]}]}
        write(f"cases/{name}.json", json.dumps(document | {"ruleTree": {"nodes": []}}))
    assert [row[:4] for row in read(tmp_path / "cases").rows] == [
        (f"{n}1", n, *pair) for n, pair in zip("xyz", PAIRS, strict=True)
    ]


def test_lists_of_unequal_length_are_refused(write):
    with pytest.raises(InputError, match="2 sentences but 1 labels"):
        read(write("a.jsonl", lines([{"sentences": ["a", "b"], "labels": ["x"]}] * 2)))


def test_doccanos_files_are_annotators_when_unpacked_or_zipped_again(write, tmp_path):
    files = [
        write(f"{name}.jsonl", lines([{"id": 1, "text": "a", "label": [label], "Comments": []}]))
        for name, label in (("ida", "good"), ("jon", "bad"), ("kim", "bad"))
    ]
    with zipfile.ZipFile(tmp_path / "again.zip", "w") as archive:
        for file in files:
            archive.write(file, f"export/{file.name}")
    assert pairs(read(*files)) == pairs(read(tmp_path / "again.zip")) == [("a", "bad")]


def test_documents_with_the_label_first(write, tmp_path):
    write("docs/one.txt", "".join(f"{label}\t{text}\n" for text, label in PAIRS))
    assert pairs(read(tmp_path / "docs")) == PAIRS


def test_marks_for_a_missing_label(write):
    path = write("a.csv", "text,label\na,EU\nb,NA\nc,nan\nd,#N/A\n")
    kept = read(path, missing=("none",))
    assert (kept.classes, len(kept.pool)) == (["EU", "NA"], 2)
    assert (read(path, missing=("NA",)).classes, len(read(path, missing=("NA",)).pool)) == (["EU"], 3)


def test_a_column_of_numbers_is_not_the_text(write):
    assert pairs(read(write("a.csv", "sentence,content,label\n1,a,x\n2,b,y\n"))) == [("a", "x"), ("b", "y")]
    with pytest.raises(InputError, match="'sentence' holds only numbers"):
        read(write("b.csv", "sentence,words,label\n1,a,x\n2,b,y\n"))


def test_a_missing_header_is_named(write):
    with pytest.raises(InputError, match=r"the header is missing.*\(text, label\)"):
        read(write("a.csv", "".join(f"{text},{label}\n" for text, label in PAIRS)))


def test_a_totals_row_is_skipped_and_listed(write):
    dataset = read(write("a.csv", "text,label\na,x\nb,y\nTotal,2\n"))
    assert dataset.classes == ["x", "y"]
    assert [(entry.place, entry.reason) for entry in dataset.skipped] == [("line 4", "a totals row")]


def test_document_ids_from_a_spreadsheet_are_one(write):
    assert read(write("a.csv", "document,text,label\n1,a,x\n1.0,b,y\n1.10,c,x\n")).documents == {"1", "1.10"}


def read_term(tmp_path, **keys):
    labels = ["no value", "high value", "no value"]
    with zipfile.ZipFile(tmp_path / "term.zip", "w") as archive:
        sentences = {f"s{n}": {"case_id": f"c{n}", "text": f"t{n}", "label": labels[n]} for n in range(3)}
        archive.writestr("term-sentence.json", json.dumps(sentences))
    return read_declared(DatasetEntry(term="term", **keys), "statint", [tmp_path / "term.zip"])[0]


def test_a_published_class_can_be_unlabelled(tmp_path):
    dataset = read_term(tmp_path, missing=["high"])
    assert dataset.counts == {"No Value": 2}
    assert [(row.text, row.label) for row in dataset.pool] == [("t1", "")]


def test_a_folder_can_be_split_by_row(write, tmp_path):
    write("a.txt", "".join(f"{text}\t{label}\n" for text, label in PAIRS))
    assert (read(tmp_path).documents, read(tmp_path, document="none").documents) == ({"a"}, set())


def test_corrections_are_read_in_the_given_encoding(write):
    data = write("a.csv", "text,label\nŁoś,a\nŻubr,b\n")
    corrections = write("fixed.csv", "id,text,corrected\n1,Łoś,b\n".encode("cp852"))
    _, corrected, _ = read_declared(DatasetEntry(files=[data], corrections=[corrections], encoding="cp852"))
    assert {row.text: label for row, label in corrected.items()} == {"Łoś": "b"}


def test_published_data_can_be_split_by_row(tmp_path):
    by_case, by_row = read_term(tmp_path), read_term(tmp_path, document="none")
    assert (len(by_case.documents), len(by_row.documents)) == (1, 0)
    assert pairs(by_row) == pairs(by_case)
