"""Settings that the data calls for: the command line makes and saves them, and a config must have them."""

import random

import numpy as np
import pytest
import yaml
from journals import read_declared
from support import ROOT, as_csv

from corpuscope import InputError
from corpuscope.audit.data.corpus import Corpus
from corpuscope.audit.data.prepare import prepare
from corpuscope.audit.studies.choice.analysis import inner_score
from corpuscope.cli import main, runner
from corpuscope.models.classifier import Classifier
from corpuscope.models.encoders.language import is_foreign
from corpuscope.plan.catalogue import own_data_alone
from corpuscope.plan.config import parse_config
from corpuscope.plan.run import Run
from corpuscope.plan.saved_config import anchored
from corpuscope.plan.unmade import refuse_unmade_settings, unmade_checks

GERMAN = "Die Klage ist nicht begründet, und der Antrag wird abgewiesen:"


def words(draw, count=8):
    return " ".join(f"w{draw.randrange(3_000)}" for _ in range(count))


def rows(count=60, seed=0, start="It is said that"):
    draw = random.Random(seed)
    return [{"text": f"{start} {words(draw, 12)}", "label": "AB"[number % 2]} for number in range(count)]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Run a command up to its jobs, and give the config that it saved."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(runner, "run_snakemake", lambda *_, on_success, **__: on_success())

    def saved(*command):
        if main(list(command)):
            return None
        file = tmp_path / "results" / "config.yaml"
        return parse_config(anchored(yaml.safe_load(file.read_text()), [file]))

    return saved


def fold_sizes(config):
    (entry,) = config.catalogue.datasets.values()
    table, about = prepare("data", read_declared(entry)[0], {}, entry, folds=5, seed=0)
    assert len(Run(config).grid(config.datasets[0]).folds) == len(about.fold_names)
    return dict(zip(*np.unique(about.fold_name(table.fold.to_numpy()), return_counts=True), strict=True))


def write_files(tmp_path, names):
    for number, name in enumerate(names):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        part = rows(40 - 10 * number, number)
        lines = "".join(f"{row['text']}\t{row['label']}\n" for row in part).encode()
        content = lines if name.endswith(".txt") else as_csv(part)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    ("names", "sizes"),
    [
        ("train.csv test.csv", {"train": 40, "test": 30}),
        ("test.csv validation.csv train-00000-of-00001.csv", {"test": 40, "dev": 30, "train": 20}),
        ("reviews.csv reviewsTest.csv", {"train": 40, "test": 30}),
        ("train/data.csv test/data.csv", {"train": 40, "test": 30}),
        ("a_train.csv a_dev.csv", {"train": 40, "dev": 30}),
        ("blood_test.csv urine_test.csv", dict.fromkeys("01234", 14)),
        ("latest.csv contest.csv", dict.fromkeys("01234", 14)),
    ],
)
def test_the_names_of_files_give_the_split(tmp_path, saved, names, sizes):
    write_files(tmp_path, names.split())
    assert fold_sizes(saved("audit", *names.split())) == sizes


@pytest.mark.parametrize("given", ["all", "all/train all/test"])
def test_folders_give_the_split(tmp_path, saved, given):
    write_files(tmp_path, ["all/train/a.txt", "all/train/driving_test.txt", "all/test/b.txt"])
    assert fold_sizes(saved("audit", *given.split())) == {"train": 70, "test": 20}


def test_an_unclear_name_is_refused_until_split_says(tmp_path, saved, capsys):
    write_files(tmp_path, names := ["xray.csv", "blood_test.csv"])
    assert not saved("audit", *names)
    assert "--split by-file" in capsys.readouterr().err
    assert fold_sizes(saved("audit", *names, "--split", "by-file")) == {"train": 40, "test": 30}
    assert len(fold_sizes(saved("audit", *names, "--split", "none"))) == 5


def test_a_column_gives_the_split_by_its_values(write, saved):
    parts = ["Train"] * 40 + ["val"] * 8 + ["TEST"] * 12
    data = [row | {"travel": random.Random(n).choice(["train", "bus"]), "x": parts[n]} for n, row in enumerate(rows())]
    file = str(write("data.csv", as_csv(data)))
    assert fold_sizes(saved("audit", file)) == {"train": 40, "dev": 8, "test": 12}
    assert len(fold_sizes(saved("audit", file, "--split", "none"))) == 5


@pytest.mark.parametrize("folds", [[-1] * 40 + [0] * 20, [-1] * 30 + [-2] * 10 + [0] * 20])
def test_the_choice_of_the_saved_model_ignores_the_test_labels(folds):
    labels, texts = np.arange(60) % 2, [f"{row['text']} {row['label']}x" for row in rows()]
    vectors, flipped = np.zeros((60, 1), np.float32), np.append(labels[:40], 1 - labels[40:])
    corpora = [Corpus(given, np.arange(60), np.array(folds), 2, vectors, texts) for given in (labels, flipped)]
    assert [inner_score(corpus, Classifier(model="words"), 0) for corpus in corpora] == [1, 1]


