"""The text of HTML and Word files, with an empty line after each paragraph, heading, list item and table cell."""

import io
import re
import zipfile

import mammoth
from selectolax.lexbor import LexborHTMLParser

from corpuscope.core.errors import InputError
from corpuscope.core.files.source import SourceFile

MAX_UNPACKED_BYTES = 500_000_000
_UNSEEN = (
    "head, script, style, template, noscript, svg, nav, button, select, del, rt, [hidden], "
    "[style*='display:none'], [style*='display: none'], "
    "a[href^='#footnote-ref-'], a[href^='#endnote-ref-']"  # mammoth's links from a note back to the text
)
_BLOCKS = (
    "p, div, h1, h2, h3, h4, h5, h6, li, dt, dd, td, th, tr, caption, blockquote, pre, hr, section, article, aside, "
    "header, footer, figcaption, address, center, ul, ol, table"
)
_BREAK, _LINE = "\ue000", "\ue001"  # private characters, which outlast the joining of white space


def html_text(source: SourceFile) -> str:
    return _text_of(source.text)


def word_text(source: SourceFile) -> str:
    """As it reads with all tracked changes accepted. Footnotes come last, and headers and comments are left out."""
    if source.content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{source.name}: it is encrypted, or in Word's old format. Save it as .docx with no password.")
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= MAX_UNPACKED_BYTES:
            content = io.BytesIO(source.content)
            return _text_of(mammoth.convert_to_html(content, convert_image=lambda image: []).value)
    except Exception:  # the library's errors share no narrower base
        raise InputError(f"{source.name}: damaged, or no Word document. Save it again as .docx.") from None
    raise InputError(f"{source.name}: it unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes. Split it.")


def _text_of(html: str) -> str:
    tree = LexborHTMLParser(html)
    for node in reversed(tree.css(_UNSEEN)):
        node.decompose()
    for node in tree.css("pre"):
        node.insert_after(_BREAK + node.text().replace("\n", _LINE) + _BREAK)
        node.decompose()
    for node in tree.css("br"):
        node.replace_with(_LINE)
    for node in tree.css(_BLOCKS):
        node.insert_before(_BREAK)
        node.insert_after(_BREAK)
    flowing = re.sub(r"[ \t\r\n\f]+", " ", tree.body.text() if tree.body else "").replace("\N{SOFT HYPHEN}", "")
    blocks = ("\n".join(line.strip() for line in block.split(_LINE)).strip() for block in flowing.split(_BREAK))
    return "\n\n".join(filter(None, blocks)) + "\n"
