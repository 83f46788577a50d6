"""Exports that are folders or lack something, numbered paragraphs, and tables of vectors with a stray column."""

import json
import shutil

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from corpuscope.audit.data.read.labelled import read_labelled
from corpuscope.audit.data.read.model import Choices
from corpuscope.audit.data.read.vectors import read_vectors
from corpuscope.core.errors import InputError


def ballots(dataset):
    return [{vote.annotator: vote.labels[0] for vote in votes} for votes in dataset.votes.values()]


def annotation(id, user, mood):
    result = [{"type": "choices", "from_name": "mood", "value": {"choices": [mood]}}] if mood else []
    when = f"2025-01-01T00:{id:02}:00Z"
    return {"id": id, "result": result, "completed_by": user, "was_cancelled": not mood, "updated_at": when}


@pytest.mark.parametrize("whole_tasks", [False, True])
@pytest.mark.parametrize("given", ["folder", "files", "zip"])
def test_label_studios_storage(write, tmp_path, whole_tasks, given):
    done = [(1, 7, "sad"), (2, 7, "sad"), (1, 8, "glad"), (2, 9, None), (1, 7, "glad")]
    so_far = {1: [], 2: []}
    for id, (number, user, mood) in enumerate(done, start=7):
        task = {"id": number, "data": {"text": f"Text {number}"}}
        so_far[number].append(note := annotation(id, user, mood))
        saved = task | {"annotations": so_far[number]} if whole_tasks else note | {"task": task}
        write(f"store/{id}{'.json' * (id % 2)}", json.dumps(saved))
    folder = tmp_path / "store"
    shutil.make_archive(folder, "zip", folder)
    paths = {"folder": [folder], "files": sorted(folder.iterdir()), "zip": [tmp_path / "store.zip"]}[given]
    dataset = read_labelled(paths, Choices())
    assert [row[:4] for row in dataset.rows] == [("1", "", "Text 1", "glad"), ("2", "", "Text 2", "sad")]
    assert ballots(dataset) == [{"7": "glad", "8": "glad"}, {"7": "sad"}]


@pytest.mark.parametrize(("users", "names"), [((1, 1), ("anna", "ben")), ((1, 2), ("1", "2"))])
def test_each_annotator_has_a_label_studio_project_of_their_own(write, users, names):
    def project(start, user):
        tasks = [
            {"id": start + n, "data": {"text": f"Text {n}"}, "annotations": [annotation(n, user, "a")]} for n in (1, 2)
        ]
        return json.dumps(tasks)

    files = [write("anna.json", project(0, users[0])), write("ben.json", project(50, users[1]))]
    assert ballots(read_labelled(files, Choices())) == [dict.fromkeys(names, "a")] * 2


def test_argillas_pending_records_need_a_choice(write):
    def record(text, status, *users):
        responses = {"mood": [{"value": "glad", "user_id": user} for user in users]}
        return {"id": text, "fields": {"text": text}, "responses": responses, "status": status}

    records = [record("Sun", "completed", "a", "b"), record("Hail", "pending")]
    assert len(read_labelled([write("done.json", json.dumps(records))], Choices()).rows) == 1
    file = write("records.json", json.dumps([*records, record("Rain", "pending", "a")]))
    with pytest.raises(InputError, match=r"item 3.*--pending count.*--pending ignore"):
        read_labelled([file], Choices())
    assert [row.text for row in read_labelled([file], Choices(pending="count")).rows] == ["Sun", "Rain"]
    assert [row.text for row in read_labelled([file], Choices(pending="ignore")).pool] == ["Hail", "Rain"]
    assert len(read_labelled([], Choices(), [file]).pool) == 3


def save(write, folder, *shards):
    """Each shard is a list of class numbers."""
    names = [f"data-{n:05}-of-{len(shards):05}.arrow" for n in range(len(shards))]
    for name, numbers in [*zip(names, shards, strict=True), ("cache-1f.arrow", [0])]:
        rows, sink = (
            pa.table({"text": [f"{folder} {name} {n}" for n in numbers], "label": numbers}),
            pa.BufferOutputStream(),
        )
        with pa.ipc.new_stream(sink, rows.schema) as stream:
            stream.write_table(rows)
        write(f"{folder}/{name}", sink.getvalue().to_pybytes())
    features = {"label": {"names": ["sad", "glad"], "_type": "ClassLabel"}}
    write(f"{folder}/dataset_info.json", json.dumps({"features": features}))
    return write(f"{folder}/state.json", json.dumps({"_data_files": [{"filename": name} for name in names]})).parent


