"""The order in which the team read the records, from all of its sheets and logs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from heapq import merge

from corpuscope.screening.ledger.marks import CONSENSUS
from corpuscope.screening.sheets.saved_sheet import SavedSheet, SheetRow

Order = list[str | None]  # None stands for a row that was deleted


def in_time(sheets: Sequence[SavedSheet]) -> Iterator[SavedSheet | SheetRow]:
    """Round by round: first its sheets, whole, and then the lines of the logs. Each log keeps its own order."""
    saved = sorted((sheet for sheet in sheets if not sheet.is_log), key=lambda s: (s.round or 1, not s.has_ranks))
    logs = sorted((sheet for sheet in sheets if sheet.is_log), key=lambda sheet: sheet.name)

    def when(item: SavedSheet | SheetRow) -> tuple[int, bool, str]:
        if isinstance(item, SavedSheet):
            return item.round or 1, False, ""
        return max((entry.mark.round for entry in item.entries), default=1), True, item.cells["time"]

    streams: list[Sequence[SavedSheet | SheetRow]] = [saved, *(log.rows for log in logs)]
    return merge(*streams, key=when)


def reading_order(
    sheets: Sequence[SavedSheet], record_of: Mapping[str, str], decided: Collection[str], most: int
) -> Order:
    """Down to the last decision. A row that has been merged away leaves no gap, since nobody skipped it."""
    copies: Order = []
    placed: set[str] = set()
    for item in in_time(sheets):
        if isinstance(item, SavedSheet):
            _extend(copies, placed, item.rows, most)
        elif item.copy and item.copy not in placed and any(e.mark.screener != CONSENSUS for e in item.entries):
            placed.add(item.copy)
            if len(placed) <= len(copies):  # the page shows the best unread record in a deleted row's place
                copies[copies.index(None)] = item.copy
            else:
                copies.append(item.copy)
    first = {record_of[copy]: copy for copy in reversed(copies) if copy and copy in record_of}
    order = [copy and record_of[copy] for copy in copies if copy is None or first.get(record_of.get(copy, "")) == copy]
    while order and order[-1] not in decided:
        order.pop()
    return order


def _extend(order: Order, placed: set[str], rows: Sequence[SheetRow], most: int) -> None:
    """Add one sheet's new records. Each takes the place of its rank if that is free, or else the next one."""
    new = [(row.copy, min(row.rank, most), row) for row in rows if row.copy and "rank" in row.cells]
    last = max((rank for copy, rank, row in new if row.is_decided and copy not in placed), default=-1)
    for copy, rank, _ in new:
        if copy not in placed and rank <= last:
            placed.add(copy)
            order += [None] * (rank - len(order))
            if rank and order[rank - 1] is None:
                order[rank - 1] = copy
            else:
                order.append(copy)
