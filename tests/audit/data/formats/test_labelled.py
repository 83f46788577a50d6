import json
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from journals import read_declared
from support import SHARED, needs_data

from corpuscope import InputError
from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.formats import published
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices
from corpuscope.audit.paper import TABLE_1
from corpuscope.core.fetch import sources


def read(*paths, **choices):
    return read_labelled(paths, Choices(**choices))


def labels(dataset):
    return {row.text: row.label for row in dataset.rows}


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


def test_spellings_of_a_label_merge_and_are_reported(write):
    dataset = read(
        write("a.csv", "text;label\na;Facts\nb;facts \nc;Facts\nd;1\ne;1.0\nf;1.1\ng;1.10\nh;C#\ni;C#/.NET\n")
    )
    assert dataset.counts == {"1": 2, "1.1": 1, "1.10": 1, "C#": 1, "C#/.NET": 1, "Facts": 3}
    assert len(dataset.notes) == 2


def test_every_row_is_labelled_pooled_or_skipped_with_a_reason(write):
    dataset = read(write("a.csv", "text,label\na,A\nb,B\n,A\nc,\nd,A#B\n"), multi_label=False)
    assert (labels(dataset), [row.text for row in dataset.pool]) == ({"a": "A", "b": "B"}, ["c"])
    assert [(s.place, s.reason) for s in dataset.skipped] == [
        ("line 4", "empty text"),
        ("line 6", "several labels on one row"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,sentence,label\na,b,A\n", "text.*'text', 'sentence'"),
        ("text,label,label\na,A,B\n", "which column is the label"),
        ("text,first,second\na,A,B\n", "label.*'first', 'second'"),
        ("doc,text,label\nd,a,A\n,b,B\n", "line 3: no document"),
        ("text,label\na,A#B\nb,B#C\nc,A\n", "line 2: 'A#B' looks like several labels"),
    ],
)
def test_what_is_unclear_stops_the_run(write, content, message):
    with pytest.raises(InputError, match=message):
        read(write("a.csv", content))


def test_annotators_vote_and_their_agreement_is_measured(write):
    votes = "text,annotator,label\n" + "a,1,A\na,2,A\na,3,B\n" + "b,1,B\nb,2,B\n" + "c,1,A\nc,2,B\n"
    dataset = read(write("long.csv", votes))
    assert labels(dataset) == {"a": "A", "b": "B"}
    assert [entry.reason for entry in dataset.skipped] == ["the annotators tied"]
    wide = read(write("wide.csv", "text,x,y,z\na,A,A,B\nb,B,B,\nc,A,B,\n"), label="x,y,z")
    assert labels(wide) == labels(dataset)


def test_label_studio_json(write):
    def note(label, by, **more):
        span = {"type": "labels", "value": {"labels": ["span"]}}
        return {"completed_by": by, "result": [span, {"type": "choices", "value": {"choices": [label]}}]} | more

    tasks = [
        {"id": 7, "data": {"text": "a"}, "annotations": [note("A", 1), note("B", {"id": 2}, was_cancelled=True)]},
        {"id": 8, "data": {"text": "b"}, "annotations": [], "predictions": [note("A", 1)]},
        {
            "id": 9,
            "data": {"text": "c"},
            "completions": [note("B", 1), note("B", 2), note("A", 3), note("A", 4, skipped=True)],
        },
    ]
    dataset = read(write("export.json", json.dumps(tasks)))
    assert [(row.id, row.label) for row in dataset.rows + dataset.pool] == [("7", "A"), ("9", "B"), ("8", "")]


def test_label_studio_csv(write):
    text = "id,text,verdict,annotator,annotation_id,lead_time\n1,a,A,1,5,2\n1,a,A,2,6,3\n2,a,B,2,7,1\n3,b,,,,\n"
    dataset = read(write("export.csv", text))
    assert [(row.id, row.label) for row in dataset.rows + dataset.pool] == [("1", "A"), ("2", "B"), ("3", "")]


