"""Which encoding a file has, and what to tell the user when that is a guess."""

import codecs
import re
from itertools import islice

import chardet

from corpuscope.core.errors import InputError, quoted

# Unicode, and what Windows and Excel write. Rarer encodings would only take short files from these.
_CANDIDATES = (
    "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1250 cp1251 cp1252 cp1253 cp1254 "
    "cp1255 cp1256 cp1257 cp1258 cp874 mac-roman iso8859-2 koi8-r gb18030 big5 cp932 euc-jp cp949"
)


def detect(content: bytes) -> str:
    """Empty if the bytes are no text. All of them are looked at, since an export's first accent may come late."""
    guess = chardet.detect(
        content, max_bytes=len(content) or 1, include_encodings=_CANDIDATES.split(), compat_names=False
    )
    return guess["encoding"] or ""


def is_unicode(encoding: str) -> bool:
    return encoding.startswith("utf")


def checked_name(encoding: str) -> str:
    try:
        b"a".decode(encoding, "replace")
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise InputError(f"{quoted(encoding)} is not an encoding. Give --encoding a name such as cp1250.") from None


def encoding_note(name: str, encoding: str, text: str, *, given: bool) -> str:
    words = (found[0] for found in islice(re.finditer(r"[A-Za-z]{0,12}[^\0-\x7f\s]\w{0,12}", text), 50))
    shown = quoted(max(words, key=lambda word: (word.isalpha(), len(word) > 3), default=""))
    remedy = "" if given else " If that is wrong, name the right encoding with --encoding."
    lost = text.count("\ufffd")
    return f"{name} is not Unicode and was read as {encoding}, which gives {shown}.{remedy}" + (
        f" Bytes that {encoding} lacks are shown as \ufffd ({lost:,} in all)." if lost else ""
    )
