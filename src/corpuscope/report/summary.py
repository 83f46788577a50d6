"""summary.json. A data set's entry is the fields of several typed records, joined. So is its schema."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from pydantic import TypeAdapter

from corpuscope.core.figures.manifest import Caption
from corpuscope.core.report.parts import Answer, Claim
from corpuscope.core.storage import records

Json = dict[str, Any]


@dataclass(frozen=True)
class Provenance:
    versions: dict[str, str]  # of the software that produced the numbers
    config: dict[str, object]


@dataclass(frozen=True)
class Summary:
    """It holds no time and no path of this machine, so equal runs give equal summaries."""

    format_version: int
    provenance: Provenance
    datasets: dict[str, dict[str, object]]
    collections: dict[str, dict[str, object]]


@dataclass(frozen=True)
class Presented:
    """What the report made of a data set's or a collection's findings."""

    notes: list[str]
    tables: list[str]
    sheets: dict[str, str]
    figures: dict[str, Caption]
    answers: list[Answer]
    claims: list[Claim]
    methods: str
    standing: str = ""


def entry(findings: Iterable[object]) -> Json:
    return reduce(_joined, map(records.dump, findings))


def _joined(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: _joined(first.get(key), value) for key, value in second.items()}
    return second


def schema(
    *, datasets: tuple[Sequence[type], Sequence[type]], collections: tuple[Sequence[type], Sequence[type]]
) -> Json:
    """Each argument lists the records that every entry has, and those that it has if their study ran."""
    kinds = [Summary, *(kind for group in (*datasets, *collections) for kind in group)]
    _, whole = TypeAdapter.json_schemas([(kind, "validation", records.adapter(kind)) for kind in dict.fromkeys(kinds)])
    definitions = whole["$defs"]
    top = definitions.pop("Summary")
    for key, (always, optional) in {"datasets": datasets, "collections": collections}.items():
        for kind in optional:
            definitions[kind.__name__].pop("required", None)
        _allow_joined([definitions[kind.__name__].get("properties", {}) for kind in optional])
        parts = [{"$ref": f"#/$defs/{kind.__name__}"} for kind in (*always, *optional)]
        top["properties"][key]["additionalProperties"] = {"allOf": parts}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | top | {"$defs": definitions}


def _allow_joined(records: list[Json]) -> None:
    """Where several studies add to one mapping, as to `curves`, each value is of one of their kinds."""
    mappings = [
        (name, field) for fields in records for name, field in fields.items() if "additionalProperties" in field
    ]
    kinds = [(name, field["additionalProperties"]) for name, field in mappings]
    for name, field in mappings:
        field["additionalProperties"] = {"anyOf": [kind for other, kind in kinds if other == name]}