def notes_on_people(column, seed=0):
    """Each person has a label and some words of their own. The rows are shuffled."""
    draw = random.Random(seed)
    people = [(draw.choice("AB"), words(draw, 4).split()) for _ in range(30)]
    found = [
        {"text": f"{words(draw)} {' '.join(draw.sample(own, 2))}", "label": label, column: f"p{number}"}
        for number, (label, own) in enumerate(people)
        for _ in range(8)
    ]
    return draw.sample(found, len(found))


@pytest.mark.parametrize("column", ["patient_id", "Speaker", "x7"])
def test_a_column_that_groups_the_rows_is_refused_until_document_says(write, saved, capsys, column):
    file = str(write("data.csv", as_csv(notes_on_people(column))))
    assert not saved("audit", file)
    error = capsys.readouterr().err
    assert f"--document '{column}'" in error
    assert "--document none" in error
    assert saved("audit", file, "--document", column)
    assert saved("audit", file, "--document", "none")


@pytest.mark.parametrize("seed", range(3))
def test_ordinary_columns_are_not_refused(write, saved, seed):
    draw, data = random.Random(seed), rows(300, seed)
    for number, row in enumerate(data):
        topic = f"{row['label']}{draw.randrange(10)}"
        row["text"] += f" {topic} {topic}s"
        row |= {"subcategory": topic, "gold": row["label"], "year": 1990 + number // 10, "patient_id": number}
        row |= {"user_id": draw.randrange(40), "length": len(row["text"]), "batch": number // 20}
    assert saved("audit", str(write("data.csv", as_csv(data))))


def test_batches_of_a_file_that_is_sorted_by_label_are_not_refused(write, saved):
    draw = random.Random(0)
    data = [{"text": f"{words(draw)} c{n // 100}", "label": f"c{n // 100}", "batch": n // 50} for n in range(5_000)]
    assert saved("audit", str(write("data.csv", as_csv(data))))


def test_the_encoder_follows_the_language(write, saved):
    english, german = (str(write(f"{n}.csv", as_csv(rows(start=s)))) for n, s in enumerate(["It is so:", GERMAN]))
    assert saved("audit", english).encoder == "minilm"
    assert saved("audit", german).encoder == "multilingual"
    assert saved("audit", german, "--encoder", "minilm").encoder == "minilm"


def test_screening_follows_the_language_if_its_ranker_embeds(write, saved):
    records = [{"title": row["text"], "included": n % 2} for n, row in enumerate(rows(start=GERMAN))]
    files = "--history", str(write("past.csv", as_csv(records[:40]))), "--candidates"
    files += (str(write("new.csv", as_csv([{"title": record["title"]} for record in records[40:]]))),)
    assert saved("screen", *files, "--ranker", "hybrid").encoder == "multilingual"
    assert saved("screen", *files).encoder == "minilm"


def test_languages():
    foreign = ["Hakemus oli myöhässä", "Mahakama ya rufaa", "Суд отклонил иск", "Het beroep is niet van belang", "好"]
    english = ["Smith et al. (2019)", "Where is my card?", "The café de la Paix is at the end of it", "red shoes"]
    assert [is_foreign([text]) for text in foreign + english] == [True] * 5 + [False] * 4


def test_a_config_is_refused_with_the_key_to_add(tmp_path, monkeypatch, write, saved):
    def check(*config_files, entry, **more):
        written = {"datasets": ["a"], "catalogue": {"datasets": {"a": entry}}} | more
        refuse_unmade_settings(Run(parse_config(written)), ["a"], unmade_checks(written, config_files))

    write_files(tmp_path, names := ["train.csv", "test.csv"])
    with pytest.raises(InputError, match=r"Add `split: by-file`.*`split: none`"):
        check(entry={"files": names})
    check(entry={"files": names, "split": "none"})
    german = {"files": [write("de.csv", as_csv(rows(start=GERMAN)))]}
    with pytest.raises(InputError, match="Add `encoder: multilingual`"):
        check(entry=german)
    check(entry=german, encoder="guse")
    saved("audit", "train.csv")
    check(tmp_path / "results" / "config.yaml", entry={"files": names})  # a saved config repeats its run


OWN = {"catalogue": {"datasets": {"a": {"files": ["a.csv"]}}}}
PAPERS = ["bva", "statint", "isc"], ["bannach_brown"]


@pytest.mark.parametrize(
    ("written", "run"),
    [
        ({}, PAPERS),
        ({"encoder": "minilm", "datasets": ["bva"]}, (["bva"], PAPERS[1])),
        ({"catalogue": {"datasets": {"bva": {"corrections": ["r.xlsx"]}}}}, PAPERS),
        (OWN | {"datasets": ["a"]}, (["a"], [])),
        (OWN, (["a"], [])),
        (OWN | {"datasets": ["a"], "collections": PAPERS[1]}, (["a"], PAPERS[1])),
        ({"collections": ["c"], "catalogue": {"collections": {"c": {"history": ["h.csv"]}}}}, ([], ["c"])),
    ],
)
def test_a_config_of_own_data_runs_only_that(written, run):
    config = own_data_alone(parse_config(yaml.safe_load((ROOT / "config.yaml").read_text()) | written), written)
    assert (config.datasets, config.collections) == run
