"""The JSON Schema of summary.json. `python -m corpuscope.report.schema > docs/summary.schema.json` renews it."""

import json

from corpuscope.audit import studies
from corpuscope.audit.chapter import AuditFacts
from corpuscope.audit.data.facts import DataFacts
from corpuscope.report import summary
from corpuscope.screening.chapter.chapter import ScreeningFacts
from corpuscope.screening.findings import CollectionFacts, RoundFindings


def summary_schema() -> summary.Json:
    by_study = [studies.load(name).findings for name in studies.STUDIES]
    return summary.schema(
        datasets=([DataFacts, AuditFacts, summary.Presented], by_study),
        collections=([CollectionFacts, RoundFindings, ScreeningFacts, summary.Presented], []),
    )


if __name__ == "__main__":
    print(json.dumps(summary_schema(), indent=1, ensure_ascii=False))
