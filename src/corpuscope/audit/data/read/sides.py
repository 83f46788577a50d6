"""The side of a split that a word, or the name of a file or folder, stands for."""

import re

NO_SPLIT, BY_FILE = "none", "by-file"  # the values of `split` that name no column
TRAIN, DEV, TEST = "train", "dev", "test"
_SIDES = {
    TRAIN: re.compile(r"train(ing)?(set|data)?"),
    DEV: re.compile(r"(dev|devel|development|val|valid|validation|eval|evaluation)(set|data)?"),
    TEST: re.compile(r"(test|testing|holdout|heldout)(set|data)?"),
}


def words_of(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()
    return re.findall(r"[^\W\d_]+", re.sub(r"(h[eo]ld)[ _-]out", r"\1out", spaced))


def side_of_word(word: str) -> str:
    return next((side for side, pattern in _SIDES.items() if pattern.fullmatch(word)), "")


def side_of(name: str) -> str:
    """That of the outermost part of a path that names exactly one, or ""."""
    for part in name.split("/"):
        if len(sides := set(map(side_of_word, words_of(part))) - {""}) == 1:
            return sides.pop()
    return ""
