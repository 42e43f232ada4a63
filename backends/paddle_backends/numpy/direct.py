"""Entries of the array-API namespace that reach NumPy's C functions directly.

They skip a Python wrapper on each call, and spare most programs the import of array-api-compat.
"""

from typing import Any

import numpy as np

from paddle_backends.protocol import Array


def _reduction(ufunc: Any) -> Any:
    def reduce(x: Array, /, *, axis: Any = None, dtype: Any = None, keepdims: bool = False) -> Array:
        return ufunc.reduce(x, axis, dtype, None, keepdims)

    return reduce


def _reshape(x: Array, /, shape: tuple[int, ...], *, copy: bool | None = None) -> Array:
    return x.reshape(shape) if copy is None else x.reshape(shape, copy=copy)


_ALREADY_STANDARD = """arange asarray broadcast_arrays broadcast_to concat empty empty_like expand_dims eye flip
    full full_like imag moveaxis ones ones_like real squeeze stack where zeros zeros_like
    bool int8 int16 int32 int64 uint8 float32 float64 complex64 complex128"""

ENTRIES: dict[str, Any] = {name: getattr(np, name) for name in _ALREADY_STANDARD.split()} | {
    "sum": _reduction(np.add),
    "prod": _reduction(np.multiply),
    "max": _reduction(np.maximum),
    "min": _reduction(np.minimum),
    "all": _reduction(np.logical_and),
    "any": _reduction(np.logical_or),
    "round": np.rint,
    "clip": lambda x, /, min=None, max=None: x.clip(min, max),
    "reshape": _reshape,
    "astype": lambda x, dtype, /, *, copy=True: x.astype(dtype, copy=copy),
    "permute_dims": lambda x, /, axes: x.transpose(axes),
    "matrix_transpose": lambda x, /: x.mT,
}


def find(name: str) -> Any:
    """The direct entry for `name`, or None."""
    ufunc = vars(np).get(name)
    return ENTRIES.get(name) or (ufunc if isinstance(ufunc, np.ufunc) else None)
