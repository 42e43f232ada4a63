"""Using libraries without touching the host program's error state or warning filters."""

import importlib
import sys
import warnings
from contextvars import Context
from functools import cache
from typing import Any

import numpy as np

from paddle_backends.shutdown import prepare_library_import

_silenced = Context()
_silenced.run(np.seterr, all="ignore")

# NumPy keeps its error state in a context variable. Running in a copy is 20 times cheaper than
# np.errstate, and copies can nest and serve several threads at once.
quiet = _silenced.copy

# One context for all is cheaper still. It raises RuntimeError while it is in use, a check that relies on the GIL.
_has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
run_quietly_if_free: Any = quiet().run if _has_gil else lambda *call, **attrs: quiet().run(*call, **attrs)


@cache
def imported(name: str) -> Any:
    """A module that loads on first use, without the warning filters that SciPy and torch add as they load."""
    prepare_library_import()
    with warnings.catch_warnings():
        return importlib.import_module(name)
