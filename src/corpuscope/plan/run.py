"""One run: its data sets and collections, and the work that each of them needs."""

import os
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

from corpuscope.audit import studies
from corpuscope.audit.framework.trial import CHOSEN, GIVEN, Grid, Learner, Trial
from corpuscope.core.errors import InputError
from corpuscope.core.locations import default_cache
from corpuscope.core.output.outputs import SHEETS
from corpuscope.core.storage.files import digest
from corpuscope.journal.folder import FOLDER, files_in
from corpuscope.models import MODELS, ModelEntry
from corpuscope.models.encoders.catalogue import BUILT_IN, Encoder, is_folder_name, resolve
from corpuscope.plan import catalogue
from corpuscope.plan.catalogue import Item
from corpuscope.plan.config import Config
from corpuscope.screening.config import HISTORY_STUDY
from corpuscope.screening.ranking.rankers import RANKERS
from corpuscope.screening.stages.protocol import read_protocol

SCREENING_TABLES = {
    "read_records": ("duplicates", "possible_duplicates", "skipped"),
    "rank": ("counts", "second_look", "prisma", "journal", "unplaced", "searches"),
    "suggest": ("code_quality", "code_suspects"),
    "export": ("ledger", "conflicts"),
    "database": ("next_history",),
    "evaluate": ("updates", "evaluation", "gain", "thresholds"),
    "history": ("history",),
}

JOURNALS = "CORPUSCOPE_JOURNALS"
_resolve = cache(resolve)  # a model folder is hashed whole


