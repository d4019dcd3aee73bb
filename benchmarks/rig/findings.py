"""What a benchmark reports."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    what: str
    target: str
    result: str
    # None for a figure that has no target.
    is_met: bool | None = None


def at_most(what: str, value: float, limit: float, unit: str = "", note: str = "") -> Finding:
    return Finding(what, f"≤ {limit:g} {unit}", _result(value, unit, note), value <= limit)


def at_least(what: str, value: float, limit: float, unit: str = "", note: str = "") -> Finding:
    return Finding(what, f"≥ {limit:g} {unit}", _result(value, unit, note), value >= limit)


def p99(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(0.99 * len(ordered)) - 1]


def _result(value: float, unit: str, note: str) -> str:
    figure = f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.2f}"
    return " ".join(filter(None, (figure, unit, note and f"({note})")))
