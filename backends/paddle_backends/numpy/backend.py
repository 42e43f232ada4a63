"""NumPy as a backend."""

import warnings
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from paddle_backends.numpy import copies, direct, elementwise
from paddle_backends.numpy_versions import with_dtype_kept
from paddle_backends.protocol import HALF_TYPES, Array, Backend
from paddle_backends.quiet import quiet, run_quietly_if_free
from paddle_backends.thresholds import LARGE


class NumpyBackend(Backend):
    name = "numpy"
    half_types = True
    strided_views = negative_strides = True
    array_type = np.ndarray
    direct_below = LARGE

    scope = staticmethod(quiet)
    as_array = from_host = to_host = staticmethod(np.asarray)  # type: ignore[assignment]
    is_contiguous = staticmethod(attrgetter("flags.c_contiguous"))  # type: ignore[assignment]
    copy = staticmethod(np.ndarray.copy)  # type: ignore[assignment]
    host_copy = staticmethod(copies.host_copy)  # type: ignore[assignment]
    full = staticmethod(copies.full)

    def shielded(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return partial(run_quietly_if_free, function)

    def assign(self, array: Array, key: Any, value: Array) -> None:
        # NumPy overwrites what it has yet to read when two vectors overlap with different strides.
        array[key] = value.copy() if value.base is not None and np.may_share_memory(array, value) else value

    def namespace(self) -> Any:
        with warnings.catch_warnings():
            import array_api_compat.numpy

        return array_api_compat.numpy

    def find(self, name: str) -> Any:
        return direct.find(name) or getattr(self.namespace(), name)

    def native_dtype(self, name: str) -> Any:
        if name == "bfloat16" or name.startswith("float8"):
            with warnings.catch_warnings():
                import ml_dtypes

            return np.dtype(getattr(ml_dtypes, name))
        return np.dtype(name)

    def elementwise(
        self, name: str, formula: Callable[..., Array] | None, dtype: str, result: str
    ) -> Callable[..., Array]:
        function = self.elementwise_function(name, formula)
        half = self.native_dtype(dtype) if dtype in HALF_TYPES else None
        return elementwise.prepare(function, self.native_dtype(result), half)

    def takes_out(self, function: Callable[..., Array]) -> bool:
        return isinstance(function, np.ufunc)

    def small_elementwise(self, name: str, formula: Callable[..., Array] | None, result: str) -> Callable[..., Array]:
        return with_dtype_kept(self.elementwise_function(name, formula), self.native_dtype(result))

    def overwrite(
        self, name: str, formula: Callable[..., Array] | None, x: Array, *numbers: Array, **attrs: Any
    ) -> bool:
        flat = x.ravel("K")
        if not np.may_share_memory(flat, x):
            return False
        elementwise.fill_in_blocks(self.elementwise_function(name, formula), flat, (flat, *numbers), attrs)
        return True
