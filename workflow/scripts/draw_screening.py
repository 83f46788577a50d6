from collections.abc import Iterator
from pathlib import Path

from corpuscope.core.figures.saving import save_all
from corpuscope.core.figures.style import Drawing
from corpuscope.core.job import DrawJob
from corpuscope.core.storage import store
from corpuscope.core.storage.records import read_record
from corpuscope.screening.chapter import figures as screening
from corpuscope.screening.chapter.prisma import prisma_figure
from corpuscope.screening.findings import Evaluation, Ranked


def main(
    name: str, recipe: DrawJob, ranking: Path, tables: list[Path], findings: list[Path], folder: Path, manifest: Path
) -> None:
    found = {file.stem: file for file in findings}
    table = {file.stem: store.read_frame(file)[0] for file in tables if file.stem in ("gain", "thresholds", "history")}
    ranked = read_record(found["rank"], Ranked)

    def drawings() -> Iterator[Drawing]:
        yield from screening.batch_figures(store.read_frame(ranking)[0], ranked)
        if "evaluate" in found:
            yield from screening.update_figures(
                table["gain"], table["thresholds"], read_record(found["evaluate"], Evaluation)
            )
        else:
            yield prisma_figure(ranked.whole, ranked.findings.prisma.sources)
        if "history" in table:
            yield from screening.history_figure(table["history"])

    save_all(drawings(), folder, manifest, recipe, name=name, notice=ranked.collection.notice)