def test_doccano_zip_with_a_file_for_each_annotator(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        for name, label in (("x", "A"), ("y", "B"), ("z", "B")):
            archive.writestr(
                f"{name}.jsonl", lines({"id": 1, "text": "a", "label": [label]}, {"id": 2, "text": "b", "label": []})
            )
    dataset = read(tmp_path / "export.zip")
    assert (dataset.counts, len(dataset.pool)) == ({"B": 1}, 1)


def test_prodigy(write):
    binary = lines(*({"text": answer, "label": "DOC", "answer": answer} for answer in ("accept", "reject", "ignore")))
    assert labels(read(write("b.jsonl", binary))) == {"accept": "DOC", "reject": "not DOC"}
    choice = lines(
        *({"text": answer, "options": [], "accept": [0], "answer": answer} for answer in ("accept", "reject"))
    )
    assert labels(read(write("c.jsonl", choice))) == {"accept": "0"}


def test_hugging_face_class_names(tmp_path):
    metadata = {"huggingface": json.dumps({"info": {"features": {"label": {"names": ["neg", "pos"]}}}})}
    pq.write_table(pa.table({"text": ["a", "b", "c"], "label": [1, 0, -1]}, metadata=metadata), tmp_path / "a.parquet")
    dataset = read(tmp_path / "a.parquet")
    assert (labels(dataset), len(dataset.pool)) == ({"a": "pos", "b": "neg"}, 1)


def test_a_folder_of_documents(write):
    write("docs/.DS_Store", b"\0\0")
    write("docs/one.txt", '"He said\tA\r\n\r\nso."\tB\r\nno label\r\n')
    dataset = read(write("docs/two.txt", "other\tA\n").parent)
    assert [row[:4] for row in dataset.rows] == [
        ("one:1", "one", '"He said', "A"),
        ("one:2", "one", 'so."', "B"),
        ("two:1", "two", "other", "A"),
    ]
    assert [row.text for row in dataset.pool] == ["no label"]


def test_documents_named_one_by_one(write):
    dataset = read(write("one.txt", "First.\tA\nSecond.\tA\n"), write("two.txt", "Third.\tB\n"))
    assert (dataset.counts, dataset.documents) == ({"A": 2, "B": 1}, {"one", "two"})
    assert read(write("table.txt", "text\tlabel\nFirst.\tA\n")).documents == set()


def test_corrections_follow_their_text(write):
    data = write("a.csv", "text,label\nnew row,A\nmoved,A\n=sum,A\nedited,A\nrelabelled,C\ntwin,B\ntwin,B\n")
    sheet = (
        "id,text,label,corrected\n1,moved,A,b\n3,'=sum,A,B\n4,before the edit,A,B\n"
        "5,relabelled,A,B\n7,twin,B,A\n1,new row,A,\n"
    )
    _, corrections, warnings = read_declared(DatasetEntry(files=data, corrections=write("fix.csv", sheet)))
    assert {row.id: label for row, label in corrections.items()} == {"2": "B", "3": "B", "7": "A"}
    assert ["has changed" in warnings[0], "now says 'C'" in warnings[1], len(warnings)] == [True, True, 2]
    with pytest.raises(InputError, match="line 2: 'Z' is not a class"):
        read_declared(DatasetEntry(files=data, corrections=write("typo.csv", "id,text,corrected\n2,moved,Z\n")))


def test_371_cases_give_37_documents():
    documents = list(published.pseudo_documents([str(case) for case in range(371)]).values())
    assert (len(set(documents)), documents.count("cases-01"), documents.count("cases-37")) == (37, 10, 11)


@needs_data
@pytest.mark.parametrize("name", ["bva", "isc"])
def test_the_published_sets_match_table_1(name):
    dataset = published.READERS[name]([SHARED / "mirror" / source.mirror_path for source in sources.pinned(name)])
    assert list(dataset.counts.items()) == list(TABLE_1[name].items())
    assert (len(dataset.rows), len(dataset.documents)) == ({"bva": 6153, "isc": 9380}[name], 50)


@needs_data
def test_statint_matches_table_1():
    dataset = published.read_statint([SHARED / "mirror" / sources.statint_2019().second.mirror_path])
    assert list(dataset.counts.items()) == list(TABLE_1["statint"].items())
    assert len(dataset.documents) == 37


@needs_data
@pytest.mark.parametrize(("term", "rows", "documents"), [("technological measure", 616, 10), ("viticultural", 221, 9)])
def test_statint_terms(term, rows, documents):
    source = sources.statint(term)
    file = SHARED / "mirror" / source.mirror_path
    dataset = published.read_statint([file])
    assert (len(dataset.rows), len(dataset.documents)) == (rows, documents)
    assert sources.Source(source.url, git_blob_id=source.git_blob_id).matches(file)
