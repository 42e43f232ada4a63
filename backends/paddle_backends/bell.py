"""`erf` and the normal distribution function on NumPy's arrays. Ordinary networks use them, and must not need SciPy.

Both are integrals of a bell, `peak * exp(-rate * x * x)`. Each value comes from the Taylor series around the nearest
node of a table, which `math` fills on first use.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np


class _Curve(NamedTuple):
    exact: Callable[[float], float]
    peak: float
    rate: float
    ranges: dict[str, tuple[int, int]]
    """For float32 and float64: beyond these, it is constant."""


_CURVES = {
    "erf": _Curve(math.erf, 2 / math.sqrt(math.pi), 1, {"f": (-4, 4), "d": (-6, 6)}),
    "cdf": _Curve(
        lambda x: math.erfc(-x * math.sqrt(0.5)) / 2, 1 / math.sqrt(math.tau), 0.5, {"f": (-15, 6), "d": (-39, 9)}
    ),
}
_NODES_PER_UNIT_AND_DEGREE = {"f": (2048, 1), "d": (512, 5)}


@cache
def _table(name: str, char: str) -> tuple[np.ndarray, ...]:
    """The range, the nodes in a unit, the position of 0, and each node's coefficients from the highest power down."""
    (exact, peak, rate, ranges), (density, degree) = _CURVES[name], _NODES_PER_UNIT_AND_DEGREE[char]
    low, high = ranges[char]
    x = np.arange(-low * density, -high * density - 1, -1) / -density  # with -0.0, so that erf keeps a zero's sign
    terms = [np.array(list(map(exact, x.tolist())))]
    earlier, bell = np.zeros_like(x), peak * np.exp(-rate * x * x)
    for power in range(1, degree + 1):
        terms.append(bell / (power * float(density) ** power))
        earlier, bell = bell, (x * bell + earlier) * (-2 * rate / power)  # since bell' = -2 * rate * x * bell
    return tuple([np.array(part, char) for part in (low, high, density, -low * density, *terms[::-1])])


def integral(name: str, x: np.ndarray, clip: Callable[..., np.ndarray] = np.clip) -> np.ndarray:
    """The curve "erf" or "cdf" at float32 or float64 values. NumPy's warnings must be off, for NaN's sake."""
    if not x.ndim:
        return integral(name, x.reshape(1), clip).reshape(())
    low, high, density, origin, highest, *terms = _table(name, x.dtype.char)
    steps = clip(x, low, high)
    steps *= density
    nearest = np.rint(steps + origin)
    steps -= nearest - origin
    positions = nearest.astype(np.intp)
    total = highest.take(positions, None, None, "clip")
    for term in terms:
        total *= steps
        total += term.take(positions, None, None, "clip")
    return total
