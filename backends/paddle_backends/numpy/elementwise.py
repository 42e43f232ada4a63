"""Running elementwise functions: directly when small; in cache-sized blocks, on all threads, when large."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.channels import unbuffered
from paddle_backends.numpy.threads import even_blocks, for_each
from paddle_backends.numpy_versions import with_dtype_kept
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.thresholds import (
    BLOCK,
    CHEAP_THREAD_BYTES,
    LARGE,
    SHARED_BLOCK,
    TINY_ROW,
    UFUNC_THREAD_BYTES,
)

_CHEAP_NAMES = """absolute add between bitwise_and bitwise_or bitwise_xor ceil divide equal floor fmax fmin greater
    greater_equal hardtanh invert isfinite isinf isnan less less_equal logical_and logical_not logical_or logical_xor
    maximum minimum multiply negative not_equal relu rint signbit square subtract trunc"""
_CHEAP = frozenset(_CHEAP_NAMES.split())
"""One pass, at the speed of memory."""


def prepare(function: Callable[..., Array], result: np.dtype, half: np.dtype | None) -> Callable[..., Array]:
    """`function`, silenced and always giving an array. Operands of dtype `half` reach it as float32."""
    whole = with_dtype_kept(function, result)

    def general(*arrays: Array, **attrs: Any) -> Array:
        for array in arrays:
            if array.size >= LARGE:
                return in_blocks(function, arrays, attrs, result)
        return np.asarray(quiet().run(whole, *arrays, **attrs))

    def widened(*arrays: Array, **attrs: Any) -> Array:
        return function(*[a.astype(np.float32) if a.dtype == half else a for a in arrays], **attrs)

    def in_float32(*arrays: Array, **attrs: Any) -> Array:
        if np.broadcast(*arrays).size > BLOCK:
            return in_blocks(widened, arrays, attrs, result)
        return quiet().run(lambda: np.asarray(widened(*arrays, **attrs), result))

    return general if half is None else in_float32


def _aligned(arrays: Sequence[Array], result: np.dtype) -> tuple[Array, list[Array]]:
    """A result laid out like the largest operand; then it and the operands as views of one shape, in memory order."""
    full = [a for a in arrays if a.ndim]
    shape = full[0].shape
    if all([a.shape == shape and a.flags.c_contiguous for a in full]):
        out = np.empty(shape, result)
        return out, [a.reshape(-1) if a.ndim else a for a in (out, *arrays)]
    shape = np.broadcast(*arrays).shape
    largest = max(arrays, key=np.size)
    order = list(range(len(shape)))
    if largest.shape == shape and 0 not in largest.strides:
        order.sort(key=lambda axis: -abs(largest.strides[axis]))
    out = np.empty([shape[axis] for axis in order], result)
    operands = [a if a.ndim == 0 else np.broadcast_to(a, shape).transpose(order) for a in arrays]
    return out.transpose(sorted(range(len(order)), key=order.__getitem__)), [out, *operands]


def in_blocks(
    function: Callable[..., Array], arrays: Sequence[Array], attrs: dict[str, Any], result: np.dtype
) -> Array:
    """Apply `function` block by block."""
    out, (target, *operands) = _aligned(arrays, result)
    fill_in_blocks(function, target, operands, attrs)
    return out


def fill_in_blocks(
    function: Callable[..., Array], target: Array, operands: Sequence[Array], attrs: dict[str, Any]
) -> None:
    """Each operand is 0-D, or has the shape of `target` and may be it. If it takes `out`, `function` writes there."""
    is_ufunc = isinstance(function, np.ufunc)
    takes_out = is_ufunc or "out" in (getattr(function, "__kwdefaults__", None) or ())

    def fill(block: tuple[Any, ...]) -> None:
        parts = [operand[block] if operand.ndim else operand for operand in operands]
        if takes_out:
            function(*parts, **attrs, out=target[block])
        else:
            target[block] = function(*parts, **attrs)

    def fill_by_columns(block: tuple[Any, ...]) -> None:
        for column in range(target.shape[-1]):
            fill((*block, column))

    is_cheap = getattr(function, "__name__", "") in _CHEAP
    alone = max([a.nbytes for a in (target, *operands)]) < (
        CHEAP_THREAD_BYTES if is_cheap else UFUNC_THREAD_BYTES if is_ufunc else 0
    )
    # With no temporaries, small blocks gain nothing.
    limit = target.size if is_ufunc or is_cheap else SHARED_BLOCK if takes_out else BLOCK
    keys = [(...,)] if alone or target.size <= BLOCK else even_blocks(target.shape, limit)
    run = unbuffered(fill, target.shape[-1]) if target.ndim > 1 else fill
    # Not with one operand: NumPy 2.4's `isnan`, `negative` and others write wrongly to a strided `out`.
    if target.ndim > 1 and 1 < target.shape[-1] <= TINY_ROW and is_cheap and len(operands) > 1:
        run, keys = fill_by_columns, blocks(target.shape, BLOCK)
    for_each(run, keys, alone)
