"""Sending small inputs down the routes of large ones, by lowering the sizes at which those begin."""

import re
import sys
from contextlib import contextmanager
from functools import cache

_MODULES = re.compile(r"paddle_backends\.(?!collective)|paddle_adapter\.(tensor|nn\.functional)\.(?!random)")

_CACHE = type(cache(len))
_NO_THRESHOLDS = re.compile(r"MOST|_UNNAMED|_LONG_ROW|_CACHED$")


@cache
def _members(module_count):
    """Modules load lazily, so their count is the cache's key."""
    modules = [module for key, module in list(sys.modules.items()) if _MODULES.match(key)]
    members = [(module, name, value) for module in modules for name, value in vars(module).items()]
    thresholds = [
        (module, name, value)
        for module, name, value in members
        if name.isupper() and type(value) is int and 1 << 7 <= value <= 1 << 22 and not _NO_THRESHOLDS.search(name)
    ]
    plans = {value for _, _, value in members if isinstance(value, _CACHE) and value.cache_parameters()["maxsize"]}
    return thresholds, plans


@contextmanager
def lowered(scale):
    """A threshold of 2^(8 + n) becomes n * `scale`, which keeps their order. A scale of 0 changes nothing."""
    thresholds, plans = _members(len(sys.modules)) if scale else ([], [])

    def set_each(change):
        for module, name, value in thresholds:
            setattr(module, name, change(value))
        for plan in plans:  # these remember a route for each shape
            plan.cache_clear()

    set_each(lambda value: max(value.bit_length() - 9, 2) * scale)
    try:
        yield
    finally:
        set_each(lambda value: value)
