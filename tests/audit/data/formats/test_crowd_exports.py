"""Votes as crowd platforms and shared tasks write them."""

import csv
import io
import json

import pytest

from corpuscope.audit.data.own_rows import corrected_rows
from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices
from corpuscope.core.errors import InputError


def table(header, *rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows([header.split(), *rows])
    return out.getvalue()


def read(*files, **choices):
    return read_labelled(list(files), Choices(**choices))


def labels(dataset):
    return [(row.text, row.label) for row in dataset.rows]


def ballots(dataset):
    return [{vote.annotator: "+".join(vote.labels) for vote in votes} for votes in dataset.votes.values()]


CROWDFLOWER = "_unit_id _golden _id _tainted _channel _worker_id mood id text mood_gold orig__golden"


def judgment(unit, worker, mood, text, tainted="false"):
    return [unit, "false", f"{unit}{worker}", tainted, "web", worker, mood, f"own{unit}", text, "", ""]


def test_crowdflower_gives_each_trusted_worker_one_vote_on_a_unit(write):
    rows = [
        judgment(1, 7, "glad", "Sun"),
        judgment(1, 7, "sad", "Sun"),
        judgment(1, 7, "sad", "Sun"),
        judgment(1, 8, "glad", "Sun"),
        judgment(2, 7, "sad", "Rain"),
        judgment(2, 5, "glad", "Rain", "TRUE"),
        judgment(2, 6, "glad", "Rain", "true"),
        judgment(3, 9, "glad", "Rain"),
        judgment(4, 5, "glad", "Hail", "true"),
    ]
    dataset = read(write("f1.csv", table(CROWDFLOWER, *rows)))
    assert [(row.id, row.label) for row in dataset.rows] == [("1", "glad"), ("2", "sad"), ("3", "glad")]
    assert ballots(dataset) == [{"7": "glad", "8": "glad"}, {"7": "sad"}, {"9": "glad"}]
    assert [row.text for row in dataset.pool] == ["Hail"]
    assert sorted(entry.place for entry in dataset.skipped) == ["line 10", "line 3", "line 4", "line 7", "line 8"]
    assert "3 tainted votes" in dataset.notes[0]


def test_crowdflower_puts_each_ticked_box_on_a_line(write):
    rows = [judgment(1, worker, "glad\ntired", "Sun") for worker in (7, 8)] + [judgment(2, 7, "sad", "Rain")]
    dataset = read(write("f1.csv", table(CROWDFLOWER, *rows)), label="mood", multi_label=True)
    assert dataset.counts == {"glad": 1, "sad": 1, "tired": 1}


TURK = "HITId Title WorkerId AssignmentStatus Input.tweet Input.label Input.doc_id {} Answer.comments Approve Reject"


def assignment(hit, worker, *answers, status="Approved", reject=None):
    row = [hit, "Sort", worker, status, f"Tweet {hit}", "old", f"d{hit}", *answers, ""]
    return row if reject is None else [*row, "", reject]


def test_mechanical_turk_leaves_out_rejected_assignments(write):
    rows = [
        assignment("A", "w1", "glad", status="Submitted"),
        assignment("A", "w2", "sad", status="Rejected"),
        assignment("A", "w3", "sad", status="Submitted", reject="Too quick"),
        assignment("B", "w1", "sad"),
        assignment("B", "w4", "sad"),
    ]
    batch = table(TURK.format("Answer.mood.label"), *rows)
    dataset = read(write("batch.csv", batch))
    assert [row[:4] for row in dataset.rows] == [("A", "dA", "Tweet A", "glad"), ("B", "dB", "Tweet B", "sad")]
    assert dataset.notes == ["batch.csv: 2 rejected votes were left out (first: line 3)."]
    assert read(write("batch.csv", batch), write("again.csv", batch)).votes == dataset.votes


@pytest.mark.parametrize(
    ("columns", "glad", "sad"),
    [
        ("Answer.mood.glad Answer.mood.sad", ["true", "false"], ["false", "true"]),
        ("Answer.taskAnswers", ['[{"mood":{"label":"glad"}}]'], ['[{"mood":{"label":"sad"}}]']),
        ("Answer.taskAnswers", ['[{"mood":{"glad":true,"sad":false}}]'], ['[{"mood":{"glad":false,"sad":true}}]']),
    ],
)
def test_mechanical_turks_forms(write, columns, glad, sad):
    rows = [assignment("A", "w1", *glad), assignment("A", "w2", *glad), assignment("B", "w1", *sad)]
    dataset = read(write("batch.csv", table(TURK.format(columns), *rows)))
    assert ballots(dataset) == [{"w1": "glad", "w2": "glad"}, {"w1": "sad"}]


def test_an_input_is_never_taken_for_the_workers_answer(write):
    batch = write("batch.csv", table(TURK.format("Answer.q1 Answer.q2"), assignment("A", "w1", "x", "y")))
    with pytest.raises(InputError, match=r"--label.*'Answer.q1', 'Answer.q2'"):
        read(batch)
    assert labels(read(batch, label="Answer.q2")) == [("Tweet A", "y")]


def test_toloka(write):
    header = "INPUT:text OUTPUT:result GOLDEN:result ASSIGNMENT:task_id ASSIGNMENT:worker_id ASSIGNMENT:status"
    rows = [["Sun", mood, "", "t1", f"w{n}", "REJECTED" if n > 1 else "APPROVED"] for n, mood in enumerate("aabbb")]
    assert ballots(read(write("pool.tsv", table(header, *rows, separator="\t")))) == [{"w0": "a", "w1": "a"}]


SAID = [("ann", 1, "Sun", "glad"), ("ann", 2, "Rain", "sad"), ("bo", 1, "Sun", "glad")]


@pytest.mark.parametrize(
    "content",
    [
        table("user_id instance_id text mood", *SAID),
        table("user_id text label", *[(who, text, mood) for who, _, text, mood in SAID]),
        table(
            "user instance_id displayed_text mood:::glad mood:::sad",
            *[(*row[:3], *("true" if row[3] == mood else "" for mood in ("glad", "sad"))) for row in SAID],
        ),
        table(
            "user_id instance_id text mood.glad mood.sad",
            *[(*row[:3], *(mood if row[3] == mood else "" for mood in ("glad", "sad"))) for row in SAID],
        ),
        "\n".join(
            json.dumps(
                {"user_id": who, "id": id, "displayed_text": text, "label_annotations": {"mood": {mood: "true"}}}
                | {"span_annotations": {}, "behavioral_data": {"time_string": "3s"}}
            )
            for who, id, text, mood in SAID
        ),
    ],
)
def test_potatos_users_are_annotators(write, content):
    assert ballots(read(write("annotated.txt", content))) == [{"ann": "glad", "bo": "glad"}, {"ann": "sad"}]


def test_users_who_share_a_few_ids_are_annotators(write):
    rows = [("ann", n, f"Text {n}", "a") for n in range(9)] + [("bo", 3, "Text 3", "a")]
    dataset = read(write("work.csv", table("user item_id text label", *rows)))
    assert (len(dataset.rows), ballots(dataset)[3]) == (9, {"ann": "a", "bo": "a"})


@pytest.mark.parametrize(
    ("header", "kept", "out"),
    [
        ("X_unit_id X_worker_id X_tainted text label", "FALSE", "TRUE"),
        ("HIT_Id Worker_Id Assignment_Status Text label", "Approved", "Rejected"),
        ("hitid workerid assignmentstatus text label", "Approved", "Rejected"),
        ("batch WorkerId AssignmentStatus Input.text Answer.mood", "Approved", "Rejected"),
        ("HITId number AssignmentStatus Input.text Answer.mood", "Approved", "Rejected"),
    ],
)
def test_exports_that_were_trimmed_or_saved_again(write, header, kept, out):
    rows = [(1, worker, kept if worker < 2 else out, "Sun", mood) for worker, mood in enumerate("aabbb")]
    assert labels(read(write("shared.csv", table(header, *rows)))) == [("Sun", "a")]


def test_users_who_wrote_the_texts_are_no_annotators(write):
    rows = [(f"u{n % 3}", n, f"Post {n}" if n > 1 else "Thanks", "ab"[n % 2]) for n in range(8)]
    dataset = read(write("posts.csv", table("user_id instance_id text label", *rows)))
    assert (len(dataset.rows), dataset.votes) == (8, {})


CAST = [{"Ann1": "-1", "Ann2": "0", "Ann3": "-1"}, {"Ann2": "0", "Ann3": "0"}, {"Ann1": "-1", "Ann3": "0"}]


@pytest.mark.parametrize(
    "cells",
    [
        lambda cast: {"annotations": ",".join(cast.values()), "annotators": ",".join(cast)},
        lambda cast: {"annotations": "; ".join(cast.values()), "worker_ids": "; ".join(cast)},
        lambda cast: {"annotations": list(map(int, cast.values())), "annotator_id": list(cast)},
        lambda cast: {"annotations": str(list(map(int, cast.values()))), "raters": str(list(cast))},
        lambda cast: {"annotations": cast},
        lambda cast: {"annotations": {name: int(vote) for name, vote in cast.items()}},
        lambda cast: {"annotations": str(cast)},
        lambda cast: {"annotations": [{"annotator_id": name, "label": vote} for name, vote in cast.items()]},
    ],
)
def test_votes_in_one_cell(write, cells):
    file = write("votes.json", json.dumps({n: {"text": f"Text {n}"} | cells(cast) for n, cast in enumerate(CAST)}))
    dataset = read(file, label="annotations", keep_cells=True)
    assert ballots(dataset) == CAST
    assert (labels(dataset), len(dataset.tied)) == ([("Text 0", "-1"), ("Text 1", "0")], 1)
    corrected = corrected_rows(dataset, {dataset.tied[0]: "0"})
    assert corrected.label.tolist() == ["-1", "0", "0"]
    assert ballots(read(write("corrected.csv", corrected.to_csv(index=False)), label="annotations")) == CAST


def test_votes_without_names_are_known_by_their_repeats(write):
    rows = [{"text": "Sun", "annotator_labels": ["a", "b", "a"]}, {"text": "Rain", "annotator_labels": ["b", "b"]}]
    assert labels(read(write("votes.json", json.dumps(rows)), label="annotator_labels")) == [
        ("Sun", "a"),
        ("Rain", "b"),
    ]


def test_a_vote_without_its_name_is_refused(write):
    rows = [("Sun", "a,b", "1,1"), ("Rain", "a,b", "0,1"), ("Hail", "a,b,c", "0,1")]
    with pytest.raises(InputError, match="line 4: 2 votes in 'annotations', but 3 names"):
        read(write("votes.csv", table("text annotators annotations", *rows)), label="annotations")


def test_label_sets_beside_a_team_are_no_votes(write):
    rows = [("Sun", "a,b", "x,y"), ("Rain", "a,b", "x"), ("Hail", "a,b", "y")]
    dataset = read(write("sets.csv", table("text annotators labels", *rows)), multi_label=True)
    assert (dataset.counts, dataset.votes) == ({"x": 2, "y": 2}, {})


@pytest.mark.parametrize("lacking", [0, 20, 37, 38])
def test_shifted_ids_change_no_vote(write, lacking):
    rows = [(f"Text {n}", "ab"[n % 2]) for n in range(40)]
    theirs = [(text, "c" if n > 37 else label) for n, (text, label) in enumerate(rows) if n != lacking]
    numbered = [
        write(f"{name}.csv", table("id text label", *[(n, *row) for n, row in enumerate(own)]))
        for name, own in (("anna", rows), ("ben", theirs))
    ]
    dataset = read(*numbered)
    assert dataset.votes == read(*numbered, id="none").votes
    assert sum(len(votes) == 2 for votes in dataset.votes.values()) == 39
    assert all(row.text == f"Text {row.id}" for row in dataset.rows + dataset.tied)


def test_a_name_that_comes_twice_in_a_cell_loses_no_vote(write):
    dataset = read(write("v.csv", table("text annotators annotations", ("Sun", "a,b,a", "0,1,1"))), label="annotations")
    assert (labels(dataset), ballots(dataset)) == ([("Sun", "1")], [{"a": "0", "b": "1", "": "1"}])


def test_no_ticked_box_is_a_vote_in_multi_label_data(write):
    rows = [assignment("A", f"w{n}", "true" if n == 0 else "false", "false") for n in range(3)]
    batch = write(
        "b.csv", table(TURK.format("Answer.mood.glad Answer.mood.sad"), *rows, assignment("B", "w0", "true", "true"))
    )
    assert labels(read(batch, multi_label=True)) == [("Tweet A", "none"), ("Tweet B", "glad; sad")]
