"""One look for every figure, and how a figure is saved."""

import logging
import sys
import warnings
from pathlib import Path
from typing import NamedTuple

import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from corpuscope.core.errors import listing
from corpuscope.core.figures.fonts import fonts_for
from corpuscope.core.storage.files import atomic

# Okabe and Ito's palette, told apart under every common colour blindness. Markers serve in grey print.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000", "#F0E442"]
MARKERS = "os^Dv<P>"
FONT = "DejaVu Sans"
INK, GREY = "#26374A", "#8A8F98"
WIDTH, HEIGHT = 6.4, 3.7
MAX_LABEL_CHARACTERS = 36


class Drawing(NamedTuple):
    name: str
    title: str
    caption: str  # how to read it
    figure: Figure


def use_style(font: str = FONT) -> None:
    """`font` is for ASCII text. Any other is set in `FONT`, or in a font that has its letters."""
    # With parse_math off, a label such as `$5 to $10` stays text.
    rc = {"text.parse_math": False, "pdf.fonttype": 42, "grid.color": "#E6E6E6", "legend.frameon": False}
    rc |= {"axes.spines.top": False, "axes.spines.right": False, "svg.hashsalt": "corpuscope"}
    sns.set_theme(context="paper", style="whitegrid", font=font, font_scale=1.05, rc=rc)
    warnings.filterwarnings("ignore", "Glyph .* missing")  # `save` says so once, and more plainly
    logging.getLogger("fontTools").setLevel(logging.ERROR)


def new_axes(width: float = WIDTH, height: float = HEIGHT) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots()


def short(label: str) -> str:
    half = MAX_LABEL_CHARACTERS // 2
    return label if len(label) <= MAX_LABEL_CHARACTERS else f"{label[:half]}…{label[1 - half :]}"


def class_legend(figure: Figure, classes: list[str]) -> None:
    handles = [Line2D([], [], color=colour, marker=marker) for colour, marker in zip(COLOURS, MARKERS, strict=True)]
    legend = figure.legend(handles[: len(classes)], ["class"] * len(classes), loc="outside right center")
    for text, label in zip(legend.get_texts(), classes, strict=True):
        text.set_text(short(label))  # set afterwards, as legends drop labels that start with "_"


def _use_fonts_that_fit(figure: Figure) -> None:
    for axes in figure.axes:  # tick labels get their text only when asked for
        axes.get_xticklabels()
        axes.get_yticklabels()
    texts = [artist for artist in figure.findobj() if isinstance(artist, Text) and not artist.get_text().isascii()]
    families, lacking = fonts_for(frozenset("".join(text.get_text() for text in texts)), FONT)
    for text in texts:
        text.set_fontfamily(list(families))
    if boxes := sorted({text.get_text() for text in texts if lacking & set(text.get_text())}):
        print(
            f"warning: no installed font has the letters of {listing(boxes[:1])}, so figures show boxes for them. "
            "Install one that has, such as Noto Sans for that script, then delete the figures and run again.",
            file=sys.stderr,
        )


def save(figure: Figure, stem: Path, heading: str, dpi: int) -> None:
    if heading:
        figure.suptitle(heading, x=0.01, ha="left", fontsize="medium", color=INK)
    _use_fonts_that_fit(figure)
    for format, metadata in (("png", {}), ("pdf", {"CreationDate": None}), ("svg", {"Date": None})):
        with atomic(stem.with_suffix(f".{format}")) as partial:
            figure.savefig(partial, format=format, dpi=dpi, metadata=metadata)
        figure.set_layout_engine("none")  # the first layout serves all
