"""The report's keys of the config."""

from pydantic import Field

from corpuscope.audit.config import AuditConfig
from corpuscope.core.config import Section
from corpuscope.screening.config import ScreeningConfig


class Report(Section):
    title: str = "corpuscope report"
    dpi: int = Field(default=200, ge=50, le=1200)


class ReportConfig(ScreeningConfig, AuditConfig):
    """With the keys of the features, whose methods it describes."""

    report: Report = Report()
