# The checked config, and the helpers that every rule uses.

import atexit
import gc
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.iocontainers import InputFiles, Wildcards
from snakemake.settings.types import DeploymentMethod
from snakemake_interface_executor_plugins.executors.remote import RemoteExecutor

# In a clone, run the library that lies beside this workflow, installed or not.
if Path(workflow.basedir, "src", "corpuscope").is_dir():
    sys.path.insert(0, str(Path(workflow.basedir, "src")))

from corpuscope.audit import studies
from corpuscope.audit.framework.trial import GIVEN
from corpuscope.plan.config import Config, parse_config
from corpuscope.core.errors import InputError
from corpuscope.core.output import folder
from corpuscope.plan import recipes, warm_start
from corpuscope.plan.catalogue import files_of, own_data_alone
from corpuscope.plan.checks import check, check_installed
from corpuscope.plan.claim import claimed, umask_for
from corpuscope.plan.entries import check_entries
from corpuscope.plan.cluster import check_submittable, failure, is_plain_path
from corpuscope.core.output.folder import WHOLE_RUN
from corpuscope.core.locations import PACKAGE, WORKFLOW
from corpuscope.plan.page_logs import copy_logs
from corpuscope.plan.run import SCREENING_TABLES, Run
from corpuscope.plan.saved_config import anchored, save_config
from corpuscope.plan.unmade import refuse_unmade_settings
from corpuscope.core.storage.privacy import close_cache
from corpuscope.core.output.earlier import adopt_unsealed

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


def internal(owner: object, name: str) -> object:
    """For the two parts of Snakemake that are used here though they are not public."""
    if not hasattr(owner, name):
        raise Refusal(f"error: this Snakemake has no `{name}`, which corpuscope needs. Install Snakemake 9.27.")
    return owner


def claim_output_folder(checked: Config) -> None:
    """Hold it until Snakemake ends, and take in the page's logs. A dry run leaves a busy folder as it is."""
    umask, holding = umask_for(checked), ExitStack()
    os.umask(os.umask(0o777) | umask)  # jobs inherit it, also on a cluster
    with suppress(OSError):  # Snakemake has begun its log already, and errors quote the inputs
        os.chmod(".snakemake/log", os.stat(".snakemake/log").st_mode & ~umask)
    atexit.register(holding.close)
    if not workflow.output_settings.dryrun:
        holding.enter_context(claimed(checked.out))
        copy_logs(checked)
    elif checked.out.is_dir():
        with suppress(InputError), claimed(checked.out):
            copy_logs(checked)


def prepare_output_folder() -> None:
    with plain_errors():
        folder.mark_as_used(RUN.config.out)
        adopt_unsealed(RUN.config.out)
    remember_config(replace=False)


def remember_config(*, replace: bool) -> None:
    """A config that lies in the output folder is the user's or the command line's to look after."""
    if not any(file.is_relative_to(RUN.config.out) for file in CONFIG_FILES):
        save_config(RUN, dict(config), replace=replace)


def prepare_executor() -> None:
    if not IN_CONDA:
        with plain_errors():
            check_installed(RUN)
    if workflow.local_exec:
        # With a rate limit, Snakemake 9.27 wakes its scheduler once a second for every job that has
        # ever run, which soon takes a whole core. Local jobs need no limit, and no flag lifts it.
        internal(workflow.scheduler, "job_rate_limiter").job_rate_limiter = None
        if not IN_CONDA:
            warm_start.start()
        return
    with plain_errors():
        check_submittable(RUN.items, [Path.cwd(), WORKFLOW, RUN.config.out, *CONFIG_FILES])
    RemoteExecutor.report_job_error = telling_why(RemoteExecutor.report_job_error)


def telling_why(report_job_error: Callable[..., None]) -> Callable[..., None]:
    """Snakemake drops the executor's message when the job is a group, as most of ours are."""

    def report(executor, job_info, msg=None, **details) -> None:
        if msg:
            reason = failure(msg, was_accepted=job_info.external_jobid is not None)
            logger.error(reason, extra={"cluster_failed": True})
        report_job_error(executor, job_info, msg, **details)

    return report


def one_of(names: Iterable[str]) -> str:
    return "|".join(re.escape(name) for name in sorted(names)) or "(?!)"


CONFIG_FILES = [Path(file).resolve() for file in workflow.overwrite_configfiles]
with plain_errors():
    CHECKED = own_data_alone(parse_config(anchored(dict(config), CONFIG_FILES)), WRITTEN_KEYS)
    if workflow.is_main_process:
        claim_output_folder(CHECKED)
    RUN = Run(CHECKED)
    RUN.name_encoders()
    if workflow.is_main_process:
        check(RUN)
        close_cache(RUN.cache)
        check_entries(RUN)
        refuse_unmade_settings(RUN, WRITTEN_KEYS, CONFIG_FILES)
if workflow.is_main_process and not workflow.output_settings.dryrun:
    folder.forget_deleted(RUN.config.out)
    places = {"output_folder": str(RUN.config.out), "directory": str(Path.cwd())}
    logger.info(f"Output folder: {RUN.config.out}", extra=places)

OUT = Path(os.path.relpath(RUN.config.out))
if re.search("[{}<>]", str(OUT)):
    raise Refusal(f"error: {OUT}: Snakemake reads braces and angle brackets in paths. Choose another `out`.")
WORK, LOGS = OUT / folder.WORK, OUT / folder.LOGS
TABLES, FINDINGS, SHEETS = (WORK / "{name}" / part for part in ("tables", "findings", "sheets"))
ENVIRONMENT = str(WORKFLOW / "envs" / "environment.yaml")
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
START = ["python" if IN_CONDA else sys.executable, "-S", str(WORKFLOW / "workflow/scripts/launch.py"), str(PACKAGE)]

# These are functions, since Snakemake would look for wildcards in a string.
LAUNCH = lambda wildcards: shlex.join(START)
CACHE = lambda wildcards: str(RUN.cache)
DOWNLOADS = lambda wildcards: str(RUN.config.downloads)
MIRROR = lambda wildcards: [str(RUN.mirror)] if RUN.mirror else []


wildcard_constraints:
    name=one_of([*RUN.items, WHOLE_RUN]),
    encoder=r"\w+",
