"""A worksheet with columns for people to fill in from a drop-down."""

import io
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from math import ceil

import pandas as pd
import xlsxwriter
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_col_to_name
from xlsxwriter.worksheet import Worksheet

from corpuscope.core.files.spreadsheet_text import MAX_CELL_CHARACTERS

MAX_SHEET_ROWS = 1_048_575
WRAP_FROM_WIDTH = 16
# No row can be higher than 409 points. For a longer text the column widens, and then the letters shrink.
MAX_ROW_HEIGHT, MAX_WIDTH, FONT_SIZES = 409, 150, (11, 10, 9, 8, 7, 6)


def entry_workbook(
    frame: pd.DataFrame,
    *,
    sheet_name: str,
    choices: Mapping[str, Sequence[str]],
    instructions: Sequence[str],
    widths: Mapping[str, int],
    row_height: int,
    only_choices: bool = True,
    whole: Collection[str] = (),
    typed: Collection[str] = (),
) -> bytes:
    """`choices` are by column. Rows grow until the `whole` columns show all. Entries in `typed` ones stay text."""
    content, heights = io.BytesIO(), [float(row_height)] * max(min(len(frame), MAX_SHEET_ROWS), 1)
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same table gives the same bytes
        sheet, guide, options = (book.add_worksheet(name) for name in (sheet_name, "How to use", "Choices"))
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEEEEE"})
        for column, name in enumerate(frame.columns):
            width = widths.get(name, 13)
            values = frame[name].tolist()[:MAX_SHEET_ROWS]
            if name in whole:
                longest = max(map(len, values), default=0)
                width = next(
                    (w for w in range(width, MAX_WIDTH, 10) if _fit(longest, w)[0] == FONT_SIZES[0]), MAX_WIDTH
                )
            style = {"valign": "top", "text_wrap": width >= WRAP_FROM_WIDTH}
            style |= {"num_format": "0.000"} if frame[name].dtype.kind == "f" else {}
            style |= {"bg_color": "#FFF6CC", "border": 4, "num_format": "@"} if name in choices else {}
            style |= {"num_format": "@"} if name in typed else {}
            formats = {size: book.add_format(style | {"font_size": size}) for size in FONT_SIZES}
            styles = [formats[FONT_SIZES[0]]] * len(values)
            for row, value in enumerate(values if name in whole else ()):
                size, height = _fit(len(value), width, value.count("\n"))
                styles[row], heights[row] = formats[size], max(heights[row], height)
            # An empty cell need not be written where it can take its column's format. The yellow ends with the rows.
            sheet.set_column(column, column, width, None if name in choices else formats[FONT_SIZES[0]])
            sheet.write_string(0, column, name, heading)
            _write_column(sheet, column, values, styles, with_empty=name in choices)
        last = min(max(len(frame), 1), MAX_SHEET_ROWS)
        for row, height in enumerate(heights, start=1):
            sheet.set_row(row, height)
        for number, (name, listed) in enumerate(choices.items()):
            # A range, since a typed list ends at 255 characters and splits at commas.
            letter, entry = xl_col_to_name(number), list(frame.columns).index(name)
            drop_down = {"validate": "list", "source": f"=Choices!${letter}$1:${letter}${len(listed)}"}
            sheet.data_validation(1, entry, last, entry, drop_down | {"show_error": only_choices})
            for row, choice in enumerate(listed):
                options.write_string(row, number, choice)
        sheet.autofilter(0, 0, last, len(frame.columns) - 1)
        sheet.freeze_panes(1, 2 if choices else 1)
        options.hide()
        guide.set_column(0, 0, 110, book.add_format({"text_wrap": True}))
        for row, line in enumerate(instructions):
            guide.write_string(row, 0, line)
    return content.getvalue()


def _fit(characters: int, width: int, breaks: int = 0) -> tuple[int, float]:
    """The largest font size at which a text fits in a row, and the height that it needs. Wrapping wastes some room."""
    for size in FONT_SIZES:
        lines = ceil(characters / (0.95 * width * FONT_SIZES[0] / size)) + breaks + 1
        if (height := lines * size * 15 / FONT_SIZES[0]) <= MAX_ROW_HEIGHT:
            break
    return size, min(height, MAX_ROW_HEIGHT)


def _within_a_cell(text: str) -> str:
    if len(text) <= MAX_CELL_CHARACTERS:
        return text
    return f"{text[:MAX_CELL_CHARACTERS]} [cut here; the whole text has {len(text):,} characters]"


def _write_column(
    sheet: Worksheet, column: int, values: list[object], styles: list[Format], *, with_empty: bool
) -> None:
    """Each type is written as itself: the generic `write` would turn `=1+1` into a formula."""
    for row, (value, style) in enumerate(zip(values, styles, strict=True), start=1):
        if isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
            sheet.write_string(row, column, _within_a_cell(value) + " ", style)  # else copied in as raw XML
        elif isinstance(value, str) and value:
            sheet.write_string(row, column, _within_a_cell(value), style)
        elif isinstance(value, bool):
            sheet.write_boolean(row, column, value, style)
        elif isinstance(value, int | float) and value == value:
            sheet.write_number(row, column, value, style)
        elif with_empty:
            sheet.write_blank(row, column, None, style)