def test_a_saved_hugging_face_data_set(write, tmp_path):
    train, test = save(write, "moods/train", [1, 0], [1, -1]), save(write, "moods/test", [0])
    whole = write("moods/dataset_dict.json", '{"splits": ["train", "test"]}').parent
    alone = read_labelled([train], Choices())
    assert ([row.label for row in alone.rows], len(alone.pool)) == (["glad", "sad", "glad"], 1)
    expected = [("train", "glad"), ("train", "sad"), ("train", "glad"), ("test", "sad")]
    shutil.make_archive(whole, "zip", tmp_path, "moods")
    for dataset in (
        read_labelled([whole], Choices(split="split")),
        read_labelled([tmp_path / "moods.zip"], Choices(split="split")),
        read_labelled([train], Choices(), test=[test]),
    ):
        assert [(row.split, row.label) for row in dataset.rows] == expected
    shard = train / "data-00001-of-00002.arrow"
    shard.write_bytes(shard.read_bytes()[:-40])
    with pytest.raises(InputError, match=r"00002\.arrow: the Arrow file is damaged"):
        read_labelled([whole], Choices())
    shard.unlink()
    with pytest.raises(InputError, match=r"00002\.arrow: this part of the saved data set is missing"):
        read_labelled([whole], Choices())


@pytest.mark.parametrize("number", ["{}", "{}.", "[{}]", "2.{}", "§ {}", "({})"])
@pytest.mark.parametrize("in_folder", [False, True])
def test_numbered_paragraphs_are_texts_to_predict(write, number, in_folder):
    texts = ["The appeal is late.", "It fails.", "Costs follow the event, as they do."]
    file = write("new/ruling.txt", "".join(f"{number.format(n)}\t{text}\n" for n, text in enumerate(texts, start=1)))
    assert [row.text for row in read_labelled([], Choices(), [file.parent if in_folder else file]).pool] == texts


def test_texts_to_predict_lose_only_numbers_and_labels(write):
    write("new/a.txt", "Ruling\n1\tThe appeal is late.\tFacts\n\tIt fails.\n")
    folder = write(
        "new/b.txt", "Costs follow the event.\tOrder\nHeld:\tthe costs are to be paid within ten days.\n"
    ).parent
    assert [row.text for row in read_labelled([], Choices(), [folder]).pool] == [
        *("Ruling", "The appeal is late.", "It fails.", "Costs follow the event."),
        "Held:\tthe costs are to be paid within ten days.",
    ]


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
@pytest.mark.parametrize(
    ("names", "stray"), [(["d0", "d1", "d2"], "y"), (["0", "1", "2"], "3"), (["length", "depth", "tone"], "answer")]
)
def test_label_numbers_among_the_vectors_are_refused(tmp_path, suffix, names, stray):
    random = np.random.default_rng(0)
    classes = random.integers(3, size=40)
    rows = pd.DataFrame({"id": list(map(str, range(40))), "document": "", "order": range(40), "label": classes})
    vectors = pd.DataFrame(random.normal(size=(40, 3)), columns=names).assign(id=rows.id)
    vectors[names[0]] = random.integers(4, size=40).astype(float)  # a count is a feature like any other
    file = tmp_path / f"vectors.{suffix}"
    getattr(vectors, f"to_{suffix}")(file, index=False)
    assert read_vectors([file], rows, 40).shape == (40, 3)
    getattr(vectors.assign(**{stray: 3.0 - classes}), f"to_{suffix}")(file, index=False)
    with pytest.raises(InputError, match=f"the column '{stray}' holds whole numbers"):
        read_vectors([file], rows, 40)


def test_label_studio_needs_a_choice_between_a_taxonomy_and_choices(write):
    note = annotation(1, 7, "unsure")
    note["result"].append({"type": "taxonomy", "from_name": "topic", "value": {"taxonomy": [["Weather"]]}})
    rejected = annotation(2, 8, "sure") | {"last_action": "rejected"}
    file = write("tasks.json", json.dumps([{"id": 1, "data": {"text": "Sun"}, "annotations": [note, rejected]}]))
    with pytest.raises(InputError, match="--label; candidates: 'mood', 'topic'"):
        read_labelled([file], Choices())
    assert read_labelled([file], Choices(label="mood")).counts == {"unsure": 1}
    assert [row.text for row in read_labelled([], Choices(), [file]).pool] == ["Sun"]


def test_label_studios_csv_counts_a_persons_last_annotation_as_its_json_does(write):
    rows = "id,text,mood,annotator,annotation_id,lead_time\n1,Sun,glad,7,10,2\n1,Sun,sad,7,9,2\n1,Sun,glad,8,11,2\n"
    dataset = read_labelled([write("project.csv", rows)], Choices())
    assert dataset.votes == {0: [("7", ("glad",)), ("8", ("glad",))]}
    assert [entry.place for entry in dataset.skipped] == ["line 3"]
