"""Full text, coding, the database, the protocol and the searches."""

import io
from functools import partial

import pandas as pd
import pytest
import rispy
from screenings import PAST, SEARCH, paper, read_on, screened, with_cells
from support import SHARED, as_csv, needs_data

from corpuscope import InputError
from corpuscope.cli import main
from corpuscope.screening.ledger.identity import Candidates
from corpuscope.screening.sheets.later import later_sheets
from corpuscope.screening.stages.coding import suggest
from corpuscope.screening.stages.database import database_files
from corpuscope.screening.stages.flow import later_steps, whole_review
from corpuscope.screening.stages.protocol import Protocol, read_protocol
from corpuscope.screening.stages.review import left_behind
from corpuscope.screening.stages.searches import read_searches, searches_table

CODED = [
    row | {"topic": ["Diet", "Sleep"][n % 2] * (row["included"] == "1"), "shelf": f"S{n}"} for n, row in enumerate(PAST)
]
PREVIOUS = sum(row["included"] == "1" for row in PAST)
PROTOCOL = Protocol(reasons={"full_text": ["Wrong design", "Animals"]}, codes={"topic": ["Pain"]})


@pytest.fixture
def screen(write, tmp_path):
    return lambda sheets=(), search=SEARCH[:12], **options: screened(
        write, search, sheets=sheets, journal=tmp_path / "reading", **{"past": CODED, "protocol": PROTOCOL} | options
    )


def sheet(run, name):
    content = later_sheets(run.records, run.review, run.rules, suggest(run.records, run.review, run.rules, 0)[0], "")[
        name
    ]
    read = pd.read_csv if name.endswith("csv") else partial(pd.read_excel, engine="calamine")
    return read(io.BytesIO(content), dtype=str, keep_default_na=False)


def steps(run):
    whole = whole_review(run.records, run.review, read_searches([], run.records), is_new=False, has_searches=False)
    table = later_steps(whole)
    counts = dict(zip(table.step, table.records, strict=True))
    assert all(counts[step] == total for step, total in table.groupby("part_of").records.sum().drop("").items())
    return counts


def assessed(screen):
    first = screen({"a.csv": read_on(screen().sheet, 7, 3)})
    decided = sheet(first, "full_text.csv").assign(
        full_text=["include", "include", "include", "exclude", "not retrieved", "awaiting", ""],
        reason=["", "", "", "wrong design", "", "", ""],
        study=["Trial A", "trial a", *[""] * 5],
    )
    return first, screen({"b.csv": decided})


def test_full_text_adds_up_and_leaves_the_first_stage_as_it_was(screen):
    first, run = assessed(screen)
    by_hand = {"not retrieved": 1, "awaiting full text": 2, "assessed": 4, "excluded at full text: Wrong design": 1}
    by_hand |= {
        "reports included": 3,
        "studies included": 2,
        "previously included": PREVIOUS,
        "total studies": PREVIOUS + 2,
    }
    assert by_hand.items() <= steps(run).items()
    assert (run.facts.stopping, run.ledger.decisions) == (first.facts.stopping, first.ledger.decisions)
    assert steps(screen([sheet(run, "full_text.xlsx")])) == steps(run)


def test_codes_reach_the_database_and_next_years_history(screen):
    _, run = assessed(screen)
    coding = sheet(run, "coding.xlsx")
    assert list(coding)[:5] == ["id", "title", "abstract", "topic", "suggested:topic"] and set(coding.topic) == {""}
    run = screen({"c.csv": coding.assign(topic=["sleep; PAIN", "none", ""], **{"suggested:topic": "Diet"})})
    files = database_files(run.records, run.review, dict.fromkeys(run.review.included, "2026-05-01"), "")
    database = pd.read_csv(io.BytesIO(files["database.csv"]), dtype=str, keep_default_na=False).set_index("id")
    assert database.topic[coding.id].tolist() == ["Pain; Sleep", "none", ""]
    assert (len(database), (database.shelf != "").sum(), set(database.added)) == (
        PREVIOUS + 3,
        PREVIOUS,
        {"", "2026-05-01"},
    )
    assert any("topic: Pain" in record.get("keywords", ()) for record in rispy.loads(files["database.ris"].decode()))
    later = screen(past=run.next_history, search=SEARCH[20:30])
    again = pd.read_csv(
        io.BytesIO(database_files(later.records, later.review, {}, "")["database.csv"]),
        dtype=str,
        keep_default_na=False,
    )
    assert sorted(zip(again.title, again.topic, again.shelf, again.study, strict=True)) == sorted(
        zip(database.title, database.topic, database.shelf, database.study, strict=True)
    )


