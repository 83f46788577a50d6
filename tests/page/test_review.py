"""The reading page over a finished run: nothing is lost, nothing leaks, and the report agrees with it."""

import random
import resource
import shutil
import threading
import time
from collections import Counter
from contextlib import suppress
from uuid import uuid4

import pytest
import requests
from browser import opened
from reading_page import forked, logged, press, served
from support import as_csv, corpuscope, error_line, example_rows, write_config

from corpuscope import load_run

MARKUP = '=1 <img src=x onerror="document.title=1">, "quoted"'
JOURNAL = "past/reading"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder, trials, rulings = tmp_path_factory.mktemp("finished"), example_rows("synthetic_trials.csv"), example_rows()
    search = [row | {"title": f"{MARKUP} {row['title']}", "doi": f"10.1000/a#{row['id']}"} for row in trials[150:]]
    several = [row | {"label": row["label"] + ("; Long" if len(row["text"]) > 90 else "")} for row in rulings[:120]]
    files = {
        "past": trials[:150],
        "new": search,
        "labels": several,
        "pool": [{"text": f"{MARKUP}\nline {n}"} for n in "ab"],
    }
    for name, rows in files.items():
        (folder / f"{name}.csv").write_text(as_csv(rows))
    catalogue = {
        "collections": {"past": {"history": "past.csv", "candidates": "new.csv"}},
        "datasets": {"labels": {"files": "labels.csv", "pool": "pool.csv", "multi_label": True}},
    }
    write_config(folder, collections=["past"], datasets=["labels"], studies=["suspects"], catalogue=catalogue)
    corpuscope("run", cwd=folder)
    return folder


