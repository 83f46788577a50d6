"""`corpuscope journal`: who decided how much, from which files; or take one file back."""

import os
from argparse import Namespace
from collections import Counter
from pathlib import Path

from corpuscope.core.errors import InputError, listing, printable, quoted
from corpuscope.journal.account import file_name
from corpuscope.journal.event import FORGET, PAGE, SET, SETTLE, UNNAMED, Event
from corpuscope.journal.fold import State
from corpuscope.journal.folder import files_in
from corpuscope.journal.intake import Intake
from corpuscope.journal.reading import read_journal
from corpuscope.journal.snapshot import source_of
from corpuscope.journal.writing import write_events
from corpuscope.report.for_page import journal_of


def journal(arguments: Namespace) -> None:
    results = Path(os.path.abspath(arguments.results))  # noqa: PTH100 (a link must keep its name)
    folder = journal_of(results.parent, results.name)
    if not files_in(folder):
        raise InputError(
            f"{arguments.results}: no journal here. Name a data set's or collection's folder, as results/NAME."
        )
    state = State(lambda event: None, read_journal(folder))
    if arguments.forget:
        intake, source = Intake(state), _source_meant(state, arguments.forget, results.parent.resolve())
        intake.add([Event(action=FORGET, source=source)])
        write_events(folder, "forget", intake.events)
        print(printable(f"What {file_name(source)} gave no longer counts. Run again to update the results."))
    standing = Counter(
        (state.person(event) or UNNAMED, event.stage, "the page" if event.origin == PAGE else event.source)
        for _, (*_, event) in state.histories()
        if event.value and not event.field.startswith("own:")
    )
    lines = [
        f"{number:>7,}  {person}, {stage}, from {source}"
        for (person, stage, source), number in sorted(standing.items())
    ]
    lines += [f"Forgotten: {event.source}" for event in state.of(FORGET)]
    print("\n".join(map(printable, lines or ["No decision stands."])))


def _source_meant(state: State, file: Path, out: Path) -> str:
    sources = sorted({event.source for event in state.events.values() if event.action in (SET, SETTLE)})
    exact = [source for source in sources if source in (source_of(file.resolve(), out), str(file))]
    if len(found := exact or [source for source in sources if file_name(source) == file.name]) != 1:
        raise InputError(
            f"{quoted(file)} is not one file of this journal. Choose from {listing(found or sources, 30)}."
        )
    return found[0]
