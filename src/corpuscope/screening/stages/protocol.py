"""The review's protocol: one small YAML file."""

from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, Field, ValidationError

from corpuscope.core.config import ConfigSection, Listed
from corpuscope.core.errors import InputError, quoted
from corpuscope.core.files.source import SourceFile

Words = Annotated[list[Annotated[str, Field(min_length=1, max_length=2_000)]], Listed]


class Sides(ConfigSection):
    include: Words = Field(default=[])
    exclude: Words = Field(default=[])


class Reasons(ConfigSection):
    screening: Words = Field(default=[])
    full_text: Words = Field(default=[])


# A plain list speaks for inclusion.
EitherSide = Annotated[
    Sides, BeforeValidator(lambda given: given if isinstance(given, dict | Sides) else {"include": given or []})
]


class Protocol(ConfigSection):
    question: str = ""
    criteria: EitherSide = Sides()
    reasons: Reasons = Reasons()
    codes: dict[str, Annotated[list[Annotated[str, Field(pattern="^[^;]+$")]], Listed]] = Field(default={})
    highlight: EitherSide = Sides()


def read_protocol(files: list[Path]) -> Protocol:
    if not files:
        return Protocol()
    name, text = files[0].name, SourceFile.open(files[0]).text
    try:
        root = yaml.compose(text, yaml.BaseLoader)  # every value is text, so `no` and `1.10` stay as they are
        return Protocol.model_validate(_values(name, root))
    except yaml.YAMLError as error:
        line = getattr(getattr(error, "problem_mark", None), "line", 0) + 1
        problem = getattr(error, "problem", "this is not YAML")
        raise InputError(
            f"{name}, line {line}: {problem}. Check the indentation, and quote text with a colon."
        ) from None
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ")
        path = [*first["loc"], *problem.split("'")[1:2]]  # an unknown key is named in the message
        problem = "a code cannot hold a semicolon" if first["type"] == "string_pattern_mismatch" else problem
        remedy = " Put quotes around text that holds a colon." * (first["type"] == "string_type")
        raise InputError(f"{name}, line {_line_of(root, path)}: {problem.rstrip('.?')}.{remedy}") from None


def _values(name: str, node: yaml.Node | None) -> Any:
    if isinstance(node, yaml.MappingNode):
        values: dict[str, Any] = {}
        for key, value in node.value:
            if str(key.value) in values:
                raise InputError(f"{name}, line {key.start_mark.line + 1}: {quoted(key.value)} comes twice. Keep one.")
            values[str(key.value)] = _values(name, value)
        return {key: value for key, value in values.items() if value is not None}
    if isinstance(node, yaml.SequenceNode):
        return [_values(name, item) for item in node.value]
    return (node and node.value.strip()) or None


def _line_of(node: Any, path: list[Any]) -> int:
    line = node.start_mark.line
    for step in path:
        if isinstance(node, yaml.MappingNode):
            key, node = next((pair for pair in node.value if pair[0].value == step), (node, node))
            line = key.start_mark.line
        elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line
    return int(line) + 1
