"""Stray quotes, stray cells, and texts too long for a cell."""

import io
import zipfile

import pandas as pd
import pytest
import xlsxwriter
from journals import read_declared
from python_calamine import CalamineWorkbook

from corpuscope import InputError, read_dataset
from corpuscope.audit.config import DatasetEntry
from corpuscope.core.write.workbook import entry_workbook

ORDERS = ["text,label", "label,text", "id,text", "document,text,label", "id,document,label,text", "text,id,label"]


def lines(header, texts, separator=","):
    rows = [
        {"id": str(n), "document": f"case {n // 10}", "text": text, "label": "AB"[n % 2]}
        for n, text in enumerate(texts)
    ]
    names = header.split(",")
    return "\n".join(map(separator.join, [names, *([row[name] for name in names] for row in rows)])) + "\n"


@pytest.mark.parametrize("header", ORDERS)
@pytest.mark.parametrize("separator", [",", ";", ", "])
@pytest.mark.parametrize("last", [11, 30])
def test_rows_between_two_stray_quotes_are_refused(write, header, separator, last):
    texts = ["The moth flew."] * 50
    texts[10], texts[last] = '"It began', 'and it ended."'
    with pytest.raises(InputError, match=f"line 12: a quote opens here and joins {last - 9} rows"):
        read_dataset(write("a.csv", lines(header, texts, separator)))


@pytest.mark.parametrize("header", [header for header in ORDERS if "label" in header])
def test_quoted_prose_with_line_breaks_is_ordinary(write, header):
    texts = ["The moth flew."] * 20
    texts[3:6] = [
        '"She wrote, in haste, so:\nmoths, bees, and flies."',
        '"See, A\nand, B, too"',
        '"a, b\n2\nc, d, e"',
    ]
    read = read_dataset(write("a.csv", lines(header, texts)))
    assert (read.text.tolist(), read.attrs["notes"]) == ([text.strip('"') for text in texts], [])


def test_a_row_broken_by_a_line_end_is_refused_and_rows_without_a_label_are_not(write):
    start = "document,text,label\nd,One.,A\nd,Two\n"
    with pytest.raises(InputError, match="line 3: this row goes on"):
        read_dataset(write("a.csv", start + "halves.,A\n"))
    assert read_dataset(write("b.csv", start + "d,Three\n")).label.tolist() == ["A", "", ""]


def test_rows_on_a_second_sheet_are_refused_and_a_codebook_is_not(write):
    def book(second):
        content = io.BytesIO()
        with xlsxwriter.Workbook(content) as workbook:
            for rows in ([("text", "label"), ("a", "A"), ("b", "B")], second):
                sheet = workbook.add_worksheet()
                for number, cells in enumerate(rows):
                    sheet.write_row(number, 0, cells)
        return write("a.xlsx", content.getvalue())

    with pytest.raises(InputError, match="'Sheet2' holds rows like"):
        read_dataset(book([("c", "A"), ("d", "B"), ("e", "A")]))
    assert len(read_dataset(book([("Apples", "A"), ("Beans", "B")]))) == 2


def test_a_form_feed_is_ascii(write):
    read = read_dataset(write("a.csv", "text,label\nOne page\fand the next.,A\n"))
    assert (read.text[0], read.attrs["notes"]) == ("One page\fand the next.", [])


def with_stray_cell(cell, *, declares_size=True):
    content, packed = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet("Labels")
        for row, cells in enumerate([("text", "label"), ("a", "A"), ("b", "B")]):
            sheet.write_row(row, 0, cells)
        sheet.write(cell, "x")
        sheet.write_blank("XFD900000", None, book.add_format({"bold": True}))
    with zipfile.ZipFile(content) as source, zipfile.ZipFile(packed, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"<dimension", b"<dimension" if declares_size else b"<x"))
    return packed.getvalue()


@pytest.mark.parametrize("declares_size", [True, False])
def test_a_far_cell_is_named_and_a_near_one_is_skipped(write, declares_size):
    with pytest.raises(InputError, match=r"sheet 'Labels'.* reaches to KN100000\."):
        read_dataset(write("a.xlsx", with_stray_cell("KN100000", declares_size=declares_size)))
    read = read_dataset(write("b.xlsx", with_stray_cell("Z900", declares_size=declares_size)))
    assert (read.text.tolist(), [entry["place"] for entry in read.attrs["skipped"]]) == (["a", "b"], ["row 900"])


def test_a_cut_text_says_so_and_can_be_corrected(write):
    text = "word " * 7999 + "last."
    frame = pd.DataFrame({"id": ["1"], "text": [text], "corrected": ["B"]})
    options = {"choices": {"corrected": ["A", "B"]}, "instructions": [], "widths": {}, "row_height": 15}
    sheet = write("review.xlsx", entry_workbook(frame, sheet_name="Review", **options))
    assert CalamineWorkbook.from_path(sheet).get_sheet_by_index(0).to_python()[1][1].endswith("40,000 characters]")
    data = write("a.csv", f"text,label\n{text},A\nshort,B\n")
    _, corrections, warnings = read_declared(DatasetEntry(files=data, corrections=sheet))
    assert ([(row.text, label) for row, label in corrections.items()], warnings) == ([(text, "B")], [])