def test_what_the_protocol_does_not_allow_is_named_and_nothing_is_lost(screen):
    first, run = assessed(screen)
    with pytest.raises(InputError, match="line 2: 'Slep' is no code of topic"):
        screen([with_cells(sheet(run, "coding.csv"), 0, topic="Slep")])
    with pytest.raises(InputError, match="line 8: 'Too old' is not a reason of the protocol"):
        screen([with_cells(sheet(run, "full_text.csv"), 6, full_text="exclude", reason="Too old")])
    excluded = screen({"d.csv": with_cells(first.sheet, 0, decision="exclude")})
    assert "has been excluded" in min(
        left_behind(excluded.state, excluded.review, Candidates(excluded.records)).values()
    )
    assert steps(screen({"d.csv": first.sheet})) == steps(run)


def test_a_team_decides_full_texts_blind_and_settles_its_conflicts(screen):
    pair = partial(screen, screeners=["a", "b"])
    start = pair()
    run = pair({f"{n}.csv": read_on(start.table(f"ranked_for_{n}.xlsx"), 2, 0) for n in "ab"})
    run = pair({"a2.csv": sheet(run, "full_text_for_a.xlsx").assign(full_text="include")})
    theirs = sheet(run, "full_text_for_b.xlsx")
    assert (set(theirs.full_text), steps(run)["awaiting full text"]) == ({""}, 2)
    run = pair({"b2.csv": theirs.assign(full_text=["include", "exclude"], reason=["", "Animals"])})
    assert steps(run)["reports included"] == 1
    assert steps(pair([sheet(run, "full_text_conflicts.xlsx").assign(full_text="include")]))["reports included"] == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("question: Why?\nreasons:\n  fulltext: [a]\n", "line 3: unknown key 'fulltext'; did you mean 'full_text'"),
        ("question: a\n criteria: b\n", "line 2"),
        ("criteria:\n  include:\n    - Adults\n    - Design: trial\n", "line 4: .*quotes"),
        ("codes:\n  topic: [a]\n  topic: [b]\n", "line 3: 'topic' comes twice"),
    ],
)
def test_a_mistake_in_the_protocol_is_named_by_line(write, text, message):
    with pytest.raises(InputError, match=f"p.yaml, {message}"):
        read_protocol([write("p.yaml", text)])


def test_each_source_is_credited_with_what_only_it_found(write):
    known = next(row for row in PAST if row["included"] == "1")
    run = screened(
        write, SEARCH[:6], [*SEARCH[4:9], paper(99) | {key: known[key] for key in ("title", "abstract", "year")}]
    )
    described = write("searches.csv", "file,database,kind\nsearch0.csv,PubMed,database\nsearch1.csv,Forward,citation\n")
    searches = read_searches([described], run.records)
    table = searches_table(searches, run.records, ["0", "8"], {known["id"]})
    assert table.iloc[:, 4:].to_numpy().tolist() == [[6, 4, 1, 1, 0], [6, 4, 1, 1, 1]]
    whole = whole_review(run.records, run.review, searches, is_new=False, has_searches=True)
    assert (whole.main.unread, whole.other.unread, whole.other.duplicates, len(whole.known_missed)) == (
        6,
        3,
        2,
        PREVIOUS - 1,
    )


def test_a_notice_flags_a_past_inclusion_and_stays_a_record(write):
    known = next(row for row in PAST if row["included"] == "1")
    run = screened(write, [*SEARCH[:3], paper(9, title=f"{known['title']} [Retraction]", year=known["year"])])
    whole = whole_review(run.records, run.review, read_searches([], run.records), is_new=False, has_searches=False)
    assert (whole.retracted, run.sheet.set_index("id").retracted["9"]) == ([known["title"]], "notice")


@needs_data
def test_the_shared_cases_of_retractions_and_copies(tmp_path):
    def deduped(*names):
        files = [str(next(SHARED.glob(f"cases/next/**/{name}"))) for name in names]
        out = tmp_path / f"{names[0]}.csv"
        assert main(["dedupe", *files, "--out", str(out)]) == 0
        return pd.read_csv(out, dtype=str, keep_default_na=False)

    assert deduped("retractions.ris").retracted.tolist() == ["retracted", "retracted", "notice", "retracted", "notice"]
    assert deduped("copy_with_abstract.ris", "copy_with_doi.ris")[["abstract", "doi", "pmid", "pages"]].iloc[0].all()


def test_dedupe_fills_gaps_and_lists_what_it_removed(write, tmp_path):
    files = [
        write("a.csv", as_csv([paper(1, abstract="In full."), paper(2)])),
        write("b.csv", as_csv([paper(1, doi="10.1000/x")])),
    ]
    assert main(["dedupe", *map(str, files), "--out", str(tmp_path / "unique.ris")]) == 0
    first, _ = rispy.loads((tmp_path / "unique.ris").read_text())
    assert (first["abstract"], first["doi"], len(pd.read_csv(tmp_path / "unique_duplicates.csv"))) == (
        "In full.",
        "10.1000/x",
        1,
    )


def test_a_date_that_a_spreadsheet_turned_into_a_number_is_refused(write):
    records = pd.DataFrame({"file": ["a.ris"], "role": ["candidate"]})
    with pytest.raises(InputError, match=r"searches\.csv, line 2: 46037 is a spreadsheet's number"):
        read_searches([write("searches.csv", "file,date\na.ris,46037\n")], records)
