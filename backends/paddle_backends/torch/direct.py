"""Entries of the array-API namespace that reach torch directly.

array-api-compat's wrappers promote their operands, which here always have one dtype already.
"""

from operator import attrgetter
from typing import Any

import torch

from paddle_backends.protocol import Array
from paddle_backends.tanh import NUMERATORS, SATURATED
from paddle_backends.thresholds import LARGE_PASS, TORCH_LARGE, TORCH_MANY_FLAGS
from paddle_backends.torch import reuse


def _sum(x: Array, /, *, axis: Any = None, dtype: Any = None, keepdims: bool = False) -> Array:
    if axis == ():  # torch would reduce everything
        return x.to(dtype or x.dtype, copy=True)
    return x.sum(axis, bool(keepdims), dtype=dtype)


def _prod(x: Array, /, *, axis: Any = None, dtype: Any = None, keepdims: bool = False) -> Array:
    axes = range(x.ndim) if axis is None else axis if isinstance(axis, tuple) else (axis,)
    if len(axes) == x.ndim and not keepdims:
        return x.prod(dtype=dtype)
    out = x.unsqueeze(0).prod(0, dtype=dtype) if not axes else x
    for one in sorted([one % x.ndim for one in axes], reverse=True):  # torch takes one axis at a time
        out = out.prod(one, bool(keepdims), dtype=dtype)
    return out


def _reduction(function: Any) -> Any:
    def reduce(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
        if axis == () or x.ndim == 0:
            return function(x.unsqueeze(0), 0)
        return function(x, tuple(range(x.ndim)) if axis is None else axis, bool(keepdims))

    return reduce


def _truth_reduction(function: Any, extreme: Any) -> Any:
    plain, of_bytes = _reduction(function), _reduction(extreme)

    def reduce(x: Array, /, *, axis: Any = None, keepdims: bool = False) -> Array:
        if x.dtype is torch.bool and x.numel() > TORCH_MANY_FLAGS:
            return of_bytes(x.view(torch.uint8), axis=axis, keepdims=keepdims).view(torch.bool)
        return plain(x, axis=axis, keepdims=keepdims).bool()  # torch answers uint8 with uint8

    return reduce


def _scan(function: Any) -> Any:
    return lambda x, /, *, axis=0, dtype=None: function(x, axis, dtype=dtype)


def _sign(x: Array, /) -> Array:
    signs = x.sgn()
    return signs.add_(x.clamp(0, 0)) if x.is_floating_point() else signs  # brings back the NaN that sgn made 0


def tanh(x: Array, /) -> Array:
    if x.numel() < 2 * TORCH_LARGE or x.dtype is not torch.float32 or not x.is_cpu:
        return torch.tanh(x)
    out, one = x.clamp(-SATURATED, SATURATED), x.new_ones(())
    for part in out.as_strided((out.numel(),), (1,)).split(LARGE_PASS):  # each stays in the cache
        part.mul_(NUMERATORS[0])
        for numerator in NUMERATORS:
            part.addcdiv_(one, part, value=numerator)
        part.reciprocal_()
    return out


_ALREADY_STANDARD = """atan2 bitwise_and bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor
    broadcast_to copysign floor_divide hypot logaddexp matmul maximum minimum pow remainder where"""

ENTRIES: dict[str, Any] = {name: getattr(torch, name) for name in _ALREADY_STANDARD.split()} | {
    "add": reuse.add,
    # torch's longer names are aliases, which cost a second dispatch.
    "subtract": torch.sub,
    "multiply": torch.mul,
    "divide": torch.div,
    "equal": torch.eq,
    "not_equal": torch.ne,
    "greater": torch.gt,
    "greater_equal": torch.ge,
    "less": torch.lt,
    "less_equal": torch.le,
    "conj": torch.conj_physical,
    "sign": _sign,
    "tanh": tanh,
    "clip": lambda x, /, min=None, max=None: x.clone() if min is None and max is None else x.clamp(min, max),
    "sum": _sum,
    "count_nonzero": lambda x, /, **options: _sum(x.bool(), **options, dtype=torch.int64),
    "mean": _reduction(torch.mean),
    "prod": _prod,
    "max": _reduction(torch.amax),
    "min": _reduction(torch.amin),
    "any": _truth_reduction(torch.any, torch.amax),
    "all": _truth_reduction(torch.all, torch.amin),
    "cumulative_sum": _scan(torch.cumsum),
    "cumulative_prod": _scan(torch.cumprod),
    "astype": lambda x, dtype, /, *, copy=True: x.to(dtype, False, copy),
    "concat": lambda arrays, /, *, axis=0: torch.cat(arrays, axis),
    "permute_dims": lambda x, /, axes: torch.permute(x, axes),
    "matrix_transpose": attrgetter("mT"),
    "reshape": lambda x, /, shape, *, copy=None: torch.reshape(x.clone() if copy else x, shape),
}
