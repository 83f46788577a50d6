"""The paper's third experiment: replace a share of the training and validation labels. Test labels never change."""

from dataclasses import dataclass

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.curves import Curve
from corpuscope.audit.studies.noise.trials import at_random, consistently, lay_out, missed, spurious

# By series: the kind of error, and its two figures. Multi-label data has the last two.
KINDS = {
    "noise_random": ("Random errors", "fig5_noise_random", "fig6_noise_random_by_class"),
    "noise_consistent": ("Consistent errors", "fig7_noise_consistent", "fig8_noise_consistent_by_class"),
    "noise_missed": ("Missed labels", "noise_missed", "noise_missed_by_class"),
    "noise_spurious": ("Spurious labels", "noise_spurious", "noise_spurious_by_class"),
}


@dataclass(frozen=True)
class NoiseCurve(Curve):
    harmful_from: float | None  # the first share of wrong labels that costs a tenth of the clean F1


@dataclass(frozen=True)
class NoiseFindings:
    curves: dict[str, NoiseCurve]
    noise_level: float | None  # the level, of those that ran, at which each class's sensitivity is quoted


STUDY = Study(
    findings=NoiseFindings,
    place=60,
    rests_on_main_model=True,
    trials=lay_out,
    series={
        "noise_random": at_random,
        "noise_consistent": consistently,
        "noise_missed": missed,
        "noise_spurious": spurious,
    },
    reads=("scores",),
)
