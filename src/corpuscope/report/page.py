"""Render the one self-contained page."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from corpuscope.core.report.chapter import Chapter
from corpuscope.core.report.methods import references
from corpuscope.report.changes import Changes


def render(title: str, chapters: Sequence[Chapter], changes: Mapping[str, Changes], earlier: Sequence[Path]) -> str:
    environment = Environment(
        loader=PackageLoader("corpuscope.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["code_apart"] = re.compile(r"(`[^`]+`|(?<!\S)--[a-z][\w-]+)").split
    return environment.get_template("page.html").render(
        title=title,
        items=chapters,
        changes=changes,
        earlier={folder.name: quote(f"{folder.as_posix()}/report.html") for folder in earlier},
        references=references([chapter.methods for chapter in chapters]),
    )
