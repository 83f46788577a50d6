import pandas as pd

from corpuscope.audit.framework.page import AuditPage
from corpuscope.audit.studies.sources import SourceFindings, SourceRow
from corpuscope.core.report.blocks import table
from corpuscope.core.report.parts import Answer, Part, Section
from corpuscope.core.report.words import series


def answer(rows: list[SourceRow]) -> Answer:
    helped = [row.source for row in rows if row.gain and row.gain.low is not None and row.gain.low > 0]
    hurt = [row.source for row in rows if row.gain and row.gain.high is not None and row.gain.high < 0]
    said = [f"It {verb} {series(names, 3)}." for verb, names in (("helps", helped), ("hurts", hurt)) if names]
    has_intervals = any(row.gain and row.gain.low is not None for row in rows)
    otherwise = "It makes no clear difference." if has_intervals else "Too little of each source was tested to tell."
    weakest, best = (extreme(rows, key=lambda row: row.pooled.value) for extreme in (min, max))
    lowest, highest = (f"{row.pooled.value:.3f} for {row.source}" for row in (weakest, best))
    detail = f"Pooled, the main model's F1 runs from {lowest} to {highest}."
    if gains := [row.gain.value for row in rows if row.gain]:
        detail += f" Pooling adds {min(gains):+.3f} to {max(gains):+.3f} to what a source reaches alone."
    return Answer("Does pooling the sources help?", " ".join(said) or otherwise, detail, "sources")


def report(found: SourceFindings, page: AuditPage) -> Part:
    frame = pd.DataFrame(
        {"source": row.source, "test rows": row.rows, "F1 when pooled": row.pooled.in_words()}
        | {"gain from pooling": row.gain.in_words("+") if row.gain else ""}
        for row in found.sources
    )
    caption = "Scores by source, with 95% intervals. The gain is over a model that learns from that source alone."
    blocks = table(frame, caption, name="by_source", link=page.link("sources.csv")) + page.figures("sources")
    return Part(
        answers=[answer(found.sources)],
        sections=[Section("sources", "The sources", blocks)],
        methods="We also trained on each source alone, within the same splits, and tested on every source.",
    )
