"""The jobs of a finished run, kept in step with later runs."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

from corpuscope.core.errors import InputError
from corpuscope.page.desk import Desk, Json
from corpuscope.page.labels import LabelDesk
from corpuscope.page.screening import ScreeningDesk
from corpuscope.report.for_page import journal_of, kept_for_page, pointer


class Site:
    def __init__(self, out: Path, person: str | None) -> None:
        self.out, self.person = out, person
        self.update: Json = {"state": "idle"}
        self._run: subprocess.Popen[str] | None = None
        self._starting = Lock()
        self.edition = self._stamp()
        self.desks, self.notices = self._load()
        Thread(target=self._follow_runs, daemon=True).start()

    def _stamp(self) -> str:
        if not (self.out / "summary.json").exists():
            raise InputError(
                f"{self.out}: no finished run. Name the folder that holds report.html, or try `corpuscope example`."
            )
        if not pointer(self.out).exists():
            raise InputError(
                f"{self.out}: an earlier version made this, or its work files are gone. Run "
                "`corpuscope run` there once."
            )
        return kept_for_page(self.out).name

    def _load(self) -> tuple[dict[str, Desk], dict[str, str]]:
        desks: dict[str, Desk] = {}
        try:
            summary = json.loads((self.out / "summary.json").read_text(encoding="utf-8"))
            work = kept_for_page(self.out)
            for name, facts in summary["collections"].items():
                if not facts["evaluation"]:  # a replay's answers are known
                    desks[name] = ScreeningDesk(work / name, journal_of(self.out, name), self.person)
            for name, facts in summary["datasets"].items():
                if {"suspects", "annotate_sentences"} & set(facts["tables"]):
                    person = " ".join((self.person or "").split())
                    desks[name] = LabelDesk(work / name, journal_of(self.out, name), facts["tables"], person)
        except (FileNotFoundError, KeyError, ValueError, InputError) as error:
            for desk in desks.values():
                desk.close()
            if isinstance(error, InputError):
                raise
            raise InputError(f"{self.out}: the last run did not finish. Run `corpuscope run` in that folder.") from None
        if not desks:
            raise InputError(f"{self.out}: nothing to review. Run `screen`, or `audit` with the suspects study.")
        return desks, {name: facts["notice"] for name, facts in (summary["datasets"] | summary["collections"]).items()}

    def _follow_runs(self) -> None:
        """Until a new run's results can be loaded whole, the old ones serve. Both follow the same journal."""
        pause = 1
        while True:
            time.sleep(pause)
            pause = 10  # after a failure
            with suppress(InputError, OSError):
                if (stamp := self._stamp()) != self.edition:
                    old, (desks, self.notices) = self.desks, self._load()
                    for name in desks.keys() & old.keys():
                        desks[name].take_over(old[name])
                    self.desks, self.edition = desks, stamp
                    self.update = {"state": "idle"} if self.update["state"] == "failed" else self.update
                    for desk in old.values():
                        desk.close()
                pause = 1

    def note_new_decision(self) -> None:
        if self.update["state"] == "done":  # the report is behind again
            self.update = {"state": "idle"}

    def start_update(self) -> None:
        """Run the workflow as `corpuscope run` would in the output folder. An edited config.yaml has a newer twin."""
        with self._starting:
            if self.update["state"] == "running":
                return
            configs = [*self.out.glob("config.yaml"), *self.out.glob("config-[0-9]*.yaml")]
            if not configs:
                raise InputError(
                    f"{self.out} has no config.yaml. Run your own command again; it uses what you entered."
                )
            newest = max(configs, key=lambda file: file.stat().st_mtime_ns)
            command = [sys.executable, "-P", "-m", "corpuscope", "run", "--configfile", newest.name]
            self._run = subprocess.Popen(
                command, cwd=self.out, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, errors="replace"
            )
            self.update = {"state": "running"}
            Thread(target=self._await, args=(self._run,), daemon=True).start()

    def _await(self, run: subprocess.Popen[str]) -> None:
        said = run.communicate()[1]
        if run.returncode:
            self.update = {"state": "failed", "message": said.rpartition("error: ")[2].strip()[-2000:]}
        else:
            self.update = {"state": "done", "message": str(self.out / "report.html")}

    def close(self) -> None:
        for desk in self.desks.values():
            desk.close()
        if self._run:
            self._run.terminate()
