"""The report's keys of the config."""

from typing import Literal

from pydantic import Field

from corpuscope.audit.config import AuditConfig
from corpuscope.core.config import ConfigSection, Location
from corpuscope.core.job import Job
from corpuscope.core.report.stored import Stored
from corpuscope.screening.config import ScreeningConfig


class Report(ConfigSection):
    title: str = "corpuscope report"
    dpi: int = Field(default=200, ge=50, le=1200)
    figure_titles: bool = True
    advice: Literal["keys", "flags"] = "keys"


class ReportConfig(ScreeningConfig, AuditConfig):
    """With the keys of the features, whose methods it describes."""

    report: Report = Report()


class ReportJob(Job):
    config: ReportConfig
    settings: dict[str, object]  # as the summary states them
    datasets: dict[str, list[str]]  # each with its studies
    stored: dict[str, Stored]  # for each data set and collection
    inputs: list[Location]  # the user's files, which nothing may replace
    journals: dict[str, Location]
    templates: str  # their checksum
