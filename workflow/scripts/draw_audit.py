from pathlib import Path

from corpuscope.audit import studies
from corpuscope.audit.framework.evidence import Evidence
from corpuscope.core.figures.saving import save_all
from corpuscope.core.job import DrawJob


def main(
    name: str, recipe: DrawJob, corpus: Path, tables: list[Path], findings: list[Path], folder: Path, manifest: Path
) -> None:
    evidence = Evidence(corpus_file=corpus, table_files=tables, findings_files=findings)
    running = map(studies.load, recipe.stages)
    drawings = (
        drawing
        for study in running
        if study.draws
        for drawing in study.run("figures.draw", evidence.found(study.findings), evidence)
    )
    save_all(drawings, folder, manifest, recipe, name=name, notice=evidence.about.notice)
