"""Text beyond ASCII, on its way in from files and out to figures and the terminal."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

import corpuscope
from corpuscope import InputError
from corpuscope.cli import main
from corpuscope.core.figures import fonts, style

SENTENCES = {
    "cp1250": "Pociąg spóźnił się, więc podróżni czekali na następny.",
    "cp1251": "Поезд опоздал, и пассажиры ждали следующего.",
    "gb18030": "火车晚点了，乘客们在车站等待下一班。",
    "cp1252": "Le train était en retard à Orléans.",
}


def table(text, encoding):
    return f'text,label\n"{text}",a\n'.encode(encoding)


@pytest.mark.parametrize("encoding", SENTENCES)
def test_a_legacy_encoding_is_found_and_shown_by_a_word(write, encoding):
    read = corpuscope.read_dataset(write("a.csv", table(SENTENCES[encoding], encoding)))
    assert read.text[0] == SENTENCES[encoding]
    (note,) = read.attrs["notes"]
    word = note.split("'")[1]
    assert f"read as {encoding}" in note
    assert word in SENTENCES[encoding]
    assert not word.isascii()


@pytest.mark.parametrize(("word", "encoding"), [("São Paulo", "cp1252"), ("Peña", "utf-8")])
def test_one_late_accent_is_read(write, word, encoding):
    content = "text,label\n" + "The train was late again.,a\n" * 9000 + f"{word},b\n"
    assert corpuscope.read_dataset(write("a.csv", content.encode(encoding))).text.iloc[-1] == word


@pytest.mark.parametrize("text", ["Sąd", "Sąd oddalił pozew."])
def test_few_polish_letters_are_enough(write, text):
    assert corpuscope.read_dataset(write("a.csv", table(text, "cp1250"))).text[0] == text


def test_a_given_encoding_applies_to_files_that_are_not_unicode(write):
    files = [write("a.csv", table("Łoś", "cp852")), write("b.csv", table("Łoś", "utf-8"))]
    assert corpuscope.read_dataset(files, encoding="cp852", files_are="parts").text.tolist() == ["Łoś", "Łoś"]
    with pytest.raises(InputError, match="'polish' is not an encoding"):
        corpuscope.read_dataset(files, encoding="polish")


def test_a_byte_that_the_encoding_lacks_is_counted(write):
    read = corpuscope.read_records(
        write("a.ris", b"TY  - JOUR\nTI  - Otters of the Z\x81rich canals\nER  - \n"), encoding="cp1252"
    )
    assert read.title[0] == "Otters of the Z\ufffdrich canals"
    assert "(1 in all)" in read.attrs["notes"][0]


def test_a_control_code_in_a_name_does_not_reach_the_terminal(write, capsys):
    assert main(["inspect", str(write("a\x1b[2J\n.csv", ""))]) == 1
    assert capsys.readouterr().err == "error: a [2J .csv: the file is empty. Export it again.\n"


def font_with(character, path):
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "letter"])
    builder.setupCharacterMap({ord(character): "letter"})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in (".notdef", "letter")})
    builder.setupHorizontalMetrics(dict.fromkeys((".notdef", "letter"), (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "One Letter", "styleName": "Regular", "psName": "OneLetter"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)
    return str(path)


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(("label", "is_installed"), [("水", True), ("น", False)])
def test_a_figure_uses_a_font_that_has_the_letters_or_warns(tmp_path, monkeypatch, capsys, label, is_installed):
    installed = [font_with("水", tmp_path / "one.ttf")]
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: installed)
    fonts.fonts_for.cache_clear()
    figure, axes = style.new_axes()
    axes.set_xticks([0], [label])
    style.save(figure, tmp_path / "figure", "A heading", dpi=50)
    assert ("One Letter" in axes.get_xticklabels()[0].get_fontfamily()) == is_installed
    assert ("no installed font" in capsys.readouterr().err) != is_installed
