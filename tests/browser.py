"""Open a report in headless Chromium and use it."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def opened(address):
    """The page, which must raise no error and ask nothing of any other address."""
    with _chromium() as browser:
        page, problems = browser.new_context().new_page(), []
        page.set_default_timeout(120_000)  # only to end a test that hangs: speed is for the benchmarks
        page.on("pageerror", problems.append)
        page.on("request", lambda request: request.url.startswith((address, "data:")) or problems.append(request.url))
        page.goto(address)
        yield page
        assert not problems


@contextmanager
def _chromium():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


def check_page(report):
    """Check what every report must do, and return its visible text."""
    with _chromium() as browser:
        page, problems = browser.new_page(), []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on(
            "request",
            lambda request: request.url == page.url or request.is_navigation_request() or problems.append(request.url),
        )
        page.goto(report.as_uri())
        text = page.inner_text("body")

        assert page.locator("img").count() == page.locator("figure figcaption").count() > 0
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        links = page.locator("a[href^='#']:not([download])")
        assert links.evaluate_all("links => links.every(a => document.querySelector(a.hash))")
        _sort_and_filter(page.locator(".table:has(input):has(th.number)").first)
        for link, start in (
            ("a.png", b"\x89PNG"),
            ("a[download$='.pdf']", b"%PDF"),
            ("a[download$='.csv']", b"\xef\xbb\xbf"),
        ):
            with page.expect_download() as download:
                page.locator(link).first.click()
            assert Path(download.value.path()).read_bytes().startswith(start)
        page.set_viewport_size({"width": 360, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.emulate_media(media="print")
        assert page.evaluate(
            "[...document.querySelectorAll('.scroll')].every(box => box.scrollHeight <= box.clientHeight + 1)"
        )
        assert not problems
    return text


def _sort_and_filter(table):
    rows = table.locator("tbody tr:visible")
    count = rows.count()
    table.locator("th.number").first.dblclick()
    numbers = table.evaluate(
        "t => [...t.querySelectorAll('tbody tr')].map(r => +r.querySelector('.number').textContent)"
    )
    assert numbers == sorted(numbers, reverse=True) != sorted(numbers)
    table.locator("input").fill("no row has this")
    assert rows.count() == 0
    table.locator("input").fill("")
    assert rows.count() == count
