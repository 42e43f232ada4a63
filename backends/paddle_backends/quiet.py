"""Using libraries without touching the host program's error state or warning filters."""

import importlib
import warnings
from contextvars import Context
from functools import cache
from typing import Any

import numpy as np

_silenced = Context()
_silenced.run(np.seterr, all="ignore")

# NumPy keeps its error state in a context variable. Running in a copy is 20 times cheaper than
# np.errstate, and copies can nest and serve several threads at once.
quiet = _silenced.copy


@cache
def imported(name: str) -> Any:
    """A module that loads on first use, without the warning filters that SciPy and torch add as they load."""
    with warnings.catch_warnings():
        return importlib.import_module(name)
