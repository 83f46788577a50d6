"""Recipes: everything that decides a stage's result, apart from the results of earlier stages.

A recipe holds the stage's `Job` and the hash of its code. Its file is named by its own hash, so any change asks for a
new file, which makes the stage's outputs stale. Reruns therefore depend neither on the times of inputs nor on
Snakemake's metadata.
"""

import json
from functools import cache
from pathlib import Path

from corpuscope.core.locations import WORKFLOW
from corpuscope.core.storage.files import digest
from corpuscope.plan.recipes.code import remembered_hash
from corpuscope.plan.recipes.stages import STAGES, Needs
from corpuscope.plan.run import Run


def needs(run: Run, name: str, stage: str) -> tuple[Path, Needs]:
    script, *words = stage.split("-")
    return WORKFLOW / "workflow" / "scripts" / f"{script}.py", STAGES[script](run, name, *words)


@cache
def recipe(run: Run, name: str, stage: str) -> str:
    """Paths start at the output folder, so a project can be moved whole."""
    script, (job, code) = needs(run, name, stage)
    stored = job.model_dump(mode="json", context=run.config.out)
    return json.dumps({"job": stored, "code": remembered_hash(script, code, run.cache, may_write=run.may_write)})


def recipe_file(run: Run, name: str, stage: str) -> Path:
    """Its place in the work folder."""
    return Path(name, "recipes", stage, f"{digest(recipe(run, name, stage))[:16]}.json")