@pytest.fixture
def out(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy") / "results"


def settled(server):
    """The status, once it takes in every decision."""
    for _ in range(1200):
        if (status := server.get("status", "past"))["current"] and status["standing"]["learned"]:
            return status
        assert not status["problem"]
        time.sleep(0.1)
    raise TimeoutError


def decide(server, *decisions, queue="read"):
    ids = []
    for decision in decisions:
        item = server.get("next", "past", queue=queue)["item"]
        server.save("past", item, queue, decision=decision).raise_for_status()
        ids.append(item["id"])
    return ids


def test_both_jobs_by_keyboard_and_the_report_agrees(out):
    with served(out) as server, opened(server.address) as page:
        page.wait_for_selector(".abstract")
        assert page.inner_text("#item h2").startswith(MARKUP)
        assert page.get_attribute("#item a", "href").startswith("https://doi.org/10.1000/a%23")
        press(page, "i", "m", "r")
        page.keyboard.type("animals, mice")  # these letters are keys too
        press(page, "Enter", "1", "i", "u", "n")
        page.keyboard.type(MARKUP)
        press(page, "Enter", "e", "p")
        page.keyboard.type("maybe")
        page.wait_for_selector("text=1 of your 5 decisions")
        press(page, "Enter", "Enter", "i", *"e" * 10)
        shown = settled(server)["standing"]
        page.wait_for_selector(f"text=p = {shown['stopping']['p']:.3g}")
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.get_by_role("button", name="Include", exact=True).is_visible()

        page.select_option("#jobs", "labels (labels)")
        page.wait_for_selector("#current")
        press(page, "k", "s", "u", "s", "k", "u", "a", "1", "2", "Enter")
        assert page.inner_text("#current").count(MARKUP) == 1

        page.click("#update")
        while "page" not in (snapshot.read_text() if (snapshot := out / "_work/past/journal.csv").exists() else ""):
            time.sleep(0.05)
        late = []
        while (update := server.get("status", "past")["update"])["state"] == "running":
            late += decide(server, "exclude") if len(late) < 20 else []
            time.sleep(0.5)
        assert update["state"] == "done", update
        late += decide(server, "exclude")
    run, lines = load_run(out), logged(out / JOURNAL)
    assert shown["stopping"]["estimate"].pop("too_early") is False  # the summary holds this key only if it is true
    assert run.summary["collections"]["past"]["stopping"] == shown["stopping"]
    ledger = run["past"]["ledger"]
    assert ledger.id.tolist() == list(dict.fromkeys(row["id"] for row in lines))[:15]
    assert ledger.decision[:5].tolist() == ["include", "include", "exclude", "exclude", "exclude"]
    assert (ledger.reason[3], ledger.note[4]) == ("animals, mice", MARKUP)
    assert [row["id"] for row in lines[-len(late) :]] == late
    assert run["labels"]["suspects"].checked.sum() == 3  # one kept, one changed and one from the pool

    corpuscope("screen", "--history", "past.csv", "--candidates", "new.csv", cwd=out.parent)
    assert load_run(out)["past"]["ledger"].id[15:].tolist() == late
    assert logged(out / JOURNAL) == lines


def test_fifty_kills_lose_and_repeat_nothing(out):
    luck, acknowledged, unanswered = random.Random(0), [], None
    for _ in range(50):
        with forked(out) as server, suppress(requests.RequestException):
            item = server.get("next", "past", queue="read")["item"]
            threading.Timer(luck.uniform(0, 0.06), server.process.kill).start()
            while item:
                item, event = unanswered = unanswered or (item, uuid4().hex)
                answer = server.save("past", item, event=event, decision="exclude", note="x" * 4000)
                assert answer.ok
                acknowledged.append(event)
                item, unanswered = answer.json()["item"], None
    with forked(out) as server:
        assert server.get("status", "past")["read"] - len(acknowledged) in (0, 1)
        last = decide(server, "include")
    lines = logged(out / JOURNAL)
    assert [row["event"] for row in lines[: len(acknowledged)]] == acknowledged != []
    assert (set(Counter(row["id"] for row in lines).values()), [lines[-1]["id"]]) == ({1}, last)


def test_a_line_cut_short_is_no_decision_but_a_missing_line_end_is_harmless(out):
    with forked(out) as server:
        ids = decide(server, "include", "exclude")
    whole = (file := next(out.glob(f"{JOURNAL}/*page*"))).read_bytes()
    for lost, kept in ((1, 2), (2, 1), (60, 1), (len(whole) - 9, 0)):
        for other in out.glob(f"{JOURNAL}/*page*"):
            other.unlink()
        file.write_bytes(whole[:-lost])
        with forked(out) as server:
            then = decide(server, "maybe")
        assert [row["id"] for row in logged(out / JOURNAL)] == ids[:kept] + then


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_and_a_second_tab_cannot_be_missed(out):
    with forked(out) as server, opened(server.address) as page:
        page.wait_for_selector(".abstract")
        press(page, "i")
        title, before = page.inner_text("#item h2"), (file := next(out.glob(f"{JOURNAL}/*page*"))).read_bytes()
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(before) + 30, limits[1]))
        page.keyboard.press("e")
        page.wait_for_selector("role=alertdialog >> text=could not be written")
        for key in ("i", "Escape", "Enter", "e"):
            page.keyboard.press(key)
        page.wait_for_selector("role=alertdialog")
        assert (page.title(), page.inner_text("#item h2"), file.read_bytes()) == ("NOT SAVED", title, before)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        page.click("#retry")
        page.wait_for_selector("text=Saved “exclude”")

        decide(server, "maybe")  # as another tab would
        page.keyboard.press("e")
        page.wait_for_selector("role=alertdialog >> text=It now stands as: maybe")
        page.click("#give-up")
        page.wait_for_selector("main:not([aria-busy=true])")
        press(page, "i")
    assert [row["value"] for row in logged(out / JOURNAL)] == ["include", "exclude", "maybe", "include"]


def test_two_screeners_are_blind_until_both_have_decided(out):
    with served(out, "--screener", "Ana") as ana, served(out, "--screener", "Ben") as ben:
        hers = decide(ana, "include", "include", "exclude", "include")
        assert (settled(ben)["found_at"], ben.get("past", "past")["rows"]) == ([], [])
        assert "include" not in str(ben.get("next", "past", queue="read")["item"]["votes"])
        assert decide(ben, "include", "exclude", "exclude") == hers[:3]
        assert settled(ben)["counts"]["settle"] == 1
        conflict = ben.get("next", "past", queue="settle")["item"]
        assert [(vote["screener"], vote["decision"]) for vote in conflict["votes"]] == [
            ("Ana", "include"),
            ("Ben", "exclude"),
        ]
        assert settled(ben)["standing"]["decided"]["maybe"] == 1
        assert decide(ben, "exclude", queue="settle") == [hers[1]]
        assert (settled(ben)["counts"]["settle"], settled(ben)["standing"]["decided"]["included"]) == (0, 2)
    assert "--screener" in error_line(corpuscope("review", out, "--no-browser", cwd=out, succeed=False))


