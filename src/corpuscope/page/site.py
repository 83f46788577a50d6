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
from corpuscope.plan.config import parse_config


class Site:
    def __init__(self, out: Path, person: str | None) -> None:
        self.out, self.person = out, person
        self.update: Json = {"state": "idle"}
        self._run: subprocess.Popen[str] | None = None
        self._starting = Lock()
        self._loaded = self._stamp()
        self.desks, self.notices = self._load()
        Thread(target=self._follow_runs, daemon=True).start()

    def _stamp(self) -> int:
        try:
            return (self.out / "summary.json").stat().st_mtime_ns
        except OSError:
            raise InputError(
                f"{self.out}: no finished run. Name the folder that holds report.html, or try `corpuscope example`."
            ) from None

    def _load(self) -> tuple[dict[str, Desk], dict[str, str]]:
        desks: dict[str, Desk] = {}
        try:
            summary = json.loads((self.out / "summary.json").read_text(encoding="utf-8"))
            config = parse_config({"screening": summary["provenance"]["config"]["screening"]})
            for name, facts in summary["collections"].items():
                if not facts["evaluation"]:  # a replay's answers are known
                    desks[name] = ScreeningDesk(self.out, name, config, self.person)
            for name, facts in summary["datasets"].items():
                if {"suspects", "annotate_sentences"} & set(facts["tables"]):
                    desks[name] = LabelDesk(self.out, name, facts["tables"], " ".join((self.person or "").split()))
        except (FileNotFoundError, KeyError, ValueError, InputError) as error:
            for desk in desks.values():
                desk.close()
            if isinstance(error, InputError):
                raise
            raise InputError(
                f"{self.out}: the run is under way, did not finish, or is from an older version. Let it finish, or "
                "run `corpuscope run` in that folder."
            ) from None
        if not desks:
            raise InputError(f"{self.out}: nothing to review. Run `screen`, or `audit` with the suspects study.")
        return desks, {name: facts["notice"] for name, facts in (summary["datasets"] | summary["collections"]).items()}

    def _follow_runs(self) -> None:
        """Until a new run's results can be loaded whole, the old ones serve. Both write to the same logs."""
        pause = 1
        while True:
            time.sleep(pause)
            pause = 10  # after a failure
            with suppress(InputError, OSError):
                if (stamp := self._stamp()) != self._loaded:
                    old, (self.desks, self.notices), self._loaded = self.desks, self._load(), stamp
                    for desk in old.values():
                        desk.close()
                pause = 1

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
