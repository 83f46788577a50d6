"""Render the one self-contained page."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from corpuscope.report.audit_sections import audit_sections
from corpuscope.report.blocks import Results
from corpuscope.report.methods import references
from corpuscope.report.screening_sections import screening_sections
from corpuscope.report.words import count

Facts = dict[str, Any]


def render(out: Path, summary: Facts, changes: dict[str, list[tuple[str, str, str]]]) -> str:
    items: list[Facts] = []
    for key, sections, describe in (
        ("datasets", audit_sections, _dataset),
        ("collections", screening_sections, _collection),
    ):
        for name, facts in summary[key].items():
            shown = [section for section in sections(Results(out / name, facts)) if section.blocks]
            # Anchors are numbered, since a name may hold any character.
            item = {
                "name": name,
                "anchor": f"part{len(items) + 1}",
                "about": describe(facts),
                "sections": shown,
            }
            items.append(facts | item | {"changes": changes.get(name, [])})
    environment = Environment(
        loader=PackageLoader("corpuscope.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        title=summary["provenance"]["config"]["report"]["title"],
        items=items,
        references=references([item["methods"] for item in items]),
    )


def _dataset(facts: Facts) -> str:
    documents = f" in {count(facts['documents'], 'document')}" if facts["documents"] else ""
    encoder = facts["encoder"]
    title = "" if encoder["title"] == encoder["name"] else f" ({encoder['title']})"
    return (
        f"{facts['rows']:,} labelled texts{documents}, {len(facts['classes'])} classes. "
        f"Encoder: {encoder['name']}{title}."
    )


def _collection(facts: Facts) -> str:
    past = facts["history"]["included"] + facts["history"]["excluded"]
    encoder = f" Encoder: {facts['encoder']['name']}." if facts["encoder"] else ""
    return (
        f"{count(facts['counts']['read'], 'candidate')} and {past:,} past records. Ranker: "
        f"{facts['ranker']['name']}.{encoder}"
    )