def test_only_the_printed_address_is_served(out):
    with forked(out) as server:
        address, get = server.address, server.session.get
        root, item = address.rsplit("/", 2)[0], server.get("next", "past", queue="read")["item"]
        assert get(address, headers={"Host": "localhost:8000"}).ok  # through a tunnel
        for url in (f"{root}/", f"{root}/api/jobs", f"{address[:-2]}/", f"{root}/é/"):
            assert get(url).status_code == 403
        for headers in ({"Host": "example.org"}, {"Host": "localhost.example.org"}, {"Origin": "http://127.0.0.1:1"}):
            assert get(address, headers=headers).status_code == 403
        for name in ("report.html", "..%2Fapp.py", "past/ranked.csv"):
            assert get(address + name).status_code == 404
        assert server.save("past", item, decision="perhaps").status_code == 422
        server.session.headers["Origin"] = "null"
        assert server.save("past", item, decision="include").status_code == 403
    assert logged(out / JOURNAL) == []


def test_slow_saves_and_hasty_hands_decide_nothing_unseen(out):
    with forked(out) as server, opened(server.address) as page:
        page.wait_for_selector(".abstract")
        page.dblclick("role=button[name='Include']", delay=150)
        page.wait_for_selector("main:not([aria-busy=true])")
        press(page, "Enter")
        slow = "async (...a) => { if (a[1]?.body) await new Promise(r => setTimeout(r, 300)); return real(...a) }"
        page.evaluate(f"() => {{ const real = fetch; window.fetch = {slow} }}")
        page.keyboard.press("e")
        page.keyboard.type("rmice in ice", delay=60)
        page.wait_for_selector("main:not([aria-busy=true])")
        press(page, "Enter", "n")
        page.keyboard.type("ask Ben")
        press(page, "Escape", "p")
        page.wait_for_selector("text=3 of your 3 decisions")
    entered = [(row["value"], row["reason"], row["note"]) for row in logged(out / JOURNAL)]
    assert entered == [("include", "", ""), ("exclude", "", ""), ("exclude", "mice in ice", ""), ("", "", "ask Ben")]


def test_the_page_asks_whose_the_unnamed_decisions_are(out):
    with forked(out) as server:
        decide(server, "include", "exclude")
    with served(out, "--screener", "Ana") as ana, opened(ana.address) as page:
        page.wait_for_selector("text=2 decisions here without a name")
        assert ana.save("past", ana.get("next", "past", queue="read")["item"], decision="include").status_code == 422
        page.click("#yes")
        page.wait_for_selector("text=2 of 550 read")


def test_two_annotators_get_different_rows_and_any_row_can_be_found(out):
    with served(out, "--screener", "Ana") as ana, served(out, "--screener", "Ben") as ben:
        hers, his = (server.get("next", "labels", queue="check")["item"] for server in (ana, ben))
        assert (
            len(
                {
                    hers["token"],
                    his["token"],
                    ben.get("next", "labels", queue="check", skip=his["token"])["item"]["token"],
                }
            )
            == 3
        )
        ana.save("labels", hers, "check", corrected=hers["label"]).raise_for_status()
        assert ben.get("past", "labels")["rows"] == []
        assert ben.get("past", "labels", words=example_rows()[119]["text"])["rows"]


def test_full_text_and_coding_by_keyboard(out):
    (out.parent / "protocol.yaml").write_text(
        "question: Do reminders help?\ncriteria: [Adults]\nreasons: {full_text: [Animals]}\n"
        "codes: {topic: [Diet, Sleep]}\nhighlight: [quot]\n"  # in every title, so whatever order has arrived
    )
    command = ["screen", "--history", "past.csv", "--candidates", "new.csv", "--protocol", "protocol.yaml"]
    corpuscope(*command, cwd=out.parent)
    with served(out) as server, opened(server.address) as page:
        page.wait_for_selector("#protocol >> text=Adults")
        press(page, "i", "i", "m")
        page.wait_for_selector("text=Full text (3)")
        assert page.inner_text("mark.include >> nth=0") == "quoted"
        press(page, "f", "1", "t", "y")
        page.keyboard.type("Trial A")
        press(page, "Enter", "i")
        page.wait_for_selector("text=Code (1)")
        press(page, "o", "2", "Enter")
    corpuscope(*command, cwd=out.parent)
    tables = load_run(out)["past"]
    assert tables["full_text"].full_text.tolist() == ["exclude", "not retrieved", "include"]
    assert tables["database"][["topic", "study"]].iloc[-1].tolist() == ["Sleep", "Trial A"]
