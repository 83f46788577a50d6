"""Run Snakemake, showing a progress bar in place of its job log and a summary at the end."""

import json
import os
import re
import subprocess
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from corpuscope.cli.transcript import Transcript, follow
from corpuscope.core.errors import InputError, printable
from corpuscope.core.locations import WORKFLOW
from corpuscope.plan.claim import passed_down

# With these, what Snakemake prints is the point, so it is shown as it is.
_SHOWS_ITS_OWN = re.compile(
    r"-[a-z]*[npvh]|-[SDl]$|--(dry|dag|rulegraph|filegraph|d3dag|report|summary|detailed|list|lint|print|verbose|version"
    r"|help|unlock|touch|delete|cleanup|conda-create|archive|containerize)"
)
# Named outright, or Snakemake would prefer another workflow's `default` or `profiles/default` in the working folder.
_OURS = [
    "--snakefile",
    str(WORKFLOW / "Snakefile"),
    "--workflow-profile",
    str(WORKFLOW / "profiles/default/config.yaml"),
]


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_snakemake(arguments: list[str], on_success: Callable[[], None] = lambda: None) -> None:
    if any(_SHOWS_ITS_OWN.match(argument) for argument in arguments):
        with _snakemake(arguments) as process:
            if code := process.wait():
                raise SystemExit(code)
        return
    code, transcript = _followed(arguments)
    # A damaged file of our own has been removed by now, and is rebuilt without troubling the user.
    for _ in range(3):
        if not (code and transcript.is_repairable):
            break
        print(f"warning: {transcript.repairable[0]} Rebuilding it.", file=sys.stderr)
        code, transcript = _followed(arguments)
    if code:
        raise InputError(transcript.reason(code))
    on_success()
    if transcript.out and (transcript.out / "summary.json").exists():
        print_summary(transcript.out)


def _followed(arguments: list[str]) -> tuple[int, Transcript]:
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    with _snakemake([*arguments, "--logger", "corpuscope"], **piped) as process:
        transcript = follow(process.stdout or [])
        return process.wait(), transcript


@contextmanager
def _snakemake(arguments: list[str], **options: Any) -> Iterator[subprocess.Popen[str]]:
    """It does not outlive this block, nor this process."""
    theirs, ours = os.pipe()
    command = [sys.executable, "-P", "-m", "corpuscope.cli.tether", str(theirs), *_OURS, *arguments]
    try:
        process = subprocess.Popen(command, env=os.environ | passed_down(), pass_fds=[theirs], text=True, **options)
        try:
            yield process
        finally:
            os.write(ours, b"\n")
            process.communicate()
    finally:
        os.close(theirs)
        os.close(ours)


def print_summary(out: Path) -> None:
    summary = json.loads((out / "summary.json").read_text(encoding="utf-8"))
    for name, facts in (summary["datasets"] | summary["collections"]).items():
        print(f"\n{printable(name)}")
        lines = [
            facts["notice"],
            facts.get("standing", ""),
            *(f"{a['question']} {a['headline']} {a['detail']}" for a in facts["answers"]),
        ]
        for line in filter(None, lines + [f"Note: {note}" for note in facts["notes"][:8]]):
            print(textwrap.fill(printable(line), 100, initial_indent="  - ", subsequent_indent="    "))
    print(f"\nReport: {out / 'report.html'}")
