from collections.abc import Iterator

from corpuscope.audit.framework.evidence import Evidence
from corpuscope.audit.studies.gains import GainFindings, Step, best_of
from corpuscope.core.figures.style import COLOURS, GREY, INK, Drawing, new_axes


def draw(found: GainFindings, evidence: Evidence) -> Iterator[Drawing]:
    yield from [gains_figure(found.gains)] if found.gains else []


def gains_figure(steps: list[Step]) -> Drawing:
    gains, best = {step.name: step.gain for step in steps}, (chosen := best_of(steps)) and chosen.name
    figure, axes = new_axes(height=1.4 + 0.5 * len(gains))
    for row, (name, gain) in enumerate(gains.items()):
        axes.barh(row, gain.value, height=0.55, color=COLOURS[0] if name == best else GREY, alpha=0.75)
        if gain.low is not None and gain.high is not None:
            axes.plot([gain.low, gain.high], [row, row], color=INK, marker="|", markersize=9, linewidth=1.2)
        end = max(gain.value, gain.high or 0, 0)
        axes.annotate(f"{gain.value:+z.3f}", (end, row), xytext=(6, 0), textcoords="offset points", va="center")
    axes.axvline(0, color=INK, linewidth=0.8)
    axes.set_yticks(range(len(gains)), list(gains))
    axes.use_sticky_edges = False
    axes.margins(x=0.16)
    axes.set(xlabel="Gain in weighted F1", ylim=(len(gains) - 0.5, -0.5))
    axes.grid(visible=False, axis="y")
    caption = "A bar is the expected gain, and its line the interval. A line that reaches zero promises nothing."
    return Drawing("gains", "What each step would add to the score", caption, figure)
