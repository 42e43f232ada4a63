"""Sorting and ranking real values. NaN is the largest value, and equal values keep their order."""

import math

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.extras.indexing import take_along
from paddle_backends.index_width import gives_indices
from paddle_backends.protocol import Array, Backend
from paddle_backends.thresholds import FEW_SEARCHES


@extra
def sort_values(b: Backend, x: Array, axis: int, descending: bool) -> Array:
    return b.xp.sort(x, axis=axis, descending=descending)


@extra
def first_in_order(b: Backend, x: Array, count: int, axis: int, descending: bool) -> Array:
    """The int64 indices of the first `count` elements of sorted `x`."""
    order = b.xp.argsort(x, axis=axis, descending=descending, stable=True)
    return b.copy(order[(*[slice(None)] * axis, slice(0, count), ...)])


@extra
def extreme_index(b: Backend, x: Array, axis: int | None, keepdims: bool, largest: bool) -> Array:
    """The index of the first largest or smallest element. Here alone, NaN is skipped."""
    xp = b.xp
    if b.dtype_name(x.dtype).startswith(("float", "bfloat")):
        x = xp.where(xp.isnan(x), xp.full((), float("-inf" if largest else "inf"), dtype=x.dtype), x)
    return (xp.argmax if largest else xp.argmin)(x, axis=axis, keepdims=keepdims)


@extra
def mode_index(b: Backend, x: Array, axis: int) -> Array:
    """The index of the last occurrence of the smallest most frequent value, with `axis` kept."""
    order = first_in_order(b, x, x.shape[axis], axis, False)

    @gives_indices
    def end_of_longest_run(values: np.ndarray) -> np.ndarray:
        values = values.swapaxes(axis, -1)
        steps, starts = np.arange(values.shape[-1]), np.zeros(values.shape, np.int64)
        starts[..., 1:] = steps[1:] * (values[..., 1:] != values[..., :-1])
        return (steps - np.maximum.accumulate(starts, -1)).argmax(-1, keepdims=True).swapaxes(axis, -1)

    return take_along(b, order, on_host(b, end_of_longest_run, take_along(b, x, order, axis)), axis)


@extra
def row_order(b: Backend, rows: Array) -> Array:
    """The indices that sort the rows of a matrix like words in a dictionary."""
    return on_host(b, gives_indices(lambda rows: np.lexsort(rows.T[::-1])), rows)


@gives_indices
def bisect(ordered: np.ndarray, values: np.ndarray, right: bool) -> np.ndarray:
    """A binary search for all values at once. With many values it beats NumPy's, which branches at each step."""
    if ordered.ndim == 1 and values.size < FEW_SEARCHES:
        return ordered.searchsorted(values, "right" if right else "left")
    length, flat = ordered.shape[-1], ordered.ravel()
    starts = (np.arange(math.prod(ordered.shape[:-1])) * length).reshape(*ordered.shape[:-1], 1)
    found, passes = np.broadcast_to(starts, values.shape).copy(), np.less_equal if right else np.less
    while length:  # the answer lies in `found` to `found + length`
        half = max(length // 2, 1)
        found += passes(flat[half - 1 :].take(found), values) * half
        length -= half
    found -= starts
    if (is_nan := values != values).any():
        return np.where(is_nan, ordered.shape[-1] if right else (ordered == ordered).sum(-1, keepdims=True), found)
    return found


@extra
def insertion_points(b: Backend, ordered: Array, values: Array, right: bool) -> Array:
    """`searchsorted` in a vector, or for each line of `values` in that line of `ordered`."""
    return on_host(b, bisect, ordered, values, right=right)


@extra
def is_among(b: Backend, x: Array, others: Array, invert: bool) -> Array:
    """`isin`, which the standard has for integers alone."""
    if b.place == "cpu":  # NumPy's is the quickest
        return on_host(b, np.isin, x, others, invert=invert)
    import array_api_extra

    return array_api_extra.isin(x, others, invert=invert, xp=b.namespace())
