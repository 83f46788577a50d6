"""Does pooling sources help? The main model learns from each source alone, and is tested on every one."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.trust import Estimate


@dataclass(frozen=True)
class SourceRow:
    source: str
    rows: int  # that were tested
    pooled: Estimate  # F1 after training on all sources
    gain: Estimate | None  # over training on this one alone


@dataclass(frozen=True)
class SourceFindings:
    sources: list[SourceRow]


STUDY = Study(
    findings=SourceFindings,
    place=47,
    rests_on_main_model=True,
    tables=("sources",),
    reads=("vectors",),
    fits_of=("split",),
    trains=True,
    only_with="source",
    needs=("split",),
    memory_mb=(600, 10),
    minutes=(15, 0.5),
)
