"""Entries of the array-API namespace that reach torch directly.

array-api-compat's wrappers promote their operands, which here always have one dtype already.
"""

from typing import Any

import torch

from paddle_backends.protocol import Array


def _sum(x: Array, /, *, axis: Any = None, dtype: Any = None, keepdims: bool = False) -> Array:
    if axis == ():  # torch would reduce everything
        return x.to(dtype or x.dtype, copy=True)
    return x.sum(axis, keepdims, dtype=dtype)


_ALREADY_STANDARD = """add atan2 bitwise_and bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor
    broadcast_to copysign divide floor_divide greater greater_equal hypot less less_equal logaddexp matmul
    maximum minimum multiply not_equal pow remainder subtract where"""

ENTRIES: dict[str, Any] = {name: getattr(torch, name) for name in _ALREADY_STANDARD.split()} | {
    "equal": torch.eq,
    "conj": torch.conj_physical,
    "sum": _sum,
    "astype": lambda x, dtype, /, *, copy=True: x.to(dtype, False, copy),
    "concat": lambda arrays, /, *, axis=0: torch.cat(arrays, axis),
    "permute_dims": lambda x, /, axes: x.permute(axes),
    "reshape": lambda x, /, shape, *, copy=None: (x.clone() if copy else x).reshape(shape),
}
CREATORS: dict[str, Any] = {"empty": torch.empty, "ones": torch.ones, "zeros": torch.zeros}
