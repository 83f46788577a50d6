"""Render the one self-contained page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from corpuscope.core.report.chapter import Chapter
from corpuscope.core.report.methods import references


def render(
    title: str, chapters: Sequence[Chapter], changes: Mapping[str, list[tuple[str, str, str]]], earlier: Sequence[Path]
) -> str:
    environment = Environment(
        loader=PackageLoader("corpuscope.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        title=title,
        items=chapters,
        changes=changes,
        earlier={folder.name: quote(f"{folder.as_posix()}/report.html") for folder in earlier},
        references=references([chapter.methods for chapter in chapters]),
    )
