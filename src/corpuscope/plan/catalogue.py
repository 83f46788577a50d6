"""What the names in `datasets` and `collections` stand for."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.paper import TABLE_1
from corpuscope.core.config import ConfigSection, Location
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.fetch import sources
from corpuscope.core.fetch.sources import Source
from corpuscope.core.locations import EXAMPLE
from corpuscope.core.storage.privacy import withheld
from corpuscope.plan.config import Config
from corpuscope.screening.config import CollectionEntry

Entry = TypeVar("Entry", DatasetEntry, CollectionEntry)

SYNTHETIC = "Synthetic and model-labelled. It shows how corpuscope works; report no result from it."
STAND_IN = (
    "A stand-in for ORRCA, whose data we have no copy of: the review of animal models of depression by "
    "Bannach-Brown et al. (2019), labelled by its authors."
)
BUILT_IN = ("bannach_brown", "synthetic_trials", "synthetic_search")  # collections
# Only for laying out the jobs; each job works out its own document count from the data.
_DOCUMENTS = {"bva": 50, "isc": 50, "statint": 37, "statint_technological_measure": 10}


@dataclass(frozen=True)
class Item(Generic[Entry]):
    """A data set or a collection."""

    name: str
    entry: Entry
    sources: list[Source] = field(default_factory=list)
    published: str = ""  # the reader of a published data set, or the collection's name
    notice: str = ""  # shown wherever its results are
    documents: int | None = None

    @property
    def files(self) -> list[Path]:
        return [file for files in files_of(self.entry).values() for file in files]


def files_of(entry: ConfigSection) -> dict[str, list[Path]]:
    """The user's files, by the key that names them."""
    return {key: value for key, value in entry if type(entry).model_fields[key].annotation == list[Location]}


def own_data_alone(config: Config, written: Collection[str]) -> Config:
    """The papers' data is the default only for a config that runs none of the user's.

    `written` are the keys that the user gave. If they list nothing, all that they define is run.
    """
    own = {
        "datasets": [name for name, entry in config.catalogue.datasets.items() if entry.files or entry.term],
        "collections": [
            name
            for name, entry in config.catalogue.collections.items()
            if entry.history or entry.included or entry.candidates
        ],
    }
    left_out = [key for key in own if key not in written]
    listed = {key: getattr(config, key) for key in own if key in written}
    if any(name in own[key] for key, names in listed.items() for name in names):
        return config.model_copy(update={key: [] for key in left_out})
    if "catalogue" in written and not any(listed.values()) and any(own[key] for key in left_out):
        return config.model_copy(update={key: own[key] for key in left_out})
    return config


def dataset(config: Config, name: str) -> Item[DatasetEntry]:
    """An entry without `files` adds to a built-in data set, say its corrections."""
    entry = config.catalogue.datasets.get(name, DatasetEntry())
    if entry.files:
        return Item(name, entry, notice=_notice(entry.files))
    if name in ("bva", "isc") and not entry.term:
        return Item(name, entry, sources.pinned(name), name, documents=_DOCUMENTS[name])
    if name == "statint" and not entry.term:
        entry = entry.model_copy(update={"ordinal": entry.ordinal or list(TABLE_1[name])})
        return Item(name, entry, [sources.statint_2019()], name, documents=_DOCUMENTS[name])
    if entry.term or name.startswith("statint_"):
        term = entry.term or name.partition("_")[2].replace("_", " ")
        documents = None if entry.term else _DOCUMENTS.get(name)
        return Item(name, entry.model_copy(update={"term": term}), [sources.statint(term)], "statint", "", documents)
    if name == "synthetic_rulings":
        return Item(name, entry.model_copy(update={"files": [EXAMPLE / "synthetic_rulings.csv"]}), notice=SYNTHETIC)
    known = ["bva", "isc", "statint", "statint_TERM", "synthetic_rulings", *config.catalogue.datasets]
    raise _unknown("datasets", name, known, "files")


def collection(config: Config, name: str) -> Item[CollectionEntry]:
    entry = config.catalogue.collections.get(name, CollectionEntry())
    if entry.history or entry.included or (entry.candidates and name not in BUILT_IN):
        _check_collection(name, entry)
        return Item(name, entry, notice=_notice(entry.history))
    replay = {"updates": entry.updates or [2011, 2014], "conflicts": "include"}
    if name == "bannach_brown":
        return Item(name, entry.model_copy(update=replay), sources.pinned(name), name, STAND_IN)
    if name == "synthetic_trials":
        replay["history"] = [EXAMPLE / "synthetic_trials.csv"]
        return Item(name, entry.model_copy(update=replay), notice=SYNTHETIC)
    if name == "synthetic_search":
        files = {"history": [EXAMPLE / "synthetic_trials.csv"], "candidates": [EXAMPLE / "synthetic_search.ris"]}
        return Item(name, entry.model_copy(update=files), notice=SYNTHETIC)
    known = [*BUILT_IN, *config.catalogue.collections]
    raise _unknown("collections", name, known, "history")


def _notice(files: list[Path]) -> str:
    return SYNTHETIC if any(file.name in ("synthetic_rulings.csv", "synthetic_trials.csv") for file in files) else ""


def _check_collection(name: str, entry: CollectionEntry) -> None:
    if bool(entry.candidates) == bool(entry.updates):
        raise InputError(f"config: collection {quoted(name)} needs either `candidates` to rank or `updates` to replay.")


def _unknown(key: str, name: str, known: list[str], needs: str) -> InputError:
    return InputError(
        f"config: {key}: {quoted(name)} is not defined. Give its `{needs}` under catalogue.{key}, "
        f"or choose from {listing(other for other in known if other != name)}."
    )


def umask_for(config: Config) -> int:
    """What the run's files must withhold, to be no more open than its most private input."""
    catalogue = config.catalogue
    entries = [catalogue.datasets.get(name) for name in config.datasets]
    sections = [*entries, *(catalogue.collections.get(name) for name in config.collections)]
    inputs = [file for entry in sections if entry for files in files_of(entry).values() for file in files]
    return withheld(inputs, config.out)
