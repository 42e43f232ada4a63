"""Using libraries without touching the host program's error state or warning filters."""

import importlib
import sys
import warnings
from functools import cache
from typing import Any

from paddle_backends.numpy_versions import error_scopes
from paddle_backends.shutdown import prepare_library_import

quiet = error_scopes(all="ignore")

# One context for all is cheaper still. It raises RuntimeError while it is in use, a check that relies on the GIL.
_has_gil = getattr(sys, "_is_gil_enabled", lambda: True)()
run_quietly_if_free: Any = quiet().run if _has_gil else lambda *call, **attrs: quiet().run(*call, **attrs)


@cache
def imported(name: str) -> Any:
    """A module that loads on first use, without the warning filters that SciPy and torch add as they load."""
    prepare_library_import()
    try:
        with warnings.catch_warnings():
            return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] != name.partition(".")[0]:  # it is there, but broken
            raise
        is_frozen = getattr(sys, "frozen", False)
        remedy = f"add `import {name}` to the program and freeze it again" if is_frozen else "install it"
        raise ModuleNotFoundError(f"This operation needs {name}, which is absent: {remedy}", name=name) from None


@cache
def is_present(name: str) -> bool:
    """For a route that is only quicker with a module, which a frozen program or a browser may lack. This loads it."""
    try:
        imported(name)
    except ModuleNotFoundError:
        return False
    return True
