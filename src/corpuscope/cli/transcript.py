"""Follow a running Snakemake: its events, and the messages that our own jobs write for the user."""

import errno
import json
import os
import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from corpuscope.core.errors import printable
from snakemake_logger_plugin_corpuscope import MARK

BAR = "{percentage:3.0f}% |{bar:24}| {n}/{total} steps, {elapsed} gone, {remaining} left{postfix}"
FULL_DISK = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]


@dataclass
class Transcript:
    out: Path | None = None
    directory: Path = Path()  # where the paths in events start
    problems: list[str] = field(default_factory=list)  # ours, each a line for the user
    repairable: list[str] = field(default_factory=list)  # how those start that another run puts right
    job_failed: bool = False
    cluster_said: str = ""  # of the last job that it refused or ended
    others: deque[str] = field(default_factory=lambda: deque(maxlen=25))  # Snakemake's errors, and stray lines

    @property
    def is_repairable(self) -> bool:
        return bool(self.problems) and all(problem.startswith(tuple(self.repairable)) for problem in self.problems)

    def reason(self, code: int) -> str:
        said = "\n".join(self.others)
        if self.problems:
            return self.problems[0]
        if any(message in said for message in FULL_DISK):
            return "The disk is full. Free space in the output folder and the cache, then run the same command again."
        if self.cluster_said and code > 0:
            return self.cluster_said
        if code < 0 or self.job_failed or not said:
            return "The run was stopped from outside, perhaps for lack of memory. Run the same command again to resume."
        if self.out is None:
            return f"{self.others[-1].strip().rstrip('.')}. Check the arguments and the config file."
        return f"Snakemake stopped. Its last words were:\n{said}"

    def note(self, event: dict[str, Any]) -> None:
        if event["kind"] == "started":
            self.out, self.directory = Path(event["out"]), Path(event["directory"])
        elif event["kind"] == "job_failed":
            self.job_failed = True
            for log in event["logs"]:  # a cluster job can speak through its log alone
                with suppress(OSError):
                    self._note_problems((self.directory / log).read_text(errors="replace"))
        elif event["kind"] == "cluster_failed":
            self.cluster_said = printable(event["message"])
        elif event["exception"] == "Refusal":
            self._note_problems(event["message"])
        else:
            self.others += map(printable, filter(str.strip, event["message"].splitlines()))

    def _note_problems(self, text: str) -> None:
        for line in text.splitlines():
            kind, _, message = printable(line).partition(": ")
            if kind == "error":
                self.problems.append(message)
            elif kind == "repairable":
                self.repairable.append(message)


def follow(lines: Iterable[str]) -> Transcript:
    """Show a progress bar, and each warning once."""
    transcript, warned = Transcript(), set()
    bar: tqdm | None = None
    for raw in lines:
        before, _, written = raw.partition(MARK)
        event, line = json.loads(written) if written and not before else None, printable(raw.rstrip())
        if event and event["kind"] == "progress":
            if bar is None:
                interval = 0.2 if sys.stderr.isatty() else 20  # a log file needs few redraws
                bar = tqdm(total=event["total"], bar_format=BAR, mininterval=interval, miniters=0, smoothing=0.02)
            bar.set_postfix_str("", refresh=False)
            bar.update(max(0, event["done"] - bar.n))
        elif event:
            transcript.note(event)
        elif line.startswith("error: "):
            transcript.problems.append(line.removeprefix("error: "))
        elif line.startswith("warning: "):
            if line not in warned:
                warned.add(line)
                tqdm.write(line, file=sys.stderr)
        elif line.startswith("progress: ") and bar is not None:
            bar.set_postfix_str(line.removeprefix("progress: "), refresh=False)
            bar.update(0)
        elif line:
            transcript.others.append(line)
    if bar is not None:
        bar.close()
    return transcript
