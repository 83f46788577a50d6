"""The PRISMA 2020 flow diagram, as far as the review has come."""

import textwrap
from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Rectangle

from corpuscope.core.figures.style import INK, Drawing
from corpuscope.screening.findings import Arm, WholeReview

# In inches.
BOX, LEFT, APART, LINE, MARGIN, GAP, HEAD = 2.65, 0.55, 0.35, 0.17, 0.12, 0.35, 0.4
MOST_LINES, LINE_CHARACTERS, NAME_CHARACTERS = 10, 37, 110
IDENTIFIED, SCREENED, SOUGHT, ASSESSED, NEW, TOTAL = range(6)  # the rows
Boxes = dict[tuple[int, int], list[str]]  # by row and column


def prisma_figure(whole: WholeReview, sources: Mapping[str, int]) -> Drawing:
    has_previous, has_other = whole.has_full_text and whole.previous_reports, whole.known or whole.other.kinds
    main = int(bool(has_previous))
    boxes = _main_arm(whole, sources, main) | (_other_arm(whole, main + 2) if has_other else {})
    if whole.has_full_text:
        boxes[NEW, main] = _totals(
            "New studies included in review", "Reports of new included studies", whole.new_studies, whole.new_reports
        )
    if has_previous:
        before = "Studies included in previous version of review", "Reports of studies included in previous version"
        boxes[IDENTIFIED, 0] = _totals(*before, whole.previous_studies, whole.previous_reports)
        reports = whole.previous_reports + whole.new_reports
        boxes[TOTAL, main] = _totals(
            "Total studies included in review", "Reports of total included studies", whole.total_studies, reports
        )
    rows, columns = (1 + max(place[axis] for place in boxes) for axis in (0, 1))
    heights = [
        LINE * max(len(lines) for (r, _), lines in boxes.items() if r == row) + 2 * MARGIN for row in range(rows)
    ]
    heights[0] = max(heights[0], 1.0)  # room for the stage's name
    tops = [HEAD + sum(heights[:row]) + GAP * row for row in range(rows)]
    lefts = [LEFT + (BOX + APART) * column for column in range(columns)]
    width, end = lefts[-1] + BOX + 0.1, tops[-1] + heights[-1]
    figure = Figure(figsize=(width, end + 0.7), layout="constrained")
    axes = figure.subplots()
    axes.set(xlim=(0, width), ylim=(end + 0.05, -0.05))
    axes.set_axis_off()

    for (row, column), lines in boxes.items():
        _box(axes, lefts[column], tops[row], heights[row], lines)
        if column in (main + 1, main + 3):
            _arrow(axes, (lefts[column] - APART, middle := tops[row] + heights[row] / 2), (lefts[column], middle))
            continue
        start = lefts[column] + BOX / 2, tops[row] + heights[row]
        if below := [r for r, c in boxes if c == column and r > row]:
            _arrow(axes, start, (start[0], tops[min(below)]))
        elif column != main and whole.has_full_text:
            joins, side = (TOTAL, 0) if column < main else (NEW, BOX)
            axes.plot([start[0]] * 2, [start[1], middle := tops[joins] + heights[joins] / 2], color=INK, linewidth=0.9)
            _arrow(axes, (start[0], middle), (lefts[main] + side, middle))
    heads = {0: "Previous studies"} if has_previous else {}
    heads |= {main: "Identification of studies via databases and registers"}
    for column, name in (
        heads | ({main + 2: "Identification of studies via other methods"} if has_other else {})
    ).items():
        span = BOX if column < main or column + 1 == columns else 2 * BOX + APART
        _band(
            axes,
            name if span > BOX or column < main else "Other methods",
            (lefts[column], 0),
            span,
            HEAD - 0.12,
            "#FFD966",
        )
    for name, first, last in (
        ("Identification", 0, 0),
        ("Screening", 1, min(ASSESSED, rows - 1)),
        ("Included", NEW, rows - 1),
    ):
        if first < rows:
            _band(axes, name, (0.05, tops[first]), 0.32, tops[last] + heights[last] - tops[first], "#CFE2F3")
    caption = (
        "After Page et al. (2021). Records that nobody has read stand where that template has those that automation "
        "tools marked as ineligible."
    )
    title = "PRISMA 2020 flow diagram" + ", as far as titles and abstracts" * (not whole.has_full_text)
    return Drawing("prisma", title, caption, figure)


