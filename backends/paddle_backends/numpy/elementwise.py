"""Running elementwise functions: directly when small; in cache-sized blocks, on all threads, when large."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.threads import for_each, thread_count
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet

LARGE = 1 << 18
BLOCK = 1 << 16


def prepare(function: Callable[..., Array], result: np.dtype, half: np.dtype | None) -> Callable[..., Array]:
    """`function`, silenced and always giving an array. Operands of dtype `half` reach it as float32."""

    def general(*arrays: Array, **attrs: Any) -> Array:
        for array in arrays:
            if array.size >= LARGE:
                return in_blocks(function, arrays, attrs, result)
        return np.asarray(quiet().run(function, *arrays, **attrs))

    def widened(*arrays: Array, **attrs: Any) -> Array:
        return function(*[a.astype(np.float32) if a.dtype == half else a for a in arrays], **attrs)

    def in_float32(*arrays: Array, **attrs: Any) -> Array:
        if np.broadcast(*arrays).size > BLOCK:
            return in_blocks(widened, arrays, attrs, result)
        return quiet().run(lambda: np.asarray(widened(*arrays, **attrs), result))

    return general if half is None else in_float32


def in_blocks(
    function: Callable[..., Array], arrays: Sequence[Array], attrs: dict[str, Any], result: np.dtype
) -> Array:
    """Apply `function` block by block. The result is laid out like the largest operand."""
    shape = np.broadcast(*arrays).shape
    largest = max(arrays, key=np.size)
    order = list(range(len(shape)))
    if largest.shape == shape and 0 not in largest.strides:
        order.sort(key=lambda axis: -abs(largest.strides[axis]))
    operands = [a if a.ndim == 0 else np.broadcast_to(a, shape).transpose(order) for a in arrays]
    out = np.empty([shape[axis] for axis in order], result)
    is_ufunc = isinstance(function, np.ufunc)
    takes_out = is_ufunc or "out" in (getattr(function, "__kwdefaults__", None) or ())

    def fill(block: tuple[Any, ...]) -> None:
        parts = [operand[block] if operand.ndim else operand for operand in operands]
        if takes_out:
            function(*parts, **attrs, out=out[block])
        else:
            out[block] = function(*parts, **attrs)

    # A ufunc makes no temporaries, so it gains nothing from small blocks.
    for_each(fill, blocks(out.shape, max(BLOCK, out.size // (2 * thread_count())) if is_ufunc else BLOCK))
    return out.transpose(np.argsort(order))
