from pathlib import Path

from corpuscope.core.job import Recipe
from corpuscope.core.output.folder import WORK
from corpuscope.core.report.stored import Stored
from corpuscope.core.storage.files import write_bytes, write_json
from corpuscope.plan.config import parse_config
from corpuscope.report.assembly import edition, publish_run

# Snakemake's own report shows copies of these.
HEADLINE_TABLES = ("labels", "overall", "classes", "comparison", "counts", "evaluation")


def main(
    recipe: Recipe,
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
    config, details = parse_config(recipe.values), recipe.details
    given = {"rows": rows, "facts": facts, "vectors": vectors, "findings": findings}
    given |= {"tables": tables, "sheets": sheets, "figures": figures, "files": files}
    inputs = {(out / file).resolve() for file in details["inputs"]}
    editions = [
        edition(Stored.of(name, out / WORK, given), config, details["studies"].get(name, []), out, inputs)
        for name in config.datasets + config.collections
    ]
    settings, memory = recipe.values | {"studies": details["chosen"]}, manifest.with_name("headlines.json")
    published = publish_run(editions, config, settings, out=out, memory=memory, inputs=inputs)
    write_bytes(html, published[Path(html.name)])
    for path in (path for path in published if path.suffix == ".csv" and path.stem in HEADLINE_TABLES):
        write_bytes(copies / path, published[path])
    write_json(manifest, list(map(str, published)))
