"""Reductions and scans of large arrays: on all threads, with long inner loops, and without drift.

NumPy adds pairwise only along the innermost axis, and is slow when that axis is short.
"""

import itertools
import math
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np

from paddle_backends.blas import free_blas_threads
from paddle_backends.blocks import blocks
from paddle_backends.numpy.threads import for_each, thread_count
from paddle_backends.protocol import Array
from paddle_backends.thresholds import (
    BLOCK,
    DOT_TERMS,
    EINSUM_TERMS,
    LARGE_PASS,
    MANY_LINES,
    MANY_ROWS,
    SERIAL_TERMS,
    SHORT_REDUCTION,
    SHORT_ROW,
    SMALL,
    THREADED_BY_BLAS,
)

_RUN = 16
_UPPER_ONES = np.tri(_RUN, dtype=np.float32).T.copy()


def _in_parts(function: Callable[[slice], object], length: int, size: int) -> None:
    count = min(length, thread_count()) if size >= LARGE_PASS else 1
    if count == 1:
        function(slice(None))
    else:
        for_each(function, [slice(length * i // count, length * (i + 1) // count) for i in range(count)])


def _reduce_rows(ufunc: Any, x: Array, dtype: np.dtype) -> Array:
    """Reduce the last axis of a matrix."""
    count, length = x.shape
    dots = ufunc is np.add and dtype == x.dtype and dtype.char in "fdl"
    piece = EINSUM_TERMS if dots else BLOCK
    if length > 2 * piece and (dots or count < thread_count()):
        whole = length - length % piece
        partials = _reduce_last(ufunc, x[:, :whole].reshape(count, -1, piece), dtype, dots)
        out = _reduce_rows(ufunc, partials, dtype)
        return ufunc(out, ufunc.reduce(x[:, whole:], 1, dtype), out=out) if whole < length else out
    if length >= (SHORT_ROW if dots else SHORT_REDUCTION) or count < MANY_ROWS:
        return _reduce_last(ufunc, x, dtype, dots)
    out = np.empty(count, dtype)

    def by_columns(part: slice) -> None:
        rows, results, step = x[part], out[part], max(BLOCK // length, 1)
        for start in range(0, len(rows), step):
            ufunc.reduce(rows[start : start + step].T.copy(), 0, dtype, results[start : start + step])

    _in_parts(by_columns, count, x.size)
    return out


def _reduce_last(ufunc: Any, x: Array, dtype: np.dtype, dots: bool) -> Array:
    out = np.empty(x.shape[:-1], dtype)
    before = (slice(None),) * (out.ndim > 1 and len(out) < thread_count())

    def reduce(part: slice) -> None:
        key = (*before, part)
        np.einsum("...i->...", x[key], out=out[key]) if dots else ufunc.reduce(x[key], -1, dtype, out[key])

    _in_parts(reduce, out.shape[len(before)], x.size)
    return out


def _reduce_middle(ufunc: Any, x: Array, dtype: np.dtype) -> Array:
    """Reduce the second of three axes."""
    outer, length, inner = x.shape
    if inner == 1 and not (ufunc is np.multiply and length >= EINSUM_TERMS):  # along a row, products are not vectorised
        return _reduce_rows(ufunc, x[:, :, 0], dtype)
    if length > 2 * SERIAL_TERMS:
        # Folding the axis both lengthens the inner loop and makes the sum a tree.
        whole = length - length % SERIAL_TERMS
        folded = _reduce_middle(ufunc, x[:, :whole].reshape(outer, SERIAL_TERMS, -1), dtype)
        out = _reduce_middle(ufunc, folded.reshape(outer, -1, inner), dtype).reshape(outer, inner)
        return ufunc(out, ufunc.reduce(x[:, whole:], 1, dtype), out=out) if whole < length else out
    out = np.empty((outer, inner), dtype)
    if outer >= thread_count():
        _in_parts(lambda part: ufunc.reduce(x[part], 1, dtype, out[part]), outer, x.size)
    else:
        _in_parts(lambda part: ufunc.reduce(x[:, :, part], 1, dtype, out[:, part]), inner, x.size)
    return out


def reduce_large(ufunc: Any, x: Array, axis: int | tuple[int, ...] | None, dtype: Any, keepdims: bool) -> Array:
    """`ufunc.reduce` for an array that is not empty."""
    rank = x.ndim
    axes = range(rank) if axis is None else [one % rank for one in (axis if isinstance(axis, tuple) else (axis,))]
    if all([x.shape[one] == 1 for one in axes]):
        return ufunc.reduce(x, axis, dtype, None, keepdims)
    order = None if x.flags.c_contiguous else sorted(range(rank), key=lambda one: -abs(x.strides[one]))
    long_axes = [one for one in order or range(rank) if x.shape[one] > 1]
    runs = [
        (reduced, math.prod([x.shape[one] for one in run]))
        for reduced, run in itertools.groupby(long_axes, axes.__contains__)
    ]
    out, inner = x.transpose(order) if order else x, 1
    dtype = np.dtype(dtype or x.dtype)
    for reduced, length in reversed(runs):
        if reduced:
            out = _reduce_middle(ufunc, out.reshape(-1, length, inner), dtype)
        else:
            inner *= length
    kept = [1 if one in axes else size for one, size in enumerate(x.shape)]
    if order:
        out = out.reshape([kept[one] for one in order]).transpose(np.argsort(order))
    return out.reshape(kept if keepdims else [size for one, size in enumerate(kept) if one not in axes])


def _sum_in_runs(rows: Array, out: Array) -> bool:
    """Running sums along rows, five times faster than NumPy's: a matrix product sums each short run.

    False if they are not all finite, since the product's zeros turn an infinity into NaN.
    """
    count, length = rows.shape
    whole = length - length % _RUN
    with free_blas_threads() if whole * _RUN > THREADED_BY_BLAS else nullcontext():
        runs = np.matmul(rows[:, :whole].reshape(count, -1, _RUN), _UPPER_ONES, out[:, :whole].reshape(count, -1, _RUN))
    # Each carry is the very sum that ends its run, so that sums of positive terms never fall.
    carries = np.add.accumulate(runs[..., -1], 1, np.float64 if length > DOT_TERMS else None)
    np.add(runs[:, 1:], carries[:, :-1, None], runs[:, 1:])
    np.add(np.add.accumulate(rows[:, whole:], 1), carries[:, -1:], out[:, whole:])
    return bool(np.isfinite(carries[:, -1]).all())


def accumulate(ufunc: Any, x: Array, axis: int, dtype: Any) -> Array:
    """`ufunc.accumulate`. Along a long axis, single precision runs in double."""
    dtype = np.dtype(dtype or x.dtype)
    if x.size <= SMALL:
        return ufunc.accumulate(x, axis, dtype)
    axis %= x.ndim
    length = x.shape[axis]
    drifts = dtype.char in "fF" and length > SMALL and ufunc not in (np.maximum, np.minimum)
    working = np.promote_types(dtype, np.float64) if drifts else dtype
    source = x.reshape(math.prod(x.shape[:axis]), length, -1)
    out = np.empty(source.shape, dtype)
    outer, _, inner = source.shape
    in_runs = (
        ufunc is np.add
        and dtype == x.dtype
        and dtype.char in "fd"
        and inner < _RUN
        and length >= max(SHORT_REDUCTION, _RUN)
    )
    in_runs = in_runs and x.size >= 8 * SMALL

    def by_slabs(rows: Any, columns: slice = slice(None)) -> None:
        slabs, results = source[rows][..., columns].swapaxes(0, 1), out[rows][..., columns].swapaxes(0, 1)
        total = results[0] = slabs[0].astype(working)
        for slab, result in zip(slabs[1:], results[1:]):
            if drifts:
                result[...] = ufunc(total, slab, out=total)
            else:
                total = ufunc(total, slab, out=result)

    def by_lines(block: tuple[Any, ...]) -> None:
        if in_runs:
            rows, target = source[block].swapaxes(1, 2).reshape(-1, length), out[block].swapaxes(1, 2)
            sums = target[:, 0] if inner == 1 else np.empty(rows.shape, dtype)
            if _sum_in_runs(rows, sums):
                if inner > 1:
                    target[...] = sums.reshape(target.shape)
                return
        if drifts:
            lines = source[block].astype(working)
            out[block] = ufunc.accumulate(lines, 1, None, lines)
        else:
            ufunc.accumulate(source[block], 1, dtype, out[block])

    # NumPy walks each line in turn, waiting for each sum and missing the cache. Slabs advance many lines at once.
    if inner >= MANY_LINES:
        _in_parts(partial(by_slabs, ...), inner, x.size if outer * inner >= BLOCK else 0)
    else:
        step = max(1, BLOCK // (length * inner))
        is_wide = min(step, outer) * inner >= MANY_LINES and not in_runs
        for_each(by_slabs if is_wide else by_lines, blocks((outer,), step))
    return out.reshape(x.shape)
