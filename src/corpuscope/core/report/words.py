"""Small pieces of prose."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def series(names: Sequence[str], most: int = 4) -> str:
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else list(names)
    return " and ".join([", ".join(shown[:-1]), shown[-1]]) if len(shown) > 1 else "".join(shown)


def percent(share: float) -> str:
    """Without rounding a target such as 99.5% up to a promise of 100%."""
    return f"{100 * share:.4g}%"


def share(part: float) -> str:
    """In whole percent, but never 0% or 100% for what is not."""
    return "under 1%" if 0 < part < 0.005 else "over 99%" if 0.995 <= part < 1 else f"{part:.0%}"


def hours(amount: float) -> str:
    if amount < 1:
        return f"about {count(max(1, round(60 * amount)), 'minute')}"
    return f"about {amount:.1f} hours" if amount < 10 else f"about {amount:,.0f} hours"
