"""The files that the reading page appends to: CSV with one line for each thing that a person does."""

import re

FOLDER = "reading"  # under a data set's or collection's results
START = b"time,action,"
# The last cell has a fixed length, so a line that was cut short cannot pass for a whole one.
_WHOLE = re.compile(rb",[0-9a-f]{32}\r?\Z")


def whole_lines(content: bytes) -> bytes:
    """Without a last line that is still being written, or that a crash cut short. Nobody was told that it is saved.

    A file that a spreadsheet has saved in another form is left whole.
    """
    if content.endswith(b"\n") or not START.startswith(content[: len(START)]):
        return content
    return content + b"\n" if _WHOLE.search(content[-40:]) else content[: content.rfind(b"\n") + 1]
