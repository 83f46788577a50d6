"""What a study provides. docs/architecture.md shows how to add one.

Snakemake imports every study's `__init__.py` and `trials.py`, and a training job those of its own. So they stay
light, and the modules `analysis`, `figures` and `words` beside them are loaded by name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

if TYPE_CHECKING:
    import pandas as pd

    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.trial import Draw, Grid, Trial

Findings = TypeVar("Findings")
DrawRows = Callable[["Corpus", "Trial", int], "Draw | None"]  # the number is the seed
Role = Literal["analysis.analyse", "figures.draw", "words.report"]


@dataclass(frozen=True)
class Result(Generic[Findings]):
    findings: Findings
    tables: Mapping[str, "pd.DataFrame"] = field(default_factory=dict)
    sheets: Mapping[str, bytes] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Study(Generic[Findings]):
    # A dataclass of the module that declares the study. Its fields become keys of the data set in summary.json.
    findings: type[Findings]
    place: int = 100  # in the report, lowest first
    rests_on_main_model: bool = False  # if so, and that model learns nothing, the report keeps only its measurements

    trials: Callable[["Grid"], list["Trial"]] | None = None
    series: Mapping[str, DrawRows] = field(default_factory=dict)

    # What `analyse` writes: tables by name, sheets that people fill in or pass back, by their key in the summary,
    # and other files.
    tables: tuple[str, ...] = ()
    sheets: Mapping[str, str] = field(default_factory=dict)
    files: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()  # tables that are not published

    # What `analyse` reads, besides the corpus. It can reach nothing else, so a rerun never misses a change.
    settings: str = ""  # its section of the config
    reads: tuple[Literal["vectors", "compared vectors", "pool", "scores", "votes", "predictions"], ...] = ()
    fits_of: tuple[str, ...] = ()  # studies whose predictions it reads
    else_fits_of: tuple[str, ...] = ()  # where none of those runs, the first of these that does
    after: tuple[str, ...] = ()  # studies whose findings and tables it reads, if they run

    trains: bool = False  # whether it fits the main or the compared models itself

    silent_if_empty: bool = False  # whether its tables stay unpublished while the first of them is empty
    only_with: str = ""  # a key that the data set must have in the config
    needs: tuple[str, ...] = ()  # studies that are switched on with it
    group: str = "findings"  # on a cluster. A group cannot both feed another job and wait for it.
    memory_mb: tuple[int, float] = (500, 10)  # a base, and more for each MB of its input
    minutes: tuple[int, float] = (5, 0.05)

    def code(self, role: Role) -> str:
        return f"{self.findings.__module__}.{role}"

    def run(self, role: Role, *arguments: object) -> Any:
        return resolve_name(":".join(self.code(role).rsplit(".", 1)))(*arguments)

    @property
    def draws(self) -> bool:
        return bool(find_spec(self.code("figures.draw").rpartition(".")[0]))
