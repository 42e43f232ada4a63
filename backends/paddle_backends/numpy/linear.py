"""Linear maps, embeddings and dropout on NumPy."""

import math
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.direct import operand, plain_where
from paddle_backends.numpy.elementwise import BLOCK
from paddle_backends.numpy.products import matmul
from paddle_backends.numpy.reductions import SMALL
from paddle_backends.numpy.small_reductions import reduce_sum
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array, Wanted
from paddle_backends.quiet import imported

_SAME_WIDTH_INTEGER = {"f": np.int32, "d": np.int64}


@NumpyBackend.kernel
def linear(wanted: Wanted, x: Array, weight: Array, bias: Array | None) -> Any:
    if x.dtype.char not in "fd":
        return None
    shape = x.shape
    is_matrix = len(shape) == 2
    rows = x if is_matrix else x.reshape(math.prod(shape[:-1]), shape[-1])
    out = matmul(rows, weight)
    if bias is not None:
        out += bias
    if not wanted and is_matrix:
        return out, None
    flat_shape = out.shape

    def pullback(g: Array) -> list[Array | None]:
        assert wanted
        g = np.ascontiguousarray(g).reshape(flat_shape)  # BLAS takes no broadcast view
        return [
            matmul(g, weight.T).reshape(shape) if wanted[0] else None,
            matmul(rows.T, g) if wanted[1] else None,
            (reduce_sum(g, (0,), False) if g.size <= SMALL else np.add.reduce(g, 0)) if wanted[2] else None,
        ]

    return (out if is_matrix else out.reshape(*shape[:-1], flat_shape[1])), pullback


@NumpyBackend.kernel
def embedding(wanted: Wanted, weight: Array, ids: Array, *, padding_idx: int) -> Any:
    count, width = weight.shape
    flat = ids.reshape(-1).astype(np.int64, copy=False)
    # Read as unsigned, a negative id is too large. The portable form says which id is wrong.
    if weight.dtype.char not in "fd" or not flat.size or np.maximum.reduce(flat.view(np.uint64)) >= count:
        return None
    out = weight.take(flat, 0)
    if padding_idx >= 0:
        out[flat == padding_idx] = 0

    def pullback(g: Array) -> tuple[Array, None]:
        total = _sum_rows(g.reshape(flat.size, width), flat, count)
        if padding_idx >= 0:
            total[padding_idx] = 0
        return total, None

    return out.reshape(*ids.shape, width), pullback


def _sum_rows(rows: Array, ids: Array, count: int) -> Array:
    """`count` rows, each the sum of the `rows` that have its id."""
    if rows.size < 1 << 13:
        total = np.zeros((count, rows.shape[1]), rows.dtype)
        np.add.at(total, ids, rows)
        return total
    csc_array = imported("scipy.sparse").csc_array
    return csc_array((np.ones(ids.size, rows.dtype), ids, np.arange(ids.size + 1)), (count, ids.size)) @ rows


@NumpyBackend.kernel
def dropout(wanted: Wanted, x: Array, keep: Array, *, scale: float) -> Any:
    bits = _SAME_WIDTH_INTEGER.get(x.dtype.char)
    if bits is None:
        return None
    if x.size <= SMALL:
        factor, zero = operand(scale, x.dtype), operand(0, x.dtype)
        return plain_where(keep, x * factor, zero), lambda g: (plain_where(keep, g * factor, zero), None)

    def fill(out: Array, values: Array, flags: Array) -> None:
        pattern = np.multiply(values, scale, out).view(bits)
        pattern *= flags  # as integers, so that a dropped inf becomes 0 too

    def masked(values: Array) -> Array:
        out = np.empty(values.shape, values.dtype)
        if out.size <= BLOCK:
            fill(out, values, keep)
        else:
            flags = np.broadcast_to(keep, out.shape)
            for_each(lambda at: fill(out[at], values[at], flags[at]), blocks(out.shape, BLOCK))
        return out

    return masked(x), lambda g: (masked(g), None)
