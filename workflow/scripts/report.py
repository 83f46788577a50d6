from pathlib import Path

from corpuscope.core.storage.files import write_bytes, write_json
from corpuscope.report.assembly import editions_of, publish_run
from corpuscope.report.config import ReportJob

# Snakemake's own report shows copies of these. workflow/report/table.rst has their captions.
HEADLINE_TABLES = ("labels", "overall", "classes", "comparison", "counts", "evaluation")


def main(recipe: ReportJob, out: Path, html: Path, copies: Path, manifest: Path) -> None:
    published = publish_run(editions_of(recipe, out), recipe, out=out, memory=manifest.with_name("headlines.json"))
    write_bytes(html, published[Path(html.name)])
    for path in published:
        if path.suffix == ".csv" and path.stem in HEADLINE_TABLES and len(path.parts) == 2:
            write_bytes(copies / path, published[path])
    write_json(manifest, list(map(str, published)))