class Run:
    def __init__(self, config: Config, is_made: Callable[[Path], object] = lambda file: False) -> None:
        """`is_made` tells the inputs that a rule of a larger workflow makes."""
        self.config, self.is_made = config, is_made
        self.may_write = False  # to the cache; not in a dry run
        self.datasets = {name: catalogue.dataset(config, name) for name in config.datasets}
        self.collections = {name: catalogue.collection(config, name) for name in config.collections}
        self.items: dict[str, Item] = {**self.datasets, **self.collections}
        self.cache = (config.cache or default_cache()).resolve()
        from_environment = os.environ.get("CORPUSCOPE_MIRROR")
        self.mirror = config.mirror or (Path(from_environment).resolve() if from_environment else None)
        self.encoders: dict[str, str] = {}  # by a key that is safe in a path, the names that have come up

    def journal(self, name: str) -> Path:
        return self.items[name].entry.journal or self.config.out / name / FOLDER

    @cached_property
    def with_journal(self) -> list[str]:
        """The data sets that have decisions. A cluster job is told, since the page may have begun a journal since."""
        if (told := os.environ.get(JOURNALS, "").split("\n"))[0] == str(self.config.out):
            return told[1:]
        return [name for name, item in self.datasets.items() if item.entry.corrections or files_in(self.journal(name))]

    def encoder_key(self, name: str = "") -> str:
        """Of the named encoder, or else of the config's."""
        key = name = name or self.config.encoder
        if name not in BUILT_IN:
            name = str(Path(name).expanduser().resolve()) if is_folder_name(name) else name
            key = digest(_resolve(name).identity)[:12]
        self.encoders[key] = name
        return key

    def encoder(self, key: str) -> Encoder:
        return _resolve(self.encoders[key])

    def learner(self, name: str, model: str = "") -> Learner:
        """The named model for a data set, or else its main one."""
        written = model or self.config.main_model
        model, _, encoder = written.partition(":")
        if self.datasets[name].entry.vectors and encoder in ("", GIVEN):
            return Learner(written, model, GIVEN)
        if encoder == GIVEN:
            raise InputError(f"{name}: {written} needs vectors of your own. Add --vectors.")
        return Learner(written, model, self.encoder_key(encoder))

    def learners(self, name: str) -> list[Learner]:
        """The main one, and then each different one that is compared with it."""
        distinct: dict[tuple[str, str], Learner] = {}
        for model in ("", *(self.config.compare if "compare" in self.config.studies else ())):
            learner = self.learner(name, model)
            distinct.setdefault((learner.model, learner.encoder), learner)
        if "compare" in self.config.studies and all(model in self.config.estimators for model, _ in distinct):
            distinct["words", ""] = self.learner(name, "words")  # for `corpuscope predict`
        return list(distinct.values())

    @cached_property
    def chosen(self) -> list[str]:
        """The studies that the config names, and those that they need."""
        running = set(studies.with_needs(self.config.studies)) | set(self.config.studies)
        return [study for study in [*studies.chosen_by_users(), HISTORY_STUDY] if study in running]

    def studies(self, name: str) -> list[str]:
        return studies.with_needs(self.config.studies, self.datasets[name].entry) if name in self.datasets else []

    def trials(self, name: str, study: str) -> list[Trial]:
        lay_out = studies.load(study).trials
        return lay_out(self.grid(name)) if lay_out else []

    def grid(self, name: str) -> Grid:
        item, compared = self.datasets[name], tuple(learner.name for learner in self.learners(name)[1:])
        return Grid(self.config, item.entry, item.documents, self.studies(name), compared)

    def scored_trials(self, name: str) -> list[Trial]:
        """Those of the main model, which make up overall.csv."""
        return [trial for study in self.studies(name) for trial in self.trials(name, study) if not trial.model]

    def fit_file(self, name: str, trial: Trial) -> str:
        """Its path under `fits/`, without the ending."""
        if trial.model == CHOSEN:
            return f"{CHOSEN}/{trial.study}.{trial.step}.{trial.fold}"
        learner, fit = self.learner(name, trial.model), trial.fitted_as
        return f"{learner.model}/{learner.encoder}/{fit.study}.{fit.step}.{fit.fold}.{fit.repeat}"

    def fits_read_by(self, name: str, study: str) -> list[tuple[Trial, str]]:
        part, running = studies.load(study), self.studies(name)
        owners = [owner for owner in part.fits_of if owner in running]
        owners = owners or [owner for owner in part.else_fits_of if owner in running][:1]
        return [(trial, self.fit_file(name, trial)) for owner in owners for trial in self.trials(name, owner)]

    def studies_before(self, name: str, study: str) -> list[str]:
        return [earlier for earlier in studies.load(study).after if earlier in self.studies(name)]

    def tables_read_by(self, name: str, study: str) -> list[str]:
        scores = ["overall", "scores"] if "scores" in studies.load(study).reads and self.scored_trials(name) else []
        return scores + [
            table for earlier in self.studies_before(name, study) for table in studies.load(earlier).tables
        ]

    def cost_of_fit(self, model: str) -> ModelEntry:
        if model == "network" and self.config.network.trainer == "keras":
            return MODELS[model]._replace(memory_mb=(1500, 3), minutes=(10, 0.04))
        return MODELS[model]

    def main_encoder(self, name: str) -> str:
        """Its key, or "" for a collection whose ranker uses none."""
        if name in self.datasets:
            return self.learner(name).encoder
        return self.encoder_key() if self.ranks_with_encoder else ""

    def findings(self, name: str) -> list[str]:
        """The stages or studies that store some."""
        if name in self.datasets:
            return self.studies(name)
        return [stage for stage in self.screening_stages(name) if stage in ("rank", "suggest", "evaluate")]

    def sheets(self, name: str) -> dict[str, str]:
        """The files for people to fill in, by their key in the summary."""
        if name in self.collections:
            return SHEETS
        return {key: file for study in self.studies(name) for key, file in studies.load(study).sheets.items()}

    @property
    def ranks_with_encoder(self) -> bool:
        return RANKERS[self.config.screening.ranker].uses_encoder

    def screening_stages(self, name: str) -> list[str]:
        entry = self.collections[name].entry
        # A protocol that another rule has yet to make cannot switch coding on.
        has_codes = (
            entry.codes or read_protocol([f for f in entry.protocol if f.exists() and not self.is_made(f)]).codes
        )
        optional = {"suggest": has_codes, "evaluate": entry.updates, "history": HISTORY_STUDY in self.config.studies}
        return [stage for stage in SCREENING_TABLES if optional.get(stage, True)]

    def tables(self, name: str) -> list[str]:
        """The tables that the run publishes for a data set or a collection."""
        if name in self.collections:
            return [table for stage in self.screening_stages(name) for table in SCREENING_TABLES[stage]]
        scores = ["overall", "scores"] if self.scored_trials(name) else []
        own = [table for study in self.studies(name) for table in studies.load(study).tables]
        return ["labels", "skipped", *["corrected", "journal", "unplaced"] * (name in self.with_journal), *scores, *own]

    def files(self, name: str) -> list[str]:
        """What its studies publish besides tables, figures and sheets."""
        return [file for study in self.studies(name) for file in studies.load(study).files]

    def stored(self, name: str) -> dict[str, list[Path]]:
        """The fields of `Stored`, as paths from the work folder."""
        is_audit, encoder = name in self.datasets, self.main_encoder(name)
        kept = [table for study in self.studies(name) for table in studies.load(study).kept] if is_audit else ["ranked"]
        files = {
            "rows": ["corpus.parquet", "facts.json"] * is_audit,
            "vectors": [f"vectors/{encoder}.parquet"] * bool(encoder),
            "findings": [f"findings/{key}.json" for key in self.findings(name)],
            "tables": [f"tables/{table}.parquet" for table in self.tables(name)],
            "kept": [f"tables/{table}.parquet" for table in kept],
            "sheets": [f"sheets/{file}" for file in [*self.sheets(name).values(), *["team"] * (not is_audit)]],
            "figures": ["figures.json"],
            "files": [f"files/{file}" for file in self.files(name)],
        }
        return {kind: [Path(name, file) for file in listed] for kind, listed in files.items()}

    def sources(self, name: str) -> dict[str, Path]:
        """By its path in the name's folder, what each published file is made from. Figures and team sheets vary."""
        stored = self.stored(name)
        whole = {Path(*file.parts[2:]).as_posix(): file for file in stored["sheets"] + stored["files"] if file.suffix}
        return {f"{table}.csv": file for table, file in zip(self.tables(name), stored["tables"], strict=True)} | whole

    def name_encoders(self) -> None:
        """Resolve every encoder that a job will ask for."""
        if self.collections and self.ranks_with_encoder:
            self.encoder_key()
        for name in self.datasets:
            self.learners(name)
