"""Should I annotate more? The size curve is extended, and the method is tested on the curve's first half."""

from dataclasses import astuple, dataclass
from typing import Literal

from corpuscope.audit.framework.study import Study
from corpuscope.audit.stats.trust import Estimate

Trend = Literal["rising", "flat", "unclear", "erratic", "untested", "unknown"]
FLAT_GAIN, SURELY_SMALL_GAIN = 0.01, 0.03


@dataclass(frozen=True)
class Backtest:
    fitted_to: int
    error: float
    last_value_error: float
    inside: bool
    class_error: float | None
    class_last_value_error: float | None
    class_coverage: float | None


@dataclass(frozen=True)
class Band:
    f1: float
    low: float
    high: float


@dataclass(frozen=True)
class Doubling:
    """Measured, not forecast: F1 with about half of today's documents, and with all."""

    documents: int
    before: float
    after: float
    gain_low: float | None  # a 90% interval, from the folds
    gain_high: float | None

    @property
    def gain(self) -> float:
        return self.after - self.before

    @property
    def flat(self) -> bool:
        return abs(self.gain) < FLAT_GAIN and (self.gain_high is None or self.gain_high < SURELY_SMALL_GAIN)


@dataclass(frozen=True, kw_only=True)
class Outlook:
    documents: int  # for training, today
    backtest: Backtest | None
    trend: Trend
    last_doubling: Doubling | None = None
    now: float | None = None
    doubled: Band | None = None
    target: float | None = None
    horizon: int | None = None
    reach: Literal["reached", "out of reach", "likely", "cannot be told"] | None = None
    needed: int | None = None
    earliest: int | None = None
    latest: int | None = None

    @property
    def gain(self) -> Estimate | None:
        """From twice the data."""
        if self.doubled is None or self.now is None:
            return None
        return Estimate(*(score - self.now for score in astuple(self.doubled)))

    @property
    def trusted(self) -> bool:
        """Whether advice may rest on the forecast."""
        return self.trend in ("rising", "flat", "unclear")


@dataclass(frozen=True)
class ForecastFindings:
    forecast: Outlook


STUDY = Study(
    findings=ForecastFindings,
    place=20,
    tables=("forecast", "backtest"),
    settings="forecast",
    reads=("scores",),
    after=("learning",),
    needs=("size",),
)
