"""A data set with its files of corrections, without the workflow."""

from pathlib import Path

from corpuscope.audit.data.labels.correction_sheets import take_corrections
from corpuscope.audit.data.labels.row_keys import RowIndex
from corpuscope.audit.data.read.declared import corrected, read_uncorrected
from corpuscope.journal.fold import State
from corpuscope.journal.intake import Intake
from corpuscope.journal.snapshot import open_passed


def read_declared(entry, *published, events=None, **options):
    """The data set, its corrections, and why others are unplaced. `events` is the journal, and grows."""
    dataset, events = read_uncorrected(entry, *published, **options), [] if events is None else events
    index = RowIndex.of(dataset)
    intake = Intake(State(index.place_of, events))
    take_corrections(intake, open_passed(entry.corrections, Path(), entry.encoding), dataset, index)
    events += intake.events
    corrections, found = corrected(dataset, intake.state, index)
    return dataset, corrections, list(found.unplaced.values())
