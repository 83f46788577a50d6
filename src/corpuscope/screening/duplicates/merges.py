"""What people have ruled about duplicates: merges that they force or undo, in a file or in last year's history."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpuscope.core.errors import quoted
from corpuscope.core.files.source import open_all
from corpuscope.core.files.spreadsheet_text import unguard
from corpuscope.core.spelling import label_key
from corpuscope.core.tables import read_table
from corpuscope.core.tables.table import cell_text
from corpuscope.screening.sheets.saved_sheet import SavedSheet, refuse_bad_cells

_YES, _NO = "yes,y,1,true,same,merge", "no,n,0,false,different,undo"
ANSWERS = dict.fromkeys(_YES.split(","), True) | dict.fromkeys(_NO.split(","), False)


@dataclass(frozen=True)
class Ruling:
    where: str
    ids: tuple[str, str]
    keys: tuple[str, str]  # empty in a file that someone wrote themselves
    same: bool
    titles: tuple[str, str] = ("", "")


def read_rulings(paths: Sequence[Path]) -> list[Ruling]:
    """From any table with `id`, `other_id` or `duplicate_of`, and `same`. Rows without an answer are passed over."""
    rulings, checked = [], []
    for source in open_all(list(paths)):
        table = read_table(source, ("id", "otherid", "duplicateof", "same"))
        other = "duplicate_of" if table.named({"duplicateof"}) else "other_id"
        named = {"id": table.find("id"), "other_id": table.find(other), "same": table.find("same")}
        named |= {name: name for name in ("key", "other_key", "title", "other_title") if name in table.columns}
        checked.append(SavedSheet(table.name, "", [], []))
        for place, written in table.rows:
            cells = defaultdict(str, {name: unguard(cell_text(written.get(c))) for name, c in named.items()})
            if (answer := label_key(cells["same"])) in ANSWERS:
                ids, keys = (cells["id"], cells["other_id"]), (cells["key"], cells["other_key"])
                titles = cells["title"], cells["other_title"]
                rulings.append(Ruling(f"{table.name}, {place}", ids, keys, ANSWERS[answer], titles))
            elif answer:
                checked[-1].problems.append((f"{quoted(cells['same'])} is no answer (use yes or no)", place))
    refuse_bad_cells(checked)
    return rulings
