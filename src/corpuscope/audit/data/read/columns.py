"""Find the text, label, document and id columns by their usual names."""

import re
from collections import Counter
from collections.abc import Sequence

from corpuscope.audit.data.labels.missing import NEVER_A_CLASS, PERHAPS_A_CLASS
from corpuscope.audit.data.read.model import Choices
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.tables.table import Table, cell_text, column_key

# For each role: names that settle it, then names that count only when none of those is there.
USUAL_NAMES = {
    "text": (
        {"text", "sentence", "sentencetext", "texts", "sentences", "utterance", "texte", "texto", "satz"},
        {"content", "body", "data", "review", "tweet", "message", "comment", "question", "query", "abstract"}
        | {"paragraph", "passage", "clause", "provision", "sent", "phrase"},
    ),
    "label": (
        {"label", "labels", "class", "category", "classe", "klasse", "kategorie", "etiqueta"},
        {"target", "tag", "role", "rhetoricalrole", "rhetrole", "intent", "sentiment", "topic", "annotation"}
        | {"code", "labeltext", "labelname", "classname", "gold", "goldlabel", "y", "choice", "cats"},
    ),
    "document": (
        {"document", "documentid", "doc", "docid", "documentname", "docname", "dokument", "documento"},
        {"case", "caseid", "casename", "file", "filename", "fileid", "paperid", "articleid", "decision"}
        | {
            "decisionid",
            "judgment",
            "judgmentid",
            "opinionid",
            "contractid",
            "conversationid",
            "group",
            "groupid",
        },
    ),
    "id": ({"id"}, {"sentenceid", "sentid", "rowid", "textid", "uid", "uuid", "idx", "taskid", "itemid"}),
    "annotator": (
        {"annotator", "annotatorid"},
        {"coder", "coderid", "rater", "raterid", "worker", "workerid", "labeller", "labeler", "completedby"},
    ),
}
# The text, label and document columns of tools for qualitative coding. Other data uses such names for other things.
CODING_EXPORTS = (
    ("segment", "code", "documentname"),  # MAXQDA, in several languages
    ("segment", "code", "document"),
    ("codedsegments", "code", "documentname"),
    ("segment", "code", "dokumentname"),
    ("segment", "code", "nomdudocument"),
    ("segmento", "código", "nombredeldocumento"),
    ("segmento", "código", "nomedodocumento"),
    ("quotation", "codes", "document"),  # ATLAS.ti
    ("quotationcontent", "codes", "document"),
    ("textcontent", "codes", "document"),
    ("zitatinhalt", "codes", "dokument"),
    ("zitatinhalt", "kodes", "dokument"),
    ("content", "tag", "document"),  # Taguette
    ("coded", "codename", "file"),  # QualCoder
    ("excerptcopy", "codesappliedcombined", "mediatitle"),  # Dedoose
)
PASSAGE_STARTS = {"beginning", "begin", "anfang", "début", "principio", "início"}
LAST_RESORT = {"text": {"quotation", "quote", "excerpt", "segment"}, "label": {"codes", "tags", "theme", "themes"}}
# What annotation tools add to their exports; none of it is the label.
BOOKKEEPING = {"annotationid", "leadtime", "createdat", "updatedat", "comments", "agreement", "state"}
NO_COLUMN = "none"
MARKED, UNMARKED = {"1", "1.0", "true", "yes", "x"}, {"0", "0.0", "false", "no"}
_NUMBER = re.compile(r"[-+]?\d[\d.,]*([eE][-+]?\d+)?")


def names_for(role: str, choices: Choices) -> set[str]:
    """The keys of the columns that could take a role."""
    if (given := getattr(choices, role)) and given != NO_COLUMN:
        return {column_key(name) for name in (given, *given.split(","))}
    return USUAL_NAMES[role][0] | USUAL_NAMES[role][1]


def header_names(choices: Choices) -> set[str]:
    given = [choices.text, choices.document, choices.id, choices.label, *(choices.label or "").split(",")]
    usual = {name for tiers in USUAL_NAMES.values() for tier in tiers for name in tier}
    usual |= {name for names in CODING_EXPORTS for name in names}
    return usual | {column_key(name) for name in given if name}


def _coding_names(columns: Sequence[str]) -> dict[str, str]:
    keys = set(map(column_key, columns))
    names = next((names for names in CODING_EXPORTS if keys.issuperset(names)), ())
    return {} if keys & USUAL_NAMES["text"][0] else dict(zip(("text", "label", "document"), names, strict=False))


def is_coding_export(columns: Sequence[str]) -> bool:
    return bool(_coding_names(columns))


def choose(table: Table, choices: Choices, *, labelled: bool) -> tuple[dict[str, str | None], list[str]]:
    """The column for each role but the label, and the label columns (one for each annotator)."""
    given = {"text": choices.text, "document": choices.document, "id": choices.id}
    chosen: dict[str, str | None] = {
        role: None if name == NO_COLUMN and role != "text" else table.find(name)
        for role, name in given.items()
        if name is not None
    }
    labels = _given_labels(table, choices.label) if labelled and choices.label else []
    for role, name in {"split": choices.split, "source": choices.source}.items():
        if labelled and name:
            chosen[role] = table.find(name)
    for role in ("text", "document", "id", "annotator"):
        if role not in chosen:
            chosen[role] = _by_usual_name(table, role, taken={*(chosen.get(other) for other in given), *labels})
    if is_coding_export(table.columns) and (starts := table.named(PASSAGE_STARTS)):
        chosen["position"] = starts[0]
    if chosen["text"] is None:
        raise _unclear(table, "text", table.columns)
    if _holds_numbers(table, chosen["text"]):
        problem = f"{table.name}: the text column {quoted(chosen['text'])} holds only numbers."
        if not choices.text:
            raise InputError(f"{problem} Name the text with --text; candidates: {listing(table.columns, 30)}.")
        table.notes.append(f"{problem} Check --text.")
    if labelled and not labels:
        labels = [_by_usual_name(table, "label", taken=set(chosen.values())) or _only_other(table, chosen)]
    if chosen["text"] in labels:
        raise InputError(f"{table.name}: the text and the label are the same column. Choose another with --label.")
    return chosen, labels


