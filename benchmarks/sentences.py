"""Sentence boundaries against marked ones, and the same decisions read from Word and PDF. Needs LibreOffice."""

import json
import subprocess
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from common import SHARED

from corpuscope.audit.documents.files import read_document
from corpuscope.audit.documents.sentences import sentences


def boundary_f1(decisions):
    hits = total = 0
    for decision in decisions:
        text = decision["text"]
        marked = {len(text[: span["end"]].rstrip()) for span in decision["annotations"]}
        found = {sentence.end for sentence in sentences(text)}
        hits, total = hits + len(marked & found), total + len(marked) + len(found)
    return 2 * hits / total


def sentences_in(folder, ending):
    texts = ((file.stem, read_document(file.name, file).text) for file in folder.glob(f"*.{ending}"))
    return Counter((name, " ".join(sentence.text.split())) for name, text in texts for sentence in sentences(text))


for name in ("bva", "scotus"):
    decisions = json.loads((SHARED / f"documents/sentence_boundaries/{name}.json").read_text())
    print(f"{name}: F1 {boundary_f1(decisions.values()):.3f}", end="")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for key, decision in decisions.items():
            (folder / f"{key}.txt").write_bytes(decision["text"].encode("utf-8-sig"))
        plain = sentences_in(folder, "txt")
        for ending in ("docx", "pdf"):
            convert = ["soffice", "--headless", "--convert-to", ending, "--outdir", folder, *folder.glob("*.txt")]
            subprocess.run(convert, check=True, capture_output=True)
            print(
                f", the same from {ending}: {(plain & sentences_in(folder, ending)).total() / plain.total():.1%}",
                end="",
            )
    print()
