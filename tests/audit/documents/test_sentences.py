"""Text, Word, PDF and HTML files, cut into sentences whose offsets hold."""

import io
import json
import textwrap
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from support import SHARED, needs_data

from corpuscope.audit.documents import files
from corpuscope.audit.documents.sentences import sentences
from corpuscope.cli import main

SENTENCES = [
    "THE ISSUES",
    "The claim rests on 38 U.S.C. § 1110, as Mr. Smith argued at the hearing that was held in the spring of that year.",
    "See Palko v. Connecticut, 302 U.S. 319, 325 (1937).[4]",
    "The evidence 😀 does not show that the injury began in service, or within the year that followed it.",
    "1. The appeal is denied.",
]
PARAGRAPHS = [SENTENCES[0], " ".join(SENTENCES[1:4]), SENTENCES[4]]


def cut(text, language="auto"):
    return [" ".join(sentence.text.split()) for sentence in sentences(text, language)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize("width", [60, 1000])
def test_wrapping_and_line_ends_change_no_sentence(end, width):
    assert cut(end.join(line for part in PARAGRAPHS for line in textwrap.wrap(part, width))) == SENTENCES


@given(
    st.lists(st.sampled_from([*"aB1.?[] \n\r\t\f😀é。", "See id. ", "Fine. ", ".[1] A"])), st.sampled_from(["en", "it"])
)
def test_every_letter_is_in_exactly_one_sentence(pieces, language):
    text = "".join(pieces)
    found = sentences(text, language)
    assert all(text[start:end] == own == own.strip() for start, end, own in found)
    assert [c for sentence in found for c in sentence.text if c.isalnum()] == [c for c in text if c.isalnum()]


def test_italian_citations_stay_whole():
    parts = [
        "Il ricorso non è fondato, come dice Cass. civ. n. 12/2020 per la stessa questione.",
        "La corte lo rigetta.",
    ]
    assert cut(" ".join(parts)) == cut(" ".join(parts), "it") == parts


def word_file(body, footnote=""):
    content, space = io.BytesIO(), 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("word/document.xml", f"<w:document {space}><w:body>{body}</w:body></w:document>")
        note = f'<w:footnote w:id="1"><w:p>{run(footnote)}</w:p></w:footnote>'
        archive.writestr("word/footnotes.xml", f"<w:footnotes {space}>{note}</w:footnotes>")
    return content.getvalue()


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def text_of(file):
    return files.read_document(file.name, file).text


def test_word_reads_as_with_its_changes_accepted(write):
    changed = f"{run('It is ')}<w:del><w:r><w:delText>denied</w:delText></w:r></w:del><w:ins>{run('granted.')}</w:ins>"
    moved = (
        f"<w:moveFrom>{run(' Gone.')}</w:moveFrom><w:r><w:footnoteReference "
        f"w:id='1'/></w:r><w:moveTo>{run(' Here.')}</w:moveTo>"
    )
    table = "".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in ("Claim", "Result"))
    file = write("a.docx", word_file(f"<w:p>{changed}{moved}</w:p><w:tbl><w:tr>{table}</w:tr></w:tbl>", "A note."))
    assert cut(text_of(file)) == ["It is granted.[1]", "Here.", "Claim", "Result", "A note."]


def test_html_keeps_paragraphs_apart_and_drops_scripts(write):
    page = (
        "<title>T</title><h1>Ruling</h1><script>x()</script><p>It is\n<i>so</i> &amp; done.</p><ul><li>One<li>Two</ul>"
    )
    assert cut(text_of(write("a.html", page))) == ["Ruling", "It is so & done.", "One", "Two"]


def pdf_file(*pages):
    """A page is its lines, each with a size."""
    content = io.BytesIO()
    with rc_context({"pdf.use14corefonts": True, "font.family": "monospace"}), PdfPages(content) as pdf:
        for number, lines in enumerate(pages, start=1):
            figure = Figure(figsize=(8, 6))
            if lines:
                figure.text(0.1, 0.95, "Smith v. Jones, No. 12", size=10)
                for place, (line, size) in enumerate(lines):
                    figure.text(0.1, 0.8 - 0.03 * place, line, size=size)
                figure.text(0.5, 0.05, f"- {number} -", size=10)
            else:
                figure.figimage([[0, 1], [1, 0]])
            pdf.savefig(figure)
    return content.getvalue()


def test_a_pdf_loses_its_furniture_and_a_sentence_crosses_the_page(write):
    first = [
        ("The court heard the appeal, and weighed the evi-", 10),
        ("dence that the veteran had brought before the", 10),
    ]
    second = [("board in the spring. It found for him.", 10)]
    assert cut(text_of(write("a.pdf", pdf_file([*first, ("1 A footnote.", 7)], second)))) == [
        "The court heard the appeal, and weighed the evidence that the veteran had brought before "
        "the board in the spring.",
        "It found for him.",
        "1 A footnote.",
    ]


def test_bad_files_are_listed_and_the_others_go_on(write, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(files, "MAX_CHARACTERS", 1000)
    plain = "\r\n\r\n".join(PARAGRAPHS)
    bad = {
        "scan.pdf": pdf_file([]),
        "cut.pdf": b"%PDF-1.4",
        "locked.docx": b"\xd0\xcf\x11\xe0",
        "long.txt": "A b. " * 300,
    }
    for name, content in (bad | {"a.txt": plain, "b/c.html": "<p>One.</p><p>=Two.</p>"}).items():
        write(f"in/{name}", content)
    command = ["sentences", str(tmp_path / "in"), "--out", str(tmp_path / "in/s.csv")]
    assert main(command) == 1
    assert "4 of 6 files were left out" in capsys.readouterr().err
    reasons = pd.read_csv(tmp_path / "in/s_left_out.csv").set_index("file").reason
    assert [
        word in reasons[name] for name, word in zip(bad, ("scan", "damaged", "encrypted", "limit"), strict=True)
    ] == [True] * 4
    rows = pd.read_csv(tmp_path / "in/s.csv")
    assert [plain[row.start : row.end] for row in rows[rows.document == "a.txt"].itertuples()] == SENTENCES
    assert (tmp_path / "in/s_texts/b/c.html.txt").read_text()[rows.start.iloc[-1] : rows.end.iloc[-1]] == "=Two."
    for name in bad:
        (tmp_path / "in" / name).unlink()
    assert (main(command), (tmp_path / "in/s_left_out.csv").exists()) == (0, False)
    assert main([*command, "--language", "english"]) == 1


@needs_data
@pytest.mark.parametrize(("name", "least"), [("bva", 0.95), ("scotus", 0.9)])
def test_boundaries_that_people_marked(name, least):
    hits = total = 0
    for decision in json.loads((SHARED / f"documents/sentence_boundaries/{name}.json").read_text()).values():
        marked = {len(decision["text"][: span["end"]].rstrip()) for span in decision["annotations"]}
        found = {sentence.end for sentence in sentences(decision["text"])}
        hits, total = hits + len(marked & found), total + len(marked) + len(found)
    assert 2 * hits / total >= least
