"""`corpuscope audit`. It reads the data, and so loads libraries that the other commands can do without."""

from argparse import Namespace
from typing import Any

from corpuscope.audit.config import DatasetEntry
from corpuscope.audit.data.implied import implied_setting, key_and_value
from corpuscope.audit.data.labels.correction_sheets import take_corrections
from corpuscope.audit.data.labels.label_count import SeveralLabelsFound
from corpuscope.audit.data.labels.row_keys import RowIndex
from corpuscope.audit.data.prepare import prepare
from corpuscope.audit.data.read.declared import corrected, read_uncorrected
from corpuscope.audit.data.read.own_model import read_own_predictions
from corpuscope.cli.commands import checked_run, chosen_encoder, given, name_from, start
from corpuscope.cli.inspection import dataset_facts, dataset_parts, printable
from corpuscope.journal.fold import State
from corpuscope.journal.intake import Intake
from corpuscope.journal.reading import is_journal_file, read_journal
from corpuscope.journal.snapshot import open_passed
from corpuscope.models import MODELS

QUICK = {"size": {"points": 6}, "split": {"seeds": 1}, "noise": {"levels": [0, 0.3]}, "report": {"dpi": 110}}


def audit(arguments: Namespace) -> None:
    name = arguments.name or name_from(arguments.files[0])
    entry = given(arguments, *(key for key in DatasetEntry.model_fields if key in arguments))
    settings = given(arguments, "encoder", "out", "seed", "folds", "model", "compare")
    settings |= {"forecast": given(arguments, "target_f1")} | (QUICK if arguments.quick else {})
    if arguments.estimator:
        settings["estimators"] = dict(named.partition("=")[::2] for named in arguments.estimator)
        settings.setdefault("compare", [*MODELS, *settings["estimators"]])
    if arguments.only is not None:
        named = [study.strip() for study in arguments.only.split(",")]
        settings["studies"] = [*named, "compare"] if "compare" in settings else named
    start_audit(name, entry, settings, arguments.cores)


def start_audit(name: str, entry: dict[str, Any], settings: dict[str, Any], cores: int | None) -> None:
    settings = settings | {"datasets": [name], "catalogue": {"datasets": {name: entry}}}
    planned = checked_run(settings)
    # Read the data once here, so that a problem shows before anything is downloaded or written.
    while True:
        config, checked = planned.config, planned.datasets[name].entry
        try:
            dataset = read_uncorrected(checked, keep_cells=True)
        except SeveralLabelsFound as several:
            print(printable(f"Using `multi_label: true`, since in {several.finding}."))
            entry["multi_label"] = True
            planned = checked_run(settings)
            continue
        if not (found := implied_setting(checked, dataset)):
            break
        print(printable(f"Using `{key_and_value(found.key, found.value)}`, since {found.reason}."))
        entry[found.key] = found.value
        del dataset
        planned = checked_run(settings)
    if "encoder" not in settings:
        settings["encoder"] = chosen_encoder([] if checked.vectors else [row.text for row in dataset.rows])
    dataset.written.clear()
    index = RowIndex.of(dataset)
    intake = Intake(State(index.place_of, read_journal(planned.journal(name))))  # a trial: the run itself keeps it
    sheets = open_passed(checked.corrections, config.out, checked.encoding)
    take_corrections(intake, {path: file for path, file in sheets.items() if not is_journal_file(file)}, dataset, index)
    corrections = corrected(dataset, intake.state, index)[0]
    rows, facts = prepare(checked.files[0].name, dataset, corrections, checked, folds=config.folds, seed=config.seed)
    if checked.predictions:
        read_own_predictions(checked.predictions, checked.prediction_names, rows, facts)
    if checked.has_own_split and not checked.has_test_files:
        entry["splits"] = len(facts.fold_names)
    for part in dataset_parts(dataset_facts(dataset), with_classes=False):
        print("".join(f"{printable(line)}\n" for line in part.lines), end="", flush=True)
    del dataset, rows, index, intake  # this process waits for the whole run
    start(checked_run(settings), settings, cores)