def _given_labels(table: Table, name: str) -> list[str]:
    return [table.find(part) for part in ([name] if name in table.columns else name.split(","))]


def _by_usual_name(table: Table, role: str, taken: set[str | None]) -> str | None:
    tiers = [table.named(names) for names in USUAL_NAMES[role]]
    if name := _coding_names(table.columns).get(role):
        tiers = [table.named({role}), table.named({name}), *tiers]
    if role in ("text", "label"):  # a field of an inner object, such as `data.text`
        tiers.append([c for c in table.columns if "." in c and column_key(c.split(".")[-1]) in USUAL_NAMES[role][0]])
        tiers.append(table.named(LAST_RESORT[role]))
    if role == "text":  # `sentence` may hold each sentence's number, `data` an object, and `comment` a few memos
        tiers[1:] = [[column for column in tier if not _holds_memos(table, column)] for tier in tiers[1:]]
        words = [[c for c in tier if not _holds_numbers(table, c) and not _holds_objects(table, c)] for tier in tiers]
        tiers = words + tiers
    for tier in tiers:
        candidates = [column for column in tier if column not in taken]
        if len(candidates) > 1 and role != "annotator":
            raise _unclear(table, role, candidates)
        if candidates:
            return candidates[0]
    return None


def _holds_numbers(table: Table, column: str) -> bool:
    cells = filter(None, (cell_text(row.cells.get(column)) for row in table.rows))
    return len(table.rows) > 1 and bool(_NUMBER.fullmatch(next(cells, ""))) and all(map(_NUMBER.fullmatch, cells))


def _holds_memos(table: Table, column: str) -> bool:
    """Whether it is mostly empty, where another column holds a sentence in most rows."""
    sample = table.rows[:: len(table.rows) // 500 + 1]

    def mostly_has(words: int, name: str) -> bool:
        return 2 * sum(len(cell_text(row.cells.get(name)).split()) >= words for row in sample) > len(sample)

    return not mostly_has(1, column) and any(mostly_has(4, other) for other in table.columns)


def is_zero_one(cell: str) -> bool:
    return not cell or cell.casefold() in MARKED or cell.casefold() in UNMARKED


def holds_zero_one(table: Table, column: str, *, slips: bool = False) -> bool:
    """Marks such as NA are passed over, and with `slips` anything else in a few cells."""
    cells = Counter(cell_text(row.cells.get(column)) for row in table.rows)
    odd = [cell for cell in cells if not is_zero_one(cell) and cell not in NEVER_A_CLASS]
    wrong = sum(cells[cell] for cell in odd if cell.casefold() not in PERHAPS_A_CLASS - {"-1"})
    return not wrong or (
        slips and wrong <= max(1, (cells.total() - cells[""]) / 10) < cells.total() - cells[""] - wrong
    )


def _holds_objects(table: Table, column: str) -> bool:
    return isinstance(table.rows[0].cells.get(column), dict)


def refuse_if_headerless(table: Table, choices: Choices) -> None:
    """A first row is data if none of its cells names a column, and one is a sentence or comes again below."""
    known = table.named(header_names(choices))
    if len(known) > 1 or table.format.startswith(("JSON", "Parquet")):
        return
    recurring = {c for c in table.columns if any(row.cells.get(c) == c for row in table.rows)}
    if set(known) <= recurring and (recurring or any(len(column.split()) > 5 for column in table.columns)):
        text = max(table.columns, key=lambda c: sum(len(cell_text(row.cells.get(c))) for row in table.rows[:200]))
        other = "label" if len(table.columns) == 2 else "…"
        header = ", ".join("text" if column == text else other for column in table.columns[:12])
        raise InputError(
            f"{table.name}: the header is missing, as the first row ({listing(table.columns, 3)}) looks like data. "
            f"Add a first row that names the columns ({header}), with `label` above the labels."
        )


def _only_other(table: Table, chosen: dict[str, str | None]) -> str:
    """Label Studio names the label column after its control, so it is found by exclusion."""
    others = [c for c in table.columns if c not in chosen.values() and column_key(c) not in BOOKKEEPING]
    others = [c for c in others if not any(c.startswith(f"{outer}.") for outer in table.columns)]
    if len(others) != 1:
        raise _unclear(table, "label", others or table.columns)
    return others[0]


def _unclear(table: Table, role: str, candidates: list[str]) -> InputError:
    several = " If each label has a column of 0 and 1, add --multi-label."
    if role == "text" and table.named({"start", "begin", "startoffset"}):
        return InputError(f"{table.name}: it has offsets and no text. Name the documents' folder with --spans-of.")
    hint = several if role == "label" and sum(holds_zero_one(table, column) for column in candidates) > 1 else ""
    return InputError(
        f"{table.name}: cannot tell which column is the {role}. Name it with --{role} "
        f"(`{role}:` in a config); candidates: {listing(candidates, 30)}.{hint}"
    )
