"""Any table, written in any supported way, reads back the same."""

import csv
import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import corpuscope
from corpuscope import InputError
from corpuscope.core.files.spreadsheet_text import guard, unguard
from corpuscope.core.tables import delimited, json_rows, table
from corpuscope.core.write.csv_table import csv_text

HEADER = ["id", "document", "text", "label"]
texts = st.text("abé€ ,;|\t\n\"'=<&#", min_size=1, max_size=12).map(str.strip).filter(bool)
rows = st.lists(
    st.tuples(
        st.sampled_from(["007", "1e5", "x"]),
        st.sampled_from(["a/b", "NA", "2"]),
        texts | st.sampled_from(["None", "text", "null"]),
        st.sampled_from(["NA", "Nothing", "Größe", "1", "label"]),
    ),
    min_size=1,
    max_size=8,
)


def read_back(content):
    with TemporaryDirectory() as folder:
        Path(folder, "table").write_bytes(content)
        return list(
            corpuscope.read_dataset(Path(folder, "table"), encoding="cp1252", missing="none").itertuples(
                index=False, name=None
            )
        )


@given(
    rows,
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([[], [["My labels"], []], [["Exported", "today"]]]),
    st.sampled_from([str, str.upper, str.title]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_delimited_text_reads_back(rows, separator, encoding, line_end, titles, case, quoting):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting)
    writer.writerows([*titles, map(case, HEADER), rows[0], [""] * 4, *rows[1:], []])
    assert read_back(text.getvalue().replace("\n", line_end).encode(encoding)) == rows


@given(rows, st.sampled_from(["json", "jsonl", "wrapped", "parquet", "xlsx"]))
def test_structured_formats_read_back(rows, format):
    records, content = [dict(zip(HEADER, row, strict=True)) for row in rows], io.BytesIO()
    if format == "parquet":
        pq.write_table(pa.Table.from_pylist(records), content)
    elif format == "xlsx":
        book = openpyxl.Workbook()
        for row in [["A title"], HEADER, *rows]:
            book.active.append(row)
        for cell in (cell for row in book.active for cell in row if cell.value):
            cell.data_type = "s"
        book.save(content)
    else:
        whole = json.dumps({"rows": records} if format == "wrapped" else records, indent=1)
        content.write(("\n".join(map(json.dumps, records)) if format == "jsonl" else whole).encode())
    assert read_back(content.getvalue()) == rows


@given(st.text("'=+-@1a\t ;\n", max_size=5))
def test_the_formula_guard_is_reversible(text):
    assert unguard(guard(text)) == text
    assert not guard(text).startswith(("=", "@a", "+a", "-a"))


@given(st.lists(st.text('a ,;"=\r\n'), min_size=1), st.integers(1, 2))
def test_python_s_reader_gets_back_each_text_of_a_written_table(cells, width):
    written = csv_text(pd.DataFrame(dict.fromkeys(["=a", "b,"][:width], cells)))
    read = [list(map(unguard, row)) for row in csv.reader(io.StringIO(written, newline=""))]
    assert read == [["=a", "b,"][:width], *([cell] * width for cell in cells)]


def test_numbers_and_gaps_are_written_as_pandas_writes_them(monkeypatch):
    monkeypatch.setattr("corpuscope.core.write.csv_table.BLOCK_ROWS", 2)
    columns = {"float": [1 / 3, None, -2e-12], "text": ["x", None, ""], "mixed": [0.5, None, True], "plain": [1, -2, 0]}
    frame = pd.DataFrame(columns | {"whole": pd.array([1, None, 3]), "truth": pd.array([True, None, False])})
    for header in (True, False):
        expected = frame.to_csv(index=False, header=header, float_format="%.10g", lineterminator="\n")
        assert csv_text(frame, header=header) == expected


def test_no_formula_starts_where_a_spreadsheet_splits_at_semicolons():
    assert guard("a;=2+2;").split(";") == ["a", "'=2+2", ""]


def test_a_word_is_not_taken_for_an_archives_signature():
    text = "a" * 244 + " mustard"  # puts "ustar" where a tar file has it
    assert read_back(f"text,label\n{text},A\n".encode())[0][2] == text


def test_unquoted_tsv_keeps_its_quote_marks():
    read = read_back(b'text\tlabel\n"opens\tA\ncloses"\tB\n')
    assert [row[2] for row in read] == ['"opens', 'closes"']
    assert read_back(b'text\tlabel\n"Stop" he said\tA\n')[0][2] == '"Stop" he said'


def test_a_merged_document_cell_belongs_to_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["document", "text", "label"], ["first", "a", 1], [None, "b", 1.0]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "merged.xlsx")
    assert read_back((tmp_path / "merged.xlsx").read_bytes()) == [("1", "first", "a", "1"), ("2", "first", "b", "1")]


def test_two_likely_sheets_are_not_guessed_between(tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Second")):
        sheet.append(["text", "label"])
        sheet.append([sheet.title, "A"])
    book.save(tmp_path / "two.xlsx")
    with pytest.raises(InputError, match="'Sheet', 'Second'"):
        corpuscope.read_dataset(tmp_path / "two.xlsx")
    assert corpuscope.read_dataset(tmp_path / "two.xlsx", sheet="Second").text.tolist() == ["Second"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"text,label\n", "no rows"),
        (b'text,label\na,A\n"open,B\nc,C\n', "line 3: a quote is not closed"),
        (b"text,label\na,A\nb, with comma,B\n", "line 3: 3 fields"),
        (b"text,label\na,A\nb,B\ncut sho", "line 4: the file ends in the middle"),
        ("text,label\né,A\né".encode("utf-8-sig")[:-1], "line 3: not valid utf-8"),
        (b'{"text": "a", "label": "A"}\n{"text": "b", "lab', "line 2: not valid JSON"),
        (b'{"text": "a\\ud83d", "label": "A"}', "half a Unicode character"),
        (b"PK\x03\x04 cut", "damaged"),
        (b"PAR1 cut", "damaged"),
        (bytes(range(256)) * 4, "not a text file"),
        (b"text,label\n" + b"x" * 1_000_001 + b",A\n", "line 2: a field is longer"),
        (b"text,label\n" + b"".join(b"a,c%d\n" % n for n in range(1001)), "1,001 classes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_with_its_name(content, message):
    with pytest.raises(InputError, match=f"^table.*{message}") as raised:
        read_back(content)
    assert "\n" not in str(raised.value)


def test_too_many_rows_are_refused(monkeypatch):
    for module in (table, delimited):
        monkeypatch.setattr(module, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="limit of 3 rows"):
        read_back(b"text,label\n" + b"a,A\n" * 4)


@pytest.mark.parametrize(
    "content",
    [
        lambda rows: b"text,label\n" + b'"two\nlines","A"\n' * rows,
        lambda rows: b'{"text": "a", "label": "A"}\n' * rows,
        lambda rows: json.dumps([{"text": "a", "label": "A"}] * rows).encode(),
    ],
)
def test_too_many_rows_are_refused_before_any_is_kept(monkeypatch, content):
    for module in (delimited, json_rows):
        monkeypatch.setattr(module, "MAX_ROWS", 3)
    assert len(read_back(content(3))) == 3
    monkeypatch.delattr(table.Table, "add")
    with pytest.raises(InputError, match="more than the limit"):
        read_back(content(4))


def test_a_fence_around_a_pasted_table_is_no_record(write):
    read = corpuscope.read_records(write("a.csv", "```csv\ntitle,abstract\nMice,They ran.\nRats,They slept.\n```\n"))
    assert read.title.tolist() == ["Mice", "Rats"]
