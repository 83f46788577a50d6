"""Results that version 0.1.0 left without seals, or that were copied without their hidden files."""

from pathlib import Path

from corpuscope.core.output.published import TOP_FILES, json_or_empty, published_items
from corpuscope.core.output.seals import is_sealed

# Version 0.1.0 sealed only its sheets. The recipe that each of its stages left shows which tables it wrote.
_TABLES_OF_0_1_0 = {
    "read_corpus": ("labels", "skipped"),
    "score": ("overall", "scores"),
    "homogeneity": ("homogeneity",),
    "forecast": ("forecast", "backtest"),
    "leakage": ("leakage",),
    "suspects": ("suspects",),
    "annotate": ("annotate_sentences", "annotate_documents"),
    "advise": ("classes",),
    "read_records": ("duplicates", "skipped"),
    "rank": ("counts", "second_look"),
    "evaluate": ("updates", "evaluation", "gain", "thresholds"),
    "history": ("history",),
}


def old_recipes(out: Path) -> list[Path]:
    return sorted(out.glob("_work/*/recipes/*.*.json"))


def unsealed_results(out: Path) -> list[Path]:
    """Our files that have no seal: those of version 0.1.0, or of a folder copied without its hidden files."""
    files: set[Path] = set()
    if not is_sealed(out, Path("summary.json")):
        for name, facts in published_items(out).items():
            files |= {*TOP_FILES, *(Path(name, f"{table}.csv") for table in facts["tables"])}
            files |= {Path(name, "figures", f"{stem}.{kind}") for stem in facts["figures"] for kind in ("png", "pdf")}
    for recipe in old_recipes(out):
        work, stage = recipe.parents[1], recipe.name.partition(".")[0]
        files |= {Path(work.name, f"{table}.csv") for table in _TABLES_OF_0_1_0.get(stage, ())}
        if stage == "draw":
            files |= {Path(work.name, file) for file in json_or_empty(work / "figures.manifest.json").get("files", [])}
    return sorted(path for path in files if (out / path).is_file() and not is_sealed(out, path))
