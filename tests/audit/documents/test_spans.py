"""Every tool's spans, however it counts, give the same labelled sentences."""

import json

import pytest
from support import as_csv

from corpuscope import InputError, read_dataset

PARTS = [
    ("Facts", "The claimant 😀😀😀 slipped on the stairs."),
    ("Facts", "She was taken to the nearest hospital."),
    ("Reasoning", "The owner knew about the broken railing."),
    ("Outcome", "The claim is therefore granted."),
]
TEXT = "\r\n\r\n\r\n".join(text for _, text in PARTS)
EXPECTED = [[text, label] for label, text in PARTS]
# The outcome lies within the reasoning.
PASSAGES = [("Facts", 0, 1), ("Reasoning", 2, 3), ("Outcome", 3, 3)]
COUNTS = {
    "characters": len,
    "one for a line end": lambda text: len(text.replace("\r", "")),
    "UTF-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "both": lambda text: len(text.replace("\r", "").encode("utf-16-le")) // 2,
    "bytes": lambda text: len(text.encode()),
}


def spans(count=len, passages=PASSAGES):
    places = ((TEXT.index(PARTS[a][1]), TEXT.index(PARTS[b][1]) + len(PARTS[b][1]), label) for label, a, b in passages)
    return [
        {"start": count(TEXT[:a]), "end": count(TEXT[:b]), "label": label, "text": TEXT[a:b]} for a, b, label in places
    ]


def table(write, found, name="spans.csv", quoted=False):
    write("texts/a.txt", TEXT)
    rows = [
        {"Document": "a", "Type": s["label"], "Start": s["start"], "End": s["end"]}
        | ({"quote": s["text"]} if quoted else {})
        for s in found
    ]
    return write(name, as_csv(rows))


def read(file, **options):
    return read_dataset(file, **options)[["text", "label"]].values.tolist()


@pytest.mark.parametrize("quoted", [False, True])
@pytest.mark.parametrize("count", COUNTS.values(), ids=COUNTS)
def test_a_table_under_each_convention(write, tmp_path, count, quoted):
    assert read(table(write, spans(count), quoted=quoted), spans_of=tmp_path / "texts") == EXPECTED


@pytest.mark.parametrize("quoted", [False, True])
def test_offsets_into_another_text_are_refused(write, tmp_path, quoted):
    file = table(write, spans(), quoted=quoted)
    write("texts/a.txt", f"Unreportable adjudication, uncorrected transcription: {TEXT}")
    with pytest.raises(InputError, match=r"spans.csv, line \d+: the offsets do not fit 'a.txt'"):
        read(file, spans_of=tmp_path / "texts")


def label_studio(found):
    results = [{"from_name": "role", "type": "labels", "value": span | {"labels": [span["label"]]}} for span in found]
    return [{"id": 1, "data": {"text": TEXT}, "annotations": [{"completed_by": 1, "result": results}]}]


EXPORTS = {
    "Label Studio": label_studio,
    "its JSON-MIN": lambda found: [
        {"id": 1, "text": TEXT, "label": [span | {"labels": [span["label"]]} for span in found]}
    ],
    "doccano": lambda found: {"id": 1, "text": TEXT, "label": [[s["start"], s["end"], s["label"]] for s in found]},
    "its entities": lambda found: {
        "text": TEXT,
        "entities": [{"start_offset": s["start"], "end_offset": s["end"], "label": s["label"]} for s in found],
    },
    "Prodigy": lambda found: {"text": TEXT, "spans": found, "answer": "accept", "tokens": [{"start": 0, "end": 3}]},
}


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_exports(write, export):
    assert read(write("export.json", json.dumps(export(spans(COUNTS["both"]))))) == EXPECTED


def test_brat_folders_are_annotators_and_an_empty_file_joins_the_pool(write, tmp_path):
    for person, passages in {"ana": PASSAGES, "ben": PASSAGES, "eve": PASSAGES[:2]}.items():
        lines = (
            f"T1\t{s['label']} {s['start']} {s['end']}\t{' '.join(s['text'].split())}\n" for s in spans(len, passages)
        )
        write(f"brat/{person}/a.ann", "".join(lines) + "A1\tSure T1\n"), write(f"brat/{person}/a.txt", TEXT)
    write("brat/ana/b.ann", ""), write("brat/ana/b.txt", "Nobody has read this.")
    assert read(tmp_path / "brat") == [*EXPECTED, ["Nobody has read this.", ""]]


def test_two_files_vote_and_several_labels_are_all_taken(write, tmp_path):
    files = [table(write, spans(), "ana.csv"), table(write, spans(len, PASSAGES[:2]), "ben.csv")]
    voted = read_dataset(files, spans_of=tmp_path / "texts")
    assert (len(voted), [entry["reason"] for entry in voted.attrs["skipped"]]) == (3, ["the annotators tied"])
    assert read(files[0], spans_of=tmp_path / "texts", multi_label=True)[3][1] == "Outcome; Reasoning"


def test_sentences_in_no_span_need_a_ruling_and_an_overshoot_labels_none(write, tmp_path):
    (first,) = spans(len, PASSAGES[:1])
    file, texts = table(write, [first | {"end": TEXT.index(" owner")}]), tmp_path / "texts"
    with pytest.raises(InputError, match=r"2 of 4 sentences lie in no span.*--outside"):
        read(file, spans_of=texts)
    for outside, label in (("Other", "Other"), ("none", "")):
        assert [row[1] for row in read(file, spans_of=texts, outside=outside)] == ["Facts", "Facts", label, label]
