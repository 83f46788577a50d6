"""A quick font for plain text, and installed ones for the scripts that Matplotlib's own lacks, such as Thai."""

from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font


def without_shaping(family: str, folder: Path) -> str:
    """Register a copy of the font without its rules for joining letters, and return the copy's family.

    ASCII text needs none of them, and cutting them down for each PDF would take a third of the time to draw it.
    """
    copy = font_manager.FontEntry(fname=str(folder / "plain.ttf"), name=f"{family} for ASCII", size="scalable")
    with TTFont(font_manager.findfont(family), lazy=True, recalcTimestamp=False) as font:
        for table in ("GDEF", "GPOS", "GSUB", "MATH"):
            del font[table]
        font.save(copy.fname)
    font_manager.fontManager.ttflist.append(copy)
    return copy.name


@cache
def fonts_for(characters: frozenset[str], first: str) -> tuple[tuple[str, ...], set[str]]:
    """The families to try in turn, starting with `first`, and the characters that none of them has."""
    lacking = {character for character in characters if character.isprintable() and not character.isspace()}
    lacking -= _covered(font_manager.get_font(font_manager.findfont(first)), lacking)
    families = [first]
    # The disk is searched, since Matplotlib's list misses the fonts that were installed after it was made.
    for path in sorted(font_manager.findSystemFonts() if lacking else [], key=_preference):
        try:
            font = FT2Font(path)
            is_usable = font.scalable and "lastresort" not in font.family_name.lower().replace(" ", "")
            if is_usable and (covered := _covered(font, lacking)):
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
                lacking -= covered
        except (OSError, RuntimeError):  # not a font that Matplotlib can draw
            continue
        if not lacking:
            break
    return tuple(families), lacking


def _covered(font: FT2Font, characters: set[str]) -> set[str]:
    return {character for character in characters if font.get_char_index(ord(character))}


def _preference(path: str) -> tuple[bool, bool, str]:
    name = path.lower()
    styled = any(style in name for style in ("bold", "italic", "oblique", "light", "thin", "black", "medium", "mono"))
    return styled, "sans" not in name, name
