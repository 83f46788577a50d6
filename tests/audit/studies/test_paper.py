"""The first paper's own data sets, and what the report sets beside them."""

import json
import zipfile
from types import SimpleNamespace

import pandas as pd
import pytest

from corpuscope import InputError
from corpuscope.audit import paper
from corpuscope.audit.data.formats.published import read_statint
from corpuscope.audit.figures.curves import series_figures
from corpuscope.core.fetch.download import obtain_either
from corpuscope.core.fetch.sources import Source, git_blob_id
from corpuscope.plan import catalogue
from corpuscope.plan.config import parse_config

SENTENCES = json.dumps({"s1": {"case_id": "c", "position": 0, "text": "A sentence.", "label": "high value"}})


def test_statint_is_the_2019_release_and_the_2021_one_has_its_own_name():
    def source(name):
        return catalogue.dataset(parse_config({}), name).sources[0]

    assert source("statint").url.endswith("/64f4d73903a9e2d274607529c0fa682e5e0f0574/cbp.zip")
    assert source("statint").git_blob_id == "1d802e3e5143b3243a486f9992dd4127af1ad6e2"
    assert source("statint").second.url.endswith("/cbp_sentence.json")
    assert source("statint_common_business_purpose").url.endswith("/common_business_purpose.zip")


def test_the_zip_and_the_plain_copy_read_alike(tmp_path, write):
    with zipfile.ZipFile(tmp_path / "cbp.zip", "w") as archive:
        archive.writestr("cbp_case.json", "{}")
        archive.writestr("cbp_sentence.json", SENTENCES)
    rows = read_statint([tmp_path / "cbp.zip"]).rows
    assert [(row.id, row.label) for row in rows] == [("s1", "High")]
    assert read_statint([write("cbp_sentence.json", SENTENCES)]).rows == rows


@pytest.fixture
def source(server, waits):
    server.files |= {"/first": b"zip", "/second": b"plain"}
    second = Source(f"{server.url}/second", git_blob_id=git_blob_id(b"plain"))
    return Source(f"{server.url}/first", git_blob_id=git_blob_id(b"zip"), second=second)


def test_a_mirrors_copy_of_the_second_source_comes_before_any_download(server, source, write, tmp_path):
    write(f"mirror/{source.second.mirror_path}", b"plain")
    assert obtain_either(source, tmp_path / "downloads", tmp_path / "mirror") == source.second
    assert obtain_either(source, tmp_path / "downloads", None) == source.second
    assert server.requests == []


def test_the_second_source_is_downloaded_only_if_the_first_fails(server, source, tmp_path):
    assert obtain_either(source, tmp_path / "a", None) == source
    assert server.requests == ["/first"]
    del server.files["/first"]
    assert obtain_either(source, tmp_path / "b", None) == source.second
    del server.files["/second"]
    with pytest.raises(InputError, match="/first"):
        obtain_either(source, tmp_path / "c", None)


def labels(name, term=None):
    counts = pd.DataFrame(paper.TABLE_1[name].items(), columns=["label", "original_rows"])
    return paper.beside_table_1(counts, name, term)[0]


def test_the_papers_claims_are_not_put_to_another_release_or_term():
    assert paper.studied(labels("statint")) == "statint"
    assert paper.studied(labels("statint", "common business purpose")) == ""


@pytest.mark.parametrize(("name", "lines"), [("bva", 2), ("isc", 1)])
def test_the_authors_points_are_drawn_on_bva_alone(name, lines):
    overall = pd.DataFrame({"study": "size", "x": [1, 40], "fold": 0, "weighted_f1": [0.5, 0.8]})
    tables = {"overall": overall, "scores": overall, "labels": labels(name)}
    evidence = SimpleNamespace(table=tables.get, about=SimpleNamespace(in_order=[], classes=[], documents=50))
    drawing = next(series_figures(evidence, "size", ("a", "b"), "", "", counts="documents"))
    drawn = drawing.figure.axes[0].lines
    assert (len(drawn), "read off" in drawing.caption) == (lines, name == "bva")
    assert drawn[-1].get_xydata()[-1].tolist() == [40, 0.843 if name == "bva" else 0.8]
