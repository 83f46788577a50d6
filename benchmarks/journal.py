"""CPU seconds to read and fold a journal, and how that grows."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from corpuscope.journal.event import PAGE, SET, Event, key_of
from corpuscope.journal.fold import State
from corpuscope.journal.reading import read_journal
from corpuscope.journal.writing import write_events


def seconds(size: int) -> float:
    """Two people decide each record, and one in ten decisions is a change."""
    about = {"action": SET, "origin": PAGE, "stage": "screening", "field": "decision", "value": "exclude"}
    events = []
    for n in range(size):
        record = (n - 2 * (n % 10 == 9)) // 2
        seen = {"id": str(record), "title": f"A trial, number {record}", "key": key_of({"doi": f"10.1/{record}"})}
        events.append(Event(time=f"{n:012}", event=f"e{n}", person="ab"[n % 2], **about, **seen))
    with TemporaryDirectory() as folder:
        write_events(Path(folder), "page", events)
        del events
        start = time.process_time()
        standing = sum(1 for _ in State(lambda event: event.id, read_journal(Path(folder))).histories())
        assert standing == 0.9 * size
        return time.process_time() - start


if __name__ == "__main__":
    small, large = seconds(100_000), seconds(1_000_000)
    print(f"100,000 events: {small:.2f} s. Ten times as many: {large:.1f} s, {large / small:.1f} times as long.")
