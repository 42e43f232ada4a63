"""Linear maps, embeddings and dropout on NumPy."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from paddle_backends.blas import free_blas_threads
from paddle_backends.blocks import blocks
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.direct import operand, putmask
from paddle_backends.numpy.indexing import all_below, sums_of_rows, take_slices
from paddle_backends.numpy.products import matmul, matmul_of_halves
from paddle_backends.numpy.small_reductions import reduce_sum
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import BLOCK, SMALL

_SAME_WIDTH_INTEGER = {"f": np.int32, "d": np.int64}


@NumpyBackend.kernel
def linear(wanted: Wanted, x: Array, weight: Array, bias: Array | None) -> Any:
    if x.dtype.char not in "fd":
        is_plain_half = x.itemsize == 2 and x.dtype.kind not in "iu" and wanted is None and bias is None
        return (matmul_of_halves(x, weight), None) if is_plain_half else NotImplemented
    shape = x.shape
    if wanted is None and x.size == shape[-1] and weight.size > BLOCK and weight.flags.c_contiguous:
        with free_blas_threads():  # one row, as for a token: such weights empty the cache, so each step here is slow
            out = np.ascontiguousarray(x) @ weight
        return (out if bias is None else np.add(out, bias, out)), None
    is_matrix = len(shape) == 2
    rows = x if is_matrix else x.reshape(math.prod(shape[:-1]), shape[-1])
    out = matmul(rows, weight)
    if bias is not None:
        out += bias
    pullback = wanted and partial(
        _linear_gradients, wanted, shape, rows if wanted[1] else None, weight if wanted[0] else None
    )
    return (out if is_matrix else out.reshape(*shape[:-1], out.shape[1])), pullback


def _linear_gradients(
    wanted: Sequence[bool], shape: tuple[int, ...], rows: Array, weight: Array, g: Array
) -> list[Array | None]:
    g = np.ascontiguousarray(g).reshape(math.prod(shape[:-1]), g.shape[-1])  # BLAS takes no broadcast view
    return [
        matmul(g, weight.T).reshape(shape) if wanted[0] else None,
        matmul(rows.T, g) if wanted[1] else None,
        (reduce_sum(g, (0,), False) if g.size <= SMALL else np.add.reduce(g, 0)) if wanted[2] else None,
    ]


@NumpyBackend.kernel
def embedding(wanted: Wanted, weight: Array, ids: Array, *, padding_idx: int) -> Any:
    count, width = weight.shape
    flat = ids.reshape(-1).astype(np.int64, copy=False)
    if weight.dtype.char not in "fd" or not flat.size or not all_below(flat, count):
        return NotImplemented  # the portable form says which id is wrong
    has_stray_row = padding_idx >= 0 and weight[padding_idx].any()
    if has_stray_row and count < flat.size:
        weight, has_stray_row = weight.copy(), False
        weight[padding_idx] = 0
    out = take_slices(weight, flat, 0)
    if has_stray_row:
        out[flat == padding_idx] = 0

    def pullback(g: Array) -> tuple[Array, None]:
        total = sums_of_rows(flat, g.reshape(flat.size, width), count)
        if padding_idx >= 0:
            total[padding_idx] = 0
        return total, None

    return out.reshape(*ids.shape, width), pullback


def _fill_kept(out: Array, values: Array, keep: Array, scale: float) -> None:
    pattern = np.multiply(values, scale, out).view(_SAME_WIDTH_INTEGER[out.dtype.char])
    pattern *= keep  # as integers, so that a dropped inf becomes 0 too


def _kept_in_blocks(values: Array, keep: Array, scale: float) -> Array:
    if keep.size < values.size:  # cast once, and not for each element
        keep = keep.astype(_SAME_WIDTH_INTEGER[values.dtype.char])
    out, flags = np.empty(values.shape, values.dtype), np.broadcast_to(keep, values.shape)
    for_each(lambda at: _fill_kept(out[at], values[at], flags[at], scale), blocks(out.shape, BLOCK))
    return out


def _kept(values: Array, keep: Array, scale: float) -> Array:
    size, dtype = values.size, values.dtype
    if size <= SMALL and keep.shape == values.shape:
        out = np.zeros(keep.shape, dtype)
        putmask(out, keep, values * operand(scale, dtype))
        return out
    if size > BLOCK:
        return _kept_in_blocks(values, keep, scale)
    out = np.empty(values.shape, dtype)
    _fill_kept(out, values, keep, scale)
    return out


@NumpyBackend.kernel
def dropout(wanted: Wanted, x: Array, keep: Array, *, scale: float) -> Any:
    if x.dtype.char not in _SAME_WIDTH_INTEGER:
        return NotImplemented
    return _kept(x, keep, scale), lambda g: (_kept(g, keep, scale), None)
