"""Finding backends by name."""

import pkgutil
import warnings
from functools import cache

import numpy as np

from paddle_backends.protocol import Backend
from paddle_backends.shutdown import prepare_library_import

GROUP = "paddle_adapter.backends"
# Listed here as well as in the entry points: scanning installed packages would double our import time.
_BUILT_IN = {
    "numpy": "paddle_backends.numpy:NumpyBackend",
    "torch": "paddle_backends.torch:TorchBackend",
    "strict": "paddle_backends.strict:StrictBackend",
    "meta": "paddle_backends.meta:MetaBackend",
}
_loaded: dict[str, Backend] = {}


def available_backends() -> dict[str, str]:
    """Each registered name with the path of its class, whether or not its array library is installed."""
    from importlib.metadata import entry_points

    return {entry.name: entry.value for entry in entry_points(group=GROUP)} | _BUILT_IN


@cache
def load_backend(name: str) -> Backend:
    """The named backend, on the CPU."""
    path = _BUILT_IN.get(name) or available_backends().get(name)
    if path is None:
        raise ValueError(
            f"Unknown backend {name!r}. Choose one of {', '.join(sorted(available_backends()))}, "
            f"or install a package that registers it in the entry-point group {GROUP!r}."
        )
    prepare_library_import()
    try:
        with warnings.catch_warnings():  # importing an array library may add warning filters
            backend_class = pkgutil.resolve_name(path)
    except ModuleNotFoundError as error:
        requirement = f"paddle-adapter[{name}]" if name in _BUILT_IN else error.name
        raise ModuleNotFoundError(
            f"The {name!r} backend needs {error.name}: pip install '{requirement}'", name=error.name
        ) from error
    _keep_freed_memory()
    return _loaded.setdefault(name, backend_class())  # threads that ask at once must get the same one


def _keep_freed_memory() -> None:
    """Spare each large temporary its page faults, which can cost more than the op.

    glibc reuses freed blocks up to the size of the largest that it has unmapped, at most 32 MiB (see
    M_MMAP_THRESHOLD in mallopt(3)). This block is never touched, so it takes no memory.
    """
    np.empty(31 << 20, np.uint8)
