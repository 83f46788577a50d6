from pathlib import Path

from corpuscope.core.output.folder import WORK
from corpuscope.core.report.stored import Stored
from corpuscope.core.storage.files import write_bytes, write_json
from corpuscope.report.assembly import edition, publish_run
from corpuscope.report.config import ReportJob

# Snakemake's own report shows copies of these.
HEADLINE_TABLES = ("labels", "overall", "classes", "comparison", "counts", "evaluation")


def main(
    recipe: ReportJob,
    rows: list[Path],
    facts: list[Path],
    vectors: list[Path],
    findings: list[Path],
    tables: list[Path],
    sheets: list[Path],
    figures: list[Path],
    files: list[Path],
    out: Path,
    html: Path,
    copies: Path,
    manifest: Path,
) -> None:

    given = {"rows": rows, "facts": facts, "vectors": vectors, "findings": findings}
    given |= {"tables": tables, "sheets": sheets, "figures": figures, "files": files}
    editions = [
        edition(Stored.of(name, out / WORK, given), recipe.config, recipe.datasets.get(name, []), out, recipe.inputs)
        for name in [*recipe.datasets, *recipe.collections]
    ]
    published = publish_run(editions, recipe, out=out, memory=manifest.with_name("headlines.json"))
    write_bytes(html, published[Path(html.name)])
    for path in (path for path in published if path.suffix == ".csv" and path.stem in HEADLINE_TABLES):
        write_bytes(copies / path, published[path])
    write_json(manifest, list(map(str, published)))
