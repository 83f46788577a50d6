"""Other tools' decisions as history."""

import zipfile

import pytest

from corpuscope import InputError
from corpuscope.screening.config import CollectionEntry
from corpuscope.screening.duplicates.removal import remove_duplicates
from corpuscope.screening.records.collection import read_collection
from corpuscope.screening.records.decisions import read_votes
from corpuscope.screening.records.exports import read_record_files
from corpuscope.screening.records.votes import RecordVote

RAYYAN = {
    'RAYYAN-INCLUSION: {"Ida"=>"Included", "Jon"=>"Maybe"}': (RecordVote("include", "Ida"), RecordVote("maybe", "Jon")),
    'RAYYAN-INCLUSION: {"Ida"=>"Excluded"} | RAYYAN-EXCLUSION-REASONS: wrong animal | USER-NOTES: {"Ida"=>["voles"]}': (
        RecordVote("exclude", "Ida", "wrong animal", "voles"),
    ),
    'RAYYAN-INCLUSION: {"Ida"=>"Excluded", "Jon"=>"Included"}': (
        RecordVote("exclude", "Ida"),
        RecordVote("include", "Jon"),
    ),
    "Cited by: 2": (),
}
RAYYAN_FILES = {
    "csv": "key,title,notes\n" + "".join('r,Otters,"{}"\n'.format(note.replace('"', '""')) for note in RAYYAN),
    "ris": "".join(f"TY  - JOUR\nTI  - Otters\nN1  - {note}\nER  - \n" for note in RAYYAN),
    "bib": "".join(f"@article{{r{n},\n title={{Otters}},\n note={{{note}}}\n}}\n" for n, note in enumerate(RAYYAN)),
}


def votes(path, label=None):
    (file,) = read_record_files([path])
    return read_votes(file, label)


@pytest.mark.parametrize("format", RAYYAN_FILES)
def test_rayyan_keeps_screeners_maybes_and_reasons(write, format):
    assert votes(write("articles.txt", RAYYAN_FILES[format])) == list(RAYYAN.values())


def test_rayyans_zip_as_history(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("articles.csv", RAYYAN_FILES["csv"])
        archive.writestr(
            "customizations_log.csv", "created_at,user_id,user_email,article_id,key,value\n1,2,a,3,included,1\n"
        )
    collection = read_collection(CollectionEntry(history=[tmp_path / "export.zip"]))
    assert [entry.included for entry in collection.entries] == [True, False, True, None]
    assert [entry.votes for entry in collection.entries] == list(RAYYAN.values())
    assert "with a maybe (1) or on which the screeners disagree (1)" in collection.notes[-1]
    assert "Rayyan's log" in collection.skipped[0].reason


def test_a_rayyan_vote_that_cannot_be_read_is_refused(write):
    with pytest.raises(InputError, match=r"record 1 .*Rayyan's decisions"):
        votes(write("a.ris", RAYYAN_FILES["ris"].replace("Maybe", "Perhaps")))


def test_asreview_leaves_unseen_records_unread(write):
    expected = [(RecordVote("include"),), (RecordVote("exclude"),), ()]
    marks = ("relevant", "irrelevant", "not_seen")
    ris = "".join(f"TY  - JOUR\nTI  - Otters\nN1  - <p>ASReview_{mark}</p>\nER  - \n" for mark in marks)
    assert votes(write("a.ris", ris)) == expected
    assert votes(write("a.csv", "title,included\nA,1\nB,0\nC,-1\n")) == expected
    with pytest.raises(InputError, match="'-1' is not a decision"):  # it may mean excluded here
        votes(write("b.csv", "title,decision\nA,1\nB,-1\n"))


def test_a_column_for_each_screener(write):
    path = write("a.csv", "title,Ida,Jon\nA,yes,\nB,no,maybe\n")
    assert votes(path, "Ida,Jon") == [
        (RecordVote("include", "Ida"),),
        (RecordVote("exclude", "Ida"), RecordVote("maybe", "Jon")),
    ]


def test_an_unread_record_is_no_exclusion_and_hides_no_candidate(write):
    title = "Otters return to the canals of northern towns"
    history = write("past.csv", f"title,included\nAsh,1\nElm,1\nOak,0\nYew,0\n{title},\n")
    collection = read_collection(CollectionEntry(history=[history], candidates=[write("new.csv", f"title\n{title}\n")]))
    remove_duplicates(collection, "stop")
    assert [(e.role, e.status, e.included) for e in collection.entries[4:]] == [
        ("history", "unread", None),
        ("candidate", "kept", None),
    ]
    assert [entry.place for entry in collection.skipped] == ["line 6"]
