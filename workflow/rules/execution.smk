# What happens around the jobs. `onstart` and its kin do not fire in a module, and the output folder must be held
# before the jobs are chosen, so this wraps Snakemake's `execute`. Every private part of Snakemake that corpuscope
# needs is used here, which is why pyproject.toml pins its minor version.


def around(execute: Callable[..., None]) -> Callable[..., None]:
    def execute_corpuscope(*, executor_plugin, **settings) -> None:
        kind = executor_plugin.common_settings
        with plain_errors(), ExitStack() as stack:
            if not kind.dryrun_exec:
                hold_output_folder(stack)
                logger.info(
                    f"Output folder: {RUN.config.out}",
                    extra={"output_folder": str(RUN.config.out), "directory": str(Path.cwd())},
                )
            check_before_any_job()
            if not (kind.dryrun_exec or kind.touch_exec):
                prepare_executor(is_local=not kind.non_local_exec)
                workflow._onstart = after(prepare_output_folder, workflow._onstart)
                workflow._onsuccess = after(announce_results, workflow._onsuccess)
                workflow._onerror = after(publish_the_rest, workflow._onerror)
            execute(executor_plugin=executor_plugin, **settings)

    return execute_corpuscope


def after(ours: Callable[[], None], theirs: Callable[[str], None]) -> Callable[[str], None]:
    return lambda log: (ours(), theirs(log))


def hold_output_folder(stack: ExitStack) -> None:
    umask = umask_for(RUN.config)
    if IS_ALONE:  # jobs inherit it, also on a cluster. In a module, the new folder's own mode must do.
        os.umask(os.umask(0o777) | umask)
        with suppress(OSError):  # Snakemake has begun its log already, and errors quote the inputs
            os.chmod(".snakemake/log", os.stat(".snakemake/log").st_mode & ~umask)
    stack.enter_context(claimed(RUN.config.out, umask))
    os.environ[JOURNALS] = "\n".join([str(RUN.config.out), *RUN.with_journal])
    close_cache(RUN.cache)
    RUN.may_write = True


def check_before_any_job() -> None:
    """Data that is still to be made is checked by its jobs. So is all data, if one bad file must not stop the rest."""
    check(RUN)
    if not workflow.execution_settings.keep_going:
        names = [name for name, item in RUN.items.items() if not any(map(as_made, item.files))]
        check_inputs(RUN)
        check_entries(RUN, names)
        refuse_unmade_settings(RUN, names, UNMADE_CHECKS)


def prepare_executor(*, is_local: bool) -> None:
    if not IN_CONDA:
        check_installed(RUN)
    if not is_local:
        check_submittable(RUN.items, [Path.cwd(), WORKFLOW, RUN.config.out, *CONFIG_FILES])
        RemoteExecutor.report_job_error = telling_why(RemoteExecutor.report_job_error)
    elif not IN_CONDA and warm_start.start():
        # Snakemake would measure only the launcher of a forked job, so the job writes the file itself.
        for ours in (other for other in workflow.rules if str(other.benchmark).startswith(f"{LOGS}/")):
            ours._benchmark = None


def prepare_output_folder() -> None:
    if workflow.local_exec:
        # With a rate limit, Snakemake 9.27 wakes its scheduler once a second for every job that has
        # ever run, which soon takes a whole core. Local jobs need no limit, and no flag lifts it.
        workflow.scheduler.job_rate_limiter = None
    folder.mark_as_used(RUN.config.out)
    adopt_unsealed(RUN.config.out)
    remember_config(replace=False)


def announce_results() -> None:
    remember_config(replace=True)
    if IS_ALONE:
        print(f"Report: {RUN.config.out / 'report.html'}")


def remember_config(*, replace: bool) -> None:
    """A config that lies in the output folder is the user's or the command line's to look after."""
    if not any(file.is_relative_to(RUN.config.out) for file in CONFIG_FILES):
        save_config(RUN, dict(config), replace=replace)


def publish_the_rest() -> None:
    """After a failure under --keep-going. The report waits for all, but the others' own folders need not."""
    left = [job for job in workflow.dag.needrun_jobs() if any(str(file).startswith(f"{WORK}/") for file in job.output)]
    failed = sorted({job.wildcards.get("name") for job in left} & RUN.items.keys())
    wanted = any(str(WORK / WHOLE_RUN / folder.MANIFEST) in job.output for job in left)
    if workflow.execution_settings.keep_going and wanted and 0 < len(failed) < len(RUN.items):
        recipe_file = WORK / recipes.recipe_file(RUN, WHOLE_RUN, "report")
        rest = ["--log", LOGS / "report.log", "--recipe", recipe_file, "--out", OUT, "--without", *failed]
        if subprocess.run([sys.executable, *START[1:], "publish_rest.py", *rest]).returncode == 0:
            print(
                f"warning: {listing(failed)} failed. The others' folders are new; the report is not.", file=sys.stderr
            )


def telling_why(report_job_error: Callable[..., None]) -> Callable[..., None]:
    """Snakemake drops the executor's message when the job is a group, as most of ours are."""

    def report(executor, job_info, msg=None, **details) -> None:
        if msg:
            reason = failure(msg, was_accepted=job_info.external_jobid is not None)
            logger.error(reason, extra={"cluster_failed": True})
        report_job_error(executor, job_info, msg, **details)

    return report


def force(file: Path) -> None:
    """Have this made again, and all that follows from it. Call it from an input function."""
    if workflow.is_main_process and workflow.dag is not None:
        workflow.dag.forcefiles.add(str(file))


if workflow.is_main_process:
    workflow.execute = around(workflow.execute)
