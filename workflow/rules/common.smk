# The checked config, and the helpers that every rule uses. Parsing reads no data, and writes nothing.
import gc
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.iocontainers import InputFiles, Wildcards
from snakemake.settings.types import DeploymentMethod
from snakemake_interface_executor_plugins.executors.remote import RemoteExecutor

# In a clone, run the library that lies beside this workflow, installed or not.
if (SOURCE := Path(str(workflow.current_basedir)).parents[1] / "src").joinpath("corpuscope").is_dir():
    sys.path.insert(0, str(SOURCE))

from corpuscope.audit import studies
from corpuscope.audit.framework.trial import GIVEN
from corpuscope.core.errors import InputError, listing
from corpuscope.core.locations import PACKAGE, WORKFLOW
from corpuscope.core.output import folder
from corpuscope.core.output.earlier import adopt_unsealed
from corpuscope.core.output.folder import WHOLE_RUN
from corpuscope.core.output.outputs import DATABASE, SHEETS as SHEET_FILES
from corpuscope.core.storage.files import json_text
from corpuscope.core.storage.privacy import close_cache
from corpuscope.journal.folder import sizes
from corpuscope.models import MODELS, ModelEntry
from corpuscope.plan import recipes, warm_start
from corpuscope.plan.catalogue import files_of, own_data_alone, umask_for
from corpuscope.plan.checks import check, check_inputs, check_installed
from corpuscope.plan.claim import claimed
from corpuscope.plan.cluster import check_submittable, failure, is_plain_path
from corpuscope.plan.config import parse_config
from corpuscope.plan.entries import check_entries
from corpuscope.plan.fit_memory import memory_of_fit
from corpuscope.plan.run import JOURNALS, SCREENING_TABLES, Run
from corpuscope.plan.saved_config import anchored, save_config
from corpuscope.plan.unmade import refuse_unmade_settings, unmade_checks
from corpuscope.plan.values import leaves

gc.freeze()  # or the collector would walk all that has been imported, again and again
gc.enable()


class Refusal(WorkflowError):
    """Snakemake shows its own kind of error without a traceback, and names the class in its log event."""


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise Refusal(f"error: {error}") from None


def one_of(names: Iterable[str]) -> str:
    return "|".join(re.escape(name) for name in sorted(names)) or "(?!)"


def as_made(file: Path) -> str | None:
    """The name under which a rule of a larger workflow makes this input, if one does. Ask once all are parsed."""
    if IS_ALONE or file.is_relative_to(RUN.config.out) and file.parent.name in RUN.items:
        return None
    names = [name for name in leaves(dict(config)) if Path(name).resolve() == file]
    names = [*map(os.path.normpath, names), os.path.relpath(file), str(file)]
    return next((name for name in names if any(other.is_producer(name) for other in workflow.rules)), None)


def environment(needs_tensorflow: bool = False) -> str:
    return str(WORKFLOW / "envs" / ("tensorflow.yaml" if needs_tensorflow else "environment.yaml"))


IS_ALONE = workflow.modifier.is_main_snakefile()  # and not a module
CONFIG_FILES = [Path(file).resolve() for file in workflow.overwrite_configfiles] if IS_ALONE else []

with plain_errors():
    RUN = Run(own_data_alone(parse_config(anchored(dict(config), CONFIG_FILES)), WRITTEN_KEYS), as_made)
    RUN.name_encoders()

OUT = Path(os.path.relpath(RUN.config.out))
if re.search("[{}<>]", str(OUT)):
    raise Refusal(f"error: {OUT}: Snakemake reads braces and angle brackets in paths. Choose another `out`.")

WORK, LOGS = OUT / folder.WORK, OUT / folder.LOGS
TABLES, FINDINGS, SHEETS = (WORK / "{name}" / part for part in ("tables", "findings", "sheets"))
VOTES = [WORK / "{name}/votes.parquet", WORK / "{name}/machines.parquet"]
ENVIRONMENT, TRAINING_ENVIRONMENT = environment(), environment(RUN.config.network.trainer == "keras")
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
START = ["python" if IN_CONDA else sys.executable, "-S", str(WORKFLOW / "workflow/scripts/launch.py"), str(PACKAGE)]
UNMADE_CHECKS = unmade_checks(WRITTEN_KEYS, CONFIG_FILES)

# These are functions, since Snakemake would look for wildcards in a string.
LAUNCH = lambda wildcards: shlex.join(START)
CACHE = lambda wildcards: str(RUN.cache)
DOWNLOADS = lambda wildcards: str(RUN.config.downloads)
MIRROR = lambda wildcards: [str(RUN.mirror)] if RUN.mirror else []


wildcard_constraints:
    name=one_of([*RUN.items, WHOLE_RUN]),
    encoder=r"\w+",
