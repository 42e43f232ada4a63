"""Reading weighted bags of a table's rows, which is how regions and deformed kernels sample a map."""

from __future__ import annotations

from paddle_adapter import tensor as T
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    as_type,
    full_on,
    primitive,
    reshaped,
)
from paddle_backends.extras import bags


@primitive(
    lambda g, weights, index, starts, table_shape: _bag_spread(g, weights, index, starts, rows=table_shape[0]),
    lambda g, table, index, starts: bag_dots(g, table, index, starts),
    None,
    None,
)
def bag_sums(b: Backend, table: Array, weights: Array, index: Array, starts: Array) -> Array:
    return bags.bag_sums(b, table, weights, index, starts)


@primitive(
    lambda g, weights, index, starts: bag_sums(g, weights, index, starts),
    lambda g, values, index, starts: bag_dots(values, g, index, starts),
    None,
    None,
)
def _bag_spread(b: Backend, values: Array, weights: Array, index: Array, starts: Array, *, rows: int) -> Array:
    return bags.bag_spread(b, values, weights, index, starts, rows)


@primitive(
    lambda g, table, index, starts: bag_sums(table, g, index, starts),
    lambda g, values, index, starts, table_shape: _bag_spread(values, g, index, starts, rows=table_shape[0]),
    None,
    None,
)
def bag_dots(b: Backend, values: Array, table: Array, index: Array, starts: Array) -> Array:
    return bags.bag_dots(b, values, table, index, starts)


@primitive()
def _rows_of_maxima(b: Backend, table: Array, index: Array, starts: Array) -> Array:
    return bags.bag_maxima(b, table, index, starts, True)


def _to_maxima(g: Tensor, table: Tensor, index: Tensor, starts: Tensor) -> Tensor:
    b, (height, width) = g._backend, table._shape
    if not height:  # every bag is empty
        return full_on(b, table._shape, 0, g.dtype)
    rows = _rows_of_maxima(table, index, starts)
    places, shares = rows * width + arange_on(b, width), g * as_type(starts[1:] > starts[:-1], g.dtype)[:, None]
    zeros = full_on(b, (height * width,), 0, g.dtype)
    return reshaped(T.index_add(zeros, T.flatten(places), 0, T.flatten(shares)), table._shape)


@primitive(_to_maxima, None, None)
def bag_maxima(b: Backend, table: Array, index: Array, starts: Array) -> Array:
    return bags.bag_maxima(b, table, index, starts, False)
