"""What a study provides. docs/architecture.md shows how to add one.

Every training job imports the study that its trial belongs to, and Snakemake imports them all. So a study's
module imports pandas, scikit-learn and the figures inside the functions that use them.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

if TYPE_CHECKING:
    import pandas as pd

    from corpuscope.audit.data.corpus import Corpus
    from corpuscope.audit.framework.evidence import Evidence
    from corpuscope.audit.framework.page import AuditPage
    from corpuscope.audit.framework.trial import Draw, Grid, Trial
    from corpuscope.core.figures.style import Drawing
    from corpuscope.core.report.parts import Part

Findings = TypeVar("Findings")
DrawRows = Callable[["Corpus", "Trial", int], "Draw | None"]  # the number is the seed


@dataclass(frozen=True)
class Result(Generic[Findings]):
    findings: Findings
    tables: Mapping[str, "pd.DataFrame"] = field(default_factory=dict)
    sheets: Mapping[str, bytes] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Study(Generic[Findings]):
    # A dataclass of the study's module. Its fields become keys of the data set in summary.json.
    findings: type[Findings]
    analyse: Callable[["Evidence"], Result[Findings]]
    report: Callable[[Findings, "AuditPage"], "Part"]
    figures: Callable[[Findings, "Evidence"], Iterable["Drawing"]] | None = None
    place: int = 100  # in the report, lowest first
    rests_on_main_model: bool = False  # if so, and that model learns nothing, the report keeps only its measurements

    trials: Callable[["Grid"], list["Trial"]] | None = None
    series: Mapping[str, DrawRows] = field(default_factory=dict)

    # What `analyse` writes: tables by name, sheets that people fill in or pass back, by their key in the summary,
    # and other files.
    tables: tuple[str, ...] = ()
    sheets: Mapping[str, str] = field(default_factory=dict)
    files: tuple[str, ...] = ()

    # What `analyse` reads, besides the corpus. It can reach nothing else, so a rerun never misses a change.
    settings: tuple[str, ...] = ()  # keys of the config
    reads: tuple[Literal["vectors", "compared vectors", "pool", "scores", "votes", "predictions"], ...] = ()
    fits_of: tuple[str, ...] = ()  # studies whose predictions it reads
    else_fits_of: tuple[str, ...] = ()  # where none of those runs, the first of these that does
    after: tuple[str, ...] = ()  # studies whose findings and tables it reads, if they run

    trains: bool = False  # whether it fits the main or the compared models itself

    silent_if_empty: bool = False  # whether its tables stay unpublished while the first of them is empty
    only_with: str = ""  # a key that the data set must have in the config
    needs: tuple[str, ...] = ()  # studies that are switched on with it
    memory_mb: tuple[int, float] = (500, 10)  # a base, and more for each MB of its input
    minutes: tuple[int, float] = (5, 0.05)
