"""Formats that people bring and corpuscope does not read, so that a message can name them."""

import re

from corpuscope.core.errors import InputError

_BY_BYTES = {
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "an RTF document",
    rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": "an archive other than zip or gzip",
    rb"(?s:.{257})ustar *\0": "a tar archive",
    rb"SQLite format 3": "a database, such as an EndNote or Zotero library,",
    rb"FEA1": "a Feather file of version 1",
    rb"\x80[\x02-\x05][\x95c}\]]": "a Python pickle",
    rb"\$FL[23]@|<stata_dta>|RDX[23]\n|X\n\0\0\0": "a data file of SPSS, Stata or R",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
}
_BY_MEMBER = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint file",
    "Index/Document.iwa": "a Numbers or Pages document",
    "project.json": "except as a history or as candidates, an ASReview project",
}
_BY_TEXT = {
    r"\A\s*<(\?xml|\w+[ >].*</\w+>\s*$|\w+>\s*<)": "XML",
    r"\A\s*1[.:] .*(\n.*){0,40}?\bPMID: \d+": "PubMed's abstract or summary text",
    r"^<\d+>\s*\n": "Ovid's text for printing",
    r"^(TITLE|RECORD \d+|Record #\d+ of \d+)\n": "a database's text for printing",
    r"^-DOCSTART-|^# sent_id = ": "CoNLL, which labels words,",
    r"^(?i:@relation) ": "ARFF",
    r"^(?i:create table|insert into) ": "an SQL dump",
}


def unsupported(name: str, kind: str) -> InputError:
    whole = " For whole documents, see `corpuscope sentences` and --spans-of." * (kind in ("a PDF", "a Word document"))
    return InputError(
        f"{name}: {kind} is not a format that corpuscope reads as a table. "
        f"Export the data as CSV or xlsx, or bibliographic records as RIS.{whole}"
    )


def refuse_known_bytes(name: str, content: bytes) -> None:
    for pattern, kind in _BY_BYTES.items():
        if re.match(pattern, content[:300]):
            raise unsupported(name, kind)


def refuse_known_archive(name: str, members: list[str]) -> None:
    for member in members:
        if member in _BY_MEMBER and (member != "project.json" or name.endswith(".asreview")):
            raise unsupported(name, _BY_MEMBER[member])


def refuse_web_page(name: str, head: str) -> None:
    if re.match(r"(?is)\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|table|head|meta)\b", head):
        raise unsupported(name, "a web page")


def text_kind(head: str) -> str | None:
    return next((kind for pattern, kind in _BY_TEXT.items() if re.search(pattern, head[:5000], re.M)), None)
