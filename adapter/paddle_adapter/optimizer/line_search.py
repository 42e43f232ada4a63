"""Finding a step length that meets the strong Wolfe conditions (Nocedal and Wright, algorithms 3.5 and 3.6)."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from paddle_adapter.core import Tensor

_DECREASE, _CURVATURE = 1e-4, 0.9
_NARROWEST = 1e-9


class Trial(NamedTuple):
    """The loss at one distance along the search direction."""

    length: float
    loss: float
    slope: float
    grad: Tensor


def _cubic_minimum(a: Trial, b: Trial, low: float, high: float) -> float:
    """Where the cubic through two trials is least, within `[low, high]`; the middle if it has no minimum."""
    a, b = sorted((a, b), key=lambda trial: trial.length)
    try:
        bend = a.slope + b.slope - 3 * (b.loss - a.loss) / (b.length - a.length)
        root = math.sqrt(bend * bend - a.slope * b.slope)
        spot = b.length - (b.length - a.length) * (b.slope + root - bend) / (b.slope - a.slope + 2 * root)
    except (ValueError, ZeroDivisionError):
        spot = math.nan
    return (low + high) / 2 if math.isnan(spot) else min(max(spot, low), high)


def strong_wolfe(
    attempt: Callable[[float], Trial], start: Trial, length: float, reach: float, max_trials: int = 25
) -> Trial:
    """The accepted trial, trying `length` first. `reach` is the direction's largest element."""

    def too_high(trial: Trial) -> bool:
        return not trial.loss <= start.loss + _DECREASE * trial.length * start.slope

    def is_flat(trial: Trial) -> bool:
        return abs(trial.slope) <= -_CURVATURE * start.slope

    # Lengthen the step until a minimum lies between the last two trials.
    previous, latest = start, attempt(length)
    for used in range(max_trials):
        if too_high(latest) or (used > 1 and latest.loss >= previous.loss):
            break
        if is_flat(latest):
            return latest
        if latest.slope >= 0:
            break
        nearest = latest.length + 0.01 * (latest.length - previous.length)
        previous, latest = latest, attempt(_cubic_minimum(previous, latest, nearest, 10 * latest.length))
    else:
        return latest if latest.loss < start.loss else start

    best, other = (latest, previous) if latest.loss < previous.loss else (previous, latest)
    crowded = False
    for _ in range(used, max_trials):
        low, high = sorted((best.length, other.length))
        if (high - low) * reach < _NARROWEST:
            break
        length, margin = _cubic_minimum(best, other, low, high), 0.1 * (high - low)
        near_an_end = not low + margin <= length <= high - margin
        if near_an_end and (crowded or length in (low, high)):  # twice running, that is too slow a progress
            length, near_an_end = min(max(length, low + margin), high - margin), False
        crowded, trial = near_an_end, attempt(length)
        if too_high(trial) or trial.loss >= best.loss:
            best, other = (trial, best) if trial.loss < best.loss else (best, trial)
        elif is_flat(trial):
            return trial
        else:
            best, other = trial, best if trial.slope * (other.length - best.length) >= 0 else other
    return best
