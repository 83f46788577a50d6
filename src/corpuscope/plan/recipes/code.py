"""A hash of the code that a stage runs, so that an edit reruns the stages it touches and no others.

Starting from a script, every name that a definition uses is followed to its own definition, across imports.
Comments, docstrings and layout do not count. A file that is reached counts whole, except the few that serve
many stages at once (`_by_definition`), of which only the definitions reached count.
"""

import ast
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from corpuscope.core.locations import PACKAGE, WORKFLOW
from corpuscope.core.storage.files import digest, sha256, write_text

WHOLE = "*"
PRELOAD_HINT = "imported_later"  # a script's function that only speeds up its start, and so decides no result
Place = tuple[Path, str]  # a file, and a name that it defines or WHOLE
Imports = dict[str, list[str]]  # by the name that they bind, the dotted names imported


@dataclass(frozen=True)
class _Module:
    statements: dict[str, list[ast.stmt]]  # by the name that they bind; under "" if they bind none
    imports: Imports


def remembered_hash(script: Path, also: Sequence[str], cache_folder: Path, *, may_write: bool) -> str:
    """Following the names takes seconds, so the result is kept for as long as no source file changes."""
    file = cache_folder / "code" / _all_sources() / digest(script.name, also)
    with suppress(OSError, ValueError):
        if len(known := file.read_text()) == len(file.name):
            return known
    found = code_hash(script, also)
    with suppress(OSError):
        if may_write:
            write_text(file, found)
    return found


@cache
def _all_sources() -> str:
    files = sorted([*PACKAGE.rglob("*.py"), *(WORKFLOW / "workflow" / "scripts").glob("*.py")])
    return digest(sys.version, [(file.parent.name, file.name, sha256(file)) for file in files])[:16]


def code_hash(script: Path, also: Iterable[str] = ()) -> str:
    """`also` lists the dotted names of what the script loads by name, such as one study's function."""
    parts = {}
    for file, name in reachable(script, also):
        label = file.relative_to(PACKAGE).as_posix() if file.is_relative_to(PACKAGE) else "script"
        for part in (name, "") if _by_definition(file) else (WHOLE,):
            parts[f"{label}:{part}"] = _fingerprint(file, part)
    return digest(parts)


def reachable(script: Path, also: Iterable[str] = ()) -> set[Place]:
    seen: set[Place] = set()
    waiting = [(script, WHOLE), *(place for dotted in also for place in _locate(dotted))]
    while waiting:
        if (place := waiting.pop()) not in seen:
            seen.add(place)
            waiting += _uses(*place)
    return seen


def _by_definition(file: Path) -> bool:
    """A registry, a study's declaration or the config names many parts."""
    return file.name in ("__init__.py", "config.py", "jobs.py")


@cache
def _parse(file: Path) -> _Module:
    statements: dict[str, list[ast.stmt]] = defaultdict(list)
    imports: Imports = defaultdict(list)
    for statement in _without_docstrings(ast.parse(file.read_bytes(), file)).body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test).endswith("TYPE_CHECKING"):
            continue
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            for name, dotted in _imports_in(statement, file).items():
                imports[name] += dotted
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            for name in _bound_by(statement):
                statements[name].append(statement)
    statements.pop(PRELOAD_HINT, None)
    return _Module(dict(statements), dict(imports))


def _without_docstrings(tree: ast.Module) -> ast.Module:
    bodies = [tree.body]
    for body in bodies:
        body[:] = [s for s in body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]
        bodies += [s.body for s in body if isinstance(s, ast.FunctionDef | ast.ClassDef)]
    return tree


def _bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        names = [node.id for node in _nodes(statement) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store]
        return names or [""]
    return [""]


@cache
def _nodes(statement: ast.stmt) -> list[ast.AST]:
    return list(ast.walk(statement))


def _imports_in(statement: ast.stmt, file: Path) -> Imports:
    imports: Imports = defaultdict(list)
    for node in _nodes(statement):
        if isinstance(node, ast.Import):
            for alias in node.names:
                first = alias.name.partition(".")[0]
                imports[alias.asname or first].append(alias.name if alias.asname else first)
        elif isinstance(node, ast.ImportFrom):
            package = file.parents[node.level - 1].relative_to(PACKAGE.parent).parts if node.level else ()
            module = ".".join([*package, *filter(None, [node.module])])
            for alias in node.names:
                imports[alias.asname or alias.name].append(f"{module}.{alias.name}")
    return imports


def _statements(file: Path, name: str) -> list[ast.stmt]:
    statements = _parse(file).statements
    if name == WHOLE:
        return list(dict.fromkeys(statement for group in statements.values() for statement in group))
    return statements.get(name, [])


@cache
def _fingerprint(file: Path, name: str) -> str:
    """The statements, and where the imported names in them come from."""
    statements, imports = _statements(file, name), _parse(file).imports
    names = {name} | {node.id for statement in statements for node in _nodes(statement) if isinstance(node, ast.Name)}
    return digest(list(map(ast.dump, statements)), {name: imports[name] for name in names & imports.keys()})


@cache
def _uses(file: Path, name: str) -> list[Place]:
    module = _parse(file)
    used: list[Place] = [(file, "")]
    dotted = [*module.imports.get("*", []), *module.imports.get(name, [])]  # asked here, but defined elsewhere
    for statement in _statements(file, name):
        imports = module.imports | _imports_in(statement, file)
        for first, *attributes in _chains(statement):
            dotted += [".".join([target, *attributes]) for target in imports.get(first, [])]
            used += [(file, first)] if first in module.statements else []
        # A module named in a string is imported on use.
        strings = (node.value for node in _nodes(statement) if isinstance(node, ast.Constant))
        dotted += [text for text in strings if isinstance(text, str) and text.count(".") and _file_of(text.split("."))]
    return used + [place for target in dotted for place in _locate(target)]


def _chains(statement: ast.stmt) -> Iterator[list[str]]:
    """Each name that is used, with the attributes taken from it: `a.b.c` gives ["a", "b", "c"]."""
    nodes = _nodes(statement)
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        is_bound = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        if isinstance(node, ast.Name | ast.Attribute) and node not in inner and not is_bound:
            attributes: list[str] = []
            while isinstance(node, ast.Attribute):
                attributes.insert(0, node.attr)
                node = node.value
            if isinstance(node, ast.Name):
                yield [node.id, *attributes]


@cache
def _locate(dotted: str) -> list[Place]:
    """The longest start of the name that is one of our modules, and the name asked of it."""
    parts = dotted.split(".")
    for length in range(len(parts), 0, -1):
        if file := _file_of(parts[:length]):
            return [(file, parts[length] if length < len(parts) else WHOLE)]
    return []


def _file_of(parts: list[str]) -> Path | None:
    if parts[0] != "corpuscope" or not all(part.isidentifier() for part in parts):
        return None
    path = PACKAGE.joinpath(*parts[1:])
    return next((file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()), None)