def _main_arm(whole: WholeReview, sources: Mapping[str, int], column: int) -> Boxes:
    arm = whole.main
    identified = (
        {f"{kind.capitalize()}s": records for kind, records in arm.kinds.items()} if whole.searches else sources
    )
    return {
        (IDENTIFIED, column): _lines("Records identified", identified, "files"),
        (IDENTIFIED, column + 1): _lines("Records removed before screening", _removed(arm)),
        (SCREENED, column): _lines("Records screened", {"": arm.screened}),
        (SCREENED, column + 1): _lines("Records excluded", arm.excluded, "reasons"),
    } | _retrieval(arm, 0, column, whole.has_full_text)


def _other_arm(whole: WholeReview, column: int) -> Boxes:
    """The template has no screening here, so what was not sought stands in one box."""
    arm = whole.other
    found = {kind.capitalize(): records for kind, records in arm.kinds.items()} | {"Known papers": whole.known}
    boxes = {(IDENTIFIED, column): _lines("Records identified", {name: n for name, n in found.items() if n})}
    if left := {
        name: n
        for name, n in (_removed(arm) | {"Excluded by title and abstract": sum(arm.excluded.values())}).items()
        if n
    }:
        boxes[IDENTIFIED, column + 1] = _lines("Records not sought", left)
    return boxes | _retrieval(arm, whole.known, column, whole.has_full_text)


def _removed(arm: Arm) -> dict[str, int]:
    removed = {"Duplicate records": arm.duplicates, "Left unread after ranking by an automation tool": arm.unread}
    removed["Screened in an earlier search"] = arm.already_screened
    return removed | ({"Awaiting a screener": arm.unfinished} if arm.unfinished else {})


def _retrieval(arm: Arm, known: int, column: int, has_full_text: bool) -> Boxes:
    boxes = {(SOUGHT, column): _lines("Reports sought for retrieval", {"": arm.sought + known})}
    if has_full_text:
        awaiting = _lines("Reports awaiting assessment", {"": arm.awaiting}) * bool(arm.awaiting)
        boxes[SOUGHT, column + 1] = _lines("Reports not retrieved", {"": arm.not_retrieved}) + awaiting
        boxes[ASSESSED, column] = _lines("Reports assessed for eligibility", {"": arm.assessed + known})
        boxes[ASSESSED, column + 1] = _lines("Reports excluded", arm.excluded_at_full_text, "reasons")
    return boxes


def _totals(studies_are: str, reports_are: str, studies: int, reports: int) -> list[str]:
    return _lines(studies_are, {"": studies}) + _lines(reports_are, {"": reports})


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
    axes.text(left + MARGIN, top + height / 2, "\n".join(lines), va="center", color=INK, fontsize=8.5, linespacing=1.3)


def _arrow(axes: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    style = {"arrowstyle": "-|>", "color": INK, "linewidth": 0.9, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", xy=end, xytext=start, arrowprops=style)


def _band(axes: Axes, name: str, corner: tuple[float, float], width: float, height: float, colour: str) -> None:
    style = "round,pad=0,rounding_size=0.06"
    axes.add_patch(FancyBboxPatch(corner, width, height, boxstyle=style, facecolor=colour, edgecolor="none"))
    place = corner[0] + width / 2, corner[1] + height / 2
    axes.text(*place, name, rotation=90 * (height > width), ha="center", va="center", color=INK, fontsize=8.5)
