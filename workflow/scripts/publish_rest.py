from pathlib import Path

from corpuscope.report.assembly import editions_of, publish_without_report
from corpuscope.report.config import ReportJob


def main(recipe: ReportJob, out: Path, without: list[str]) -> None:
    publish_without_report(editions_of(recipe, out, without), recipe, out)
