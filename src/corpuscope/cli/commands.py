"""The commands that write a config, and start the workflow on it."""

import os
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml

from corpuscope.cli import runner
from corpuscope.core.errors import InputError
from corpuscope.core.locations import EXAMPLE, WORKFLOW
from corpuscope.core.output import folder
from corpuscope.core.storage.files import write_text
from corpuscope.models.encoders.language import is_foreign
from corpuscope.plan.catalogue import umask_for
from corpuscope.plan.checks import check, check_inputs
from corpuscope.plan.claim import claimed
from corpuscope.plan.config import MAX_NAME_BYTES, RESERVED_NAMES, UNSAFE_IN_NAMES, parse_config
from corpuscope.plan.run import Run
from corpuscope.plan.saved_config import config_text, save_config
from corpuscope.plan.unmade import texts_to_embed


def example(arguments: Namespace) -> None:
    settings = yaml.safe_load((EXAMPLE / "config.yaml").read_text(encoding="utf-8"))
    settings["out"] = arguments.out
    start(checked_run(settings), settings, arguments.cores)


def screen(arguments: Namespace) -> None:
    # A review without past papers is named after its protocol, since its search files may change.
    name = arguments.name or name_from(
        [*arguments.history, *arguments.included, *arguments.protocol, Path("review")][0]
    )
    files = (
        "history",
        "included",
        "excluded",
        "background",
        "candidates",
        "decisions",
        "merges",
        "protocol",
        "searches",
    )
    settings = given(arguments, "encoder", "out", "seed") | {"screening": given(arguments, "ranker", "recall")}
    settings |= {"collections": [name], "studies": ["history"] if arguments.history_study else []}
    settings["catalogue"] = {
        "collections": {
            name: given(
                arguments,
                *files,
                "label",
                "sheet",
                "encoding",
                "conflicts",
                "screeners",
                "per_record",
                "codes",
                "journal",
            )
        }
    }
    if "encoder" not in settings:
        settings["encoder"] = chosen_encoder(texts_to_embed(checked_run(settings), name))
    start(checked_run(settings), settings, arguments.cores)


def chosen_encoder(texts: list[str]) -> str:
    """Where the user names none."""
    if not is_foreign(texts):
        return "minilm"
    print("Using `encoder: multilingual`, since the texts do not look English.", flush=True)
    return "multilingual"


def init(arguments: Namespace) -> None:
    target = Path("config.yaml")
    if target.exists():
        raise InputError(f"{target.resolve()} exists already. Edit it, or run `corpuscope init` in another folder.")
    write_text(target, (WORKFLOW / "config.yaml").read_text(encoding="utf-8"))
    print("Wrote config.yaml. Edit it, then start with `corpuscope run`.")


def given(arguments: Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in names if getattr(arguments, name) is not None}


def name_from(file: Path) -> str:
    stem = os.fsencode(file.resolve().name if file.is_dir() else file.stem)[: MAX_NAME_BYTES - 5].decode(
        errors="ignore"
    )
    name = re.sub(UNSAFE_IN_NAMES, "_", stem) or "data"
    return f"{name}_data" if name in RESERVED_NAMES else name


def checked_run(settings: dict[str, Any]) -> Run:
    config = parse_config(settings)
    with claimed(config.out, umask_for(config)):
        planned = Run(config)
        check(planned)
        check_inputs(planned)
    return planned


def start(planned: Run, settings: dict[str, Any], cores: int | None) -> None:
    """The folder's config.yaml describes its results, so the new one waits in `_work/` until there are new results."""
    out, report = planned.config.out, planned.config.report.model_copy(update={"advice": "flags"})
    planned = Run(planned.config.model_copy(update={"report": report}))
    with claimed(out, umask_for(planned.config)):
        folder.mark_as_used(out)
        waiting = out / folder.WORK / "config.yaml"
        write_text(waiting, config_text(planned, settings, paths_from=".."))
        save_config(planned, settings, replace=False)
        arguments = ["--configfile", str(waiting), "--directory", str(out)]
        arguments += ["--cores", str(cores or runner.available_cores())]
        runner.run_snakemake(arguments, on_success=lambda: save_config(planned, settings))
