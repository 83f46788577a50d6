"""The report's keys of the config."""

from pydantic import Field

from corpuscope.audit.config import AuditConfig
from corpuscope.core.config import ConfigSection, Location
from corpuscope.core.job import Job
from corpuscope.screening.config import ScreeningConfig


class Report(ConfigSection):
    title: str = "corpuscope report"
    dpi: int = Field(default=200, ge=50, le=1200)


class ReportConfig(ScreeningConfig, AuditConfig):
    """With the keys of the features, whose methods it describes."""

    report: Report = Report()


class ReportJob(Job):
    config: ReportConfig
    settings: dict[str, object]  # as the summary states them
    datasets: dict[str, list[str]]  # each with its studies
    collections: list[str]
    inputs: list[Location]  # the user's files, which nothing may replace
    templates: str  # their checksum
