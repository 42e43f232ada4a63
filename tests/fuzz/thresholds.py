"""Sending small inputs down the routes of large ones, by lowering the sizes at which those begin."""

import operator
import re
import sys
from contextlib import contextmanager
from functools import cache

_OPS = re.compile(r"paddle_adapter\.(tensor|nn\.functional)\.(?!random)")
_CACHE = type(cache(len))
_LIMITS = re.compile(r"MOST|_UNNAMED|_CACHED$")
_FIXED = {"LONG_ROW"}  # NumPy takes it as a buffer size
_LEAST_LOWERED = 1 << 7


class Watched(int):
    """A threshold that notes in `sides` on which of its sides a size fell. So do its multiples."""

    def __new__(cls, value, sides):
        threshold = super().__new__(cls, value)
        threshold.sides = sides
        return threshold

    def __reduce__(self):
        return int, (int(self),)


def _noting(function, multiple=1):
    def method(self, size):
        if abs(size) != multiple * int(self):
            self.sides.add("above" if abs(size) > multiple * int(self) else "below")
        return function(int(self), size)

    return method


def _scaling(function):
    def method(self, factor):
        value = function(int(self), factor)
        return Watched(value, self.sides) if isinstance(value, int) else value

    return method


for _name in ("lt", "le", "gt", "ge"):
    setattr(Watched, f"__{_name}__", _noting(getattr(operator, _name)))
Watched.__rfloordiv__ = _noting(lambda threshold, size: size // threshold, 2)  # one block, or several
Watched.__rmod__ = _noting(lambda threshold, size: size % threshold)
Watched.__mul__ = Watched.__rmul__ = _scaling(operator.mul)
Watched.__floordiv__ = _scaling(operator.floordiv)


def _is_threshold(name, value):
    """For a constant of an op's module."""
    return name.isupper() and value <= 1 << 22 and not _LIMITS.search(name)


@cache
def _members(module_count):
    """Modules load lazily, so their count is the cache's key."""
    declared = vars(sys.modules["paddle_backends.thresholds"])
    thresholds, plans = [], set()
    for key, module in list(sys.modules.items()):
        is_backend = key.startswith("paddle_backends.") and vars(module) is not declared
        for name, value in vars(module).items() if is_backend or _OPS.match(key) else ():
            if isinstance(value, _CACHE) and value.cache_parameters()["maxsize"]:
                plans.add(value)
            elif type(value) is int and (name in declared if is_backend else _is_threshold(name, value)):
                thresholds.append((module, name, value))
    return thresholds, plans


@contextmanager
def lowered(scale, sides=None):
    """A threshold of 2^(8 + n) becomes n * `scale`, which keeps their order. A scale of 0 lowers none.

    The dict `sides` gets, for each threshold of the backends, those of its sides on which sizes fell.
    """
    thresholds, plans = _members(len(sys.modules)) if scale or sides is not None else ([], [])

    def changed(module, name, value):
        if scale and value >= _LEAST_LOWERED and name not in _FIXED:
            value = min(value, max(value.bit_length() - 9, 2) * scale)
        is_watched = sides is not None and module.__name__.startswith("paddle_backends")
        return Watched(value, sides.setdefault(name, set())) if is_watched else value

    def set_each(change):
        for module, name, value in thresholds:
            setattr(module, name, change(module, name, value))
        for plan in plans:  # these remember a route for each shape
            plan.cache_clear()

    set_each(changed)
    try:
        yield
    finally:
        set_each(lambda module, name, value: value)
