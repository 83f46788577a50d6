"""Sizes past which a file is refused at once, in place of a run that would not end."""

MAX_FILE_BYTES = 2_000_000_000
MAX_ROWS = 2_000_000
MAX_CLASSES = 1_000
MAX_FIELD_CHARACTERS = 1_000_000
