"""The PRISMA 2020 flow diagram, as far as titles and abstracts."""

import textwrap
from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Rectangle

from corpuscope.core.figures.style import INK, Drawing
from corpuscope.screening.findings import Flow

# In inches.
WIDTH, BOX, LEFT, RIGHT, LINE, MARGIN, GAP = 7.4, 3.1, 0.55, 4.2, 0.17, 0.12, 0.35
MOST_LINES, LINE_CHARACTERS, NAME_CHARACTERS = 10, 43, 110


def prisma_figure(flow: Flow) -> Drawing:
    removed = {"Duplicate records": flow.duplicates, "Screened in an earlier search": flow.already_screened}
    removed["Left unread after ranking by an automation tool"] = flow.unread
    onward = {"Included": flow.included, "Maybe": flow.maybe, "Screeners disagree": flow.open_conflicts}
    rows = [
        (
            _lines("Records identified", flow.sources, "files"),
            _lines("Records removed before screening", removed),
        ),
        (
            _lines("Records screened by title and abstract", {"": flow.screened}),
            _lines("Records excluded", flow.excluded, "reasons"),
        ),
        (_lines("Reports sought for retrieval", {name: n for name, n in onward.items() if n}), []),
    ]
    heights = [LINE * max(map(len, row)) + 2 * MARGIN for row in rows]
    heights[0] = max(heights[0], 1.0)  # room for the stage's name
    tops = [sum(heights[:row]) + GAP * row for row in range(len(rows))]
    end = tops[-1] + heights[-1]
    figure = Figure(figsize=(WIDTH, end + 0.7), layout="constrained")
    axes = figure.subplots()
    axes.set(xlim=(0, WIDTH), ylim=(end + 0.05, -0.05))
    axes.set_axis_off()
    for (main, aside), top, height in zip(rows, tops, heights, strict=True):
        _box(axes, LEFT, top, height, main)
        if aside:
            _box(axes, RIGHT, top, height, aside)
            _arrow(axes, (LEFT + BOX, top + height / 2), (RIGHT, top + height / 2))
            _arrow(axes, (LEFT + BOX / 2, top + height), (LEFT + BOX / 2, top + height + GAP))
    _stage(axes, "Identification", 0, heights[0])
    _stage(axes, "Screening", tops[1], end - tops[1])
    caption = (
        "After Page et al. (2021). Records that nobody has read stand where that template has those that automation "
        "tools marked as ineligible. Add the full-text stages below the last box."
    )
    return Drawing("prisma", "PRISMA 2020 flow diagram, as far as titles and abstracts", caption, figure)


def _lines(heading: str, parts: Mapping[str, int], kind: str = "") -> list[str]:
    """The heading with the total, and under it the named parts. The smallest of many are joined."""
    shown = [(name, records) for name, records in parts.items() if name]
    if len(shown) > MOST_LINES:
        shown.sort(key=lambda part: -part[1])
        rest = shown[MOST_LINES - 1 :]
        shown[MOST_LINES - 1 :] = [(f"{len(rest)} other {kind}", sum(records for _, records in rest))]
    lines = textwrap.wrap(f"{heading} (n\xa0=\xa0{sum(parts.values()):,})", LINE_CHARACTERS)
    for name, records in shown:
        text = name if len(name) <= NAME_CHARACTERS else name[:NAME_CHARACTERS] + "…"
        lines += textwrap.wrap(
            f"{text} (n\xa0=\xa0{records:,})", LINE_CHARACTERS, initial_indent="   ", subsequent_indent="      "
        )
    return [line.replace("\xa0", " ") for line in lines]  # once wrapped, plain spaces keep to the quick ASCII font


def _box(axes: Axes, left: float, top: float, height: float, lines: list[str]) -> None:
    axes.add_patch(Rectangle((left, top), BOX, height, facecolor="white", edgecolor=INK, linewidth=0.9))
    first = top + (height - LINE * (len(lines) - 1)) / 2
    for number, line in enumerate(lines):
        axes.text(left + MARGIN, first + LINE * number, line, va="center", color=INK, fontsize=8.5)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": INK, "linewidth": 0.9, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", xy=end, xytext=start, arrowprops=style)


def _stage(axes: Axes, name: str, top: float, height: float) -> None:
    style = "round,pad=0,rounding_size=0.06"
    axes.add_patch(FancyBboxPatch((0.05, top), 0.32, height, boxstyle=style, facecolor="#CFE2F3", edgecolor="none"))
    axes.text(0.21, top + height / 2, name, rotation=90, ha="center", va="center", color=INK, fontsize=8.5)
