"""The sheet on which a person judges the suspects."""

import numpy as np
import pandas as pd

from corpuscope.audit.data.facts import CorpusFacts
from corpuscope.audit.data.labels.correction_sheets import stamp
from corpuscope.audit.data.read.model import NO_LABEL
from corpuscope.core.spelling import in_order
from corpuscope.core.storage.files import digest
from corpuscope.core.write.workbook import entry_workbook

MIN_ROWS, MAX_ROWS = 50, 2_000

INSTRUCTIONS = [
    "Each row is a sentence whose label the models doubt, most doubtful first, with the sentences around it.",
    "Pick the right label in the yellow column, also where it is the present one: the next report can then say "
    "whether reading on pays. Leave the other columns as they are.",
    "Save a copy, and pass it to the next run: corpuscope audit YOUR_DATA --corrections YOUR_COPY.xlsx",
    "Your data file is never changed. The journal keeps your entries, and the next workbook repeats them at its end.",
    "Judge the sentence, not the suggestion. Adopting a model's advice on test rows flatters its score.",
]
FOR_TEAMS = (
    "The column `kind` says why a row is here. A tie has no label, and joins the study once you give it one. "
    "A dispute has the label of the vote, which the models accept. A suspect has one that they doubt."
)
FOR_SETS = f"Type several labels with a semicolon between them, or {NO_LABEL} if no label applies."
WIDTHS = {"rank": 7, "corrected": 18, "label": 18, "suggested": 18, "text": 70, "votes": 30, "before": 45, "after": 45}
COLUMNS = ["rank", "corrected", "label", "suggested", "text", "before", "after", "score", "document", "id"]


def review_sheet(
    corpus: pd.DataFrame, ranked: pd.DataFrame, disputes: pd.DataFrame, about: CorpusFacts
) -> pd.DataFrame:
    """Ties, suspects and other disputes, and then the rows already judged, so that one file holds them all."""
    rows = corpus.iloc[ranked.row].reset_index(drop=True)
    shown = ("[" + about.names[corpus.label] + "] " + corpus.text).where(corpus.document != "", "")
    before, after = (
        shown.groupby(corpus.document).shift(step, fill_value="").to_numpy()[ranked.row] for step in (1, -1)
    )
    keys = ["id", "document", "text"]
    sheet = ranked.assign(
        corrected=ranked.label.where(rows.confirmed, ""),
        label=np.where(rows.admitted, "", about.names[rows.original]),  # corrections are checked against the source
        before=before,
        after=after,
    ).merge(disputes.drop_duplicates(keys)[[*keys, "votes"]], on=keys, how="left")
    leading = (ranked["rank"] <= MIN_ROWS) & (ranked.score > ranked.score.min())  # unjudged rows all score alike
    doubted, is_open = (ranked.label != ranked.suggested) | leading, ~rows.confirmed
    kinds = {
        "tie": disputes[(disputes.label == "") & (disputes.adjudicated == "")].head(MAX_ROWS).assign(corrected=""),
        "suspect": sheet[is_open & doubted].head(MAX_ROWS),
        "dispute": sheet[is_open & ~doubted & sheet.votes.notna()].head(MAX_ROWS),
        "judged": sheet[~is_open],
    }
    parts = [part.assign(kind=kind) for kind, part in kinds.items() if len(part)]
    sheet = pd.concat(parts or [sheet.head(0).assign(kind="")], ignore_index=True)
    return sheet[[*COLUMNS[:5], "votes", "kind", *COLUMNS[5:]] if len(disputes) else COLUMNS]


def review_workbook(
    corpus: pd.DataFrame, ranked: pd.DataFrame, disputes: pd.DataFrame, voted: set[str], about: CorpusFacts
) -> bytes:
    """`voted` holds the classes that got a vote, of which some may never have won."""
    classes = about.classes + in_order(voted - set(about.classes))
    sheet = review_sheet(corpus, ranked, disputes, about)
    copies = corpus.sort_values("order").groupby(["document", "text"]).id.agg(list)
    copies, id = copies[copies.map(len) > 1].to_dict(), digest(sheet[["text", "corrected"]].to_numpy().tolist())[:8]
    sheet["stamp"] = [
        stamp(
            id,
            row.corrected,
            f"{ids.index(row.id) + 1} of {len(ids)}"
            if row.id in (ids := copies.get((row.document, row.text), []))
            else "",
        )
        for row in sheet.itertuples()
    ]
    return entry_workbook(
        sheet,
        sheet_name="Review",
        choices={"corrected": list(dict.fromkeys([NO_LABEL, *classes, *about.sets])) if about.multi_label else classes},
        instructions=[about.notice, *INSTRUCTIONS, FOR_TEAMS * bool(len(disputes)), FOR_SETS * about.multi_label],
        widths=WIDTHS,
        row_height=75,
        only_choices=not about.multi_label,
    )
