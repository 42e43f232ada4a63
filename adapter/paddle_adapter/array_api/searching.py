"""The standard's searching, sorting and sets."""

from __future__ import annotations

from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.array_api.dtypes import alike, truth
from paddle_adapter.array_api.manipulation import flat, reshape
from paddle_adapter.core import Tensor, as_type, invalid
from paddle_adapter.core.dtypes import bool_, int64


def argmax(x: Tensor, /, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    return ops.argmax(x, axis, keepdims)


def argmin(x: Tensor, /, *, axis: int | None = None, keepdims: bool = False) -> Tensor:
    return ops.argmin(x, axis, keepdims)


def nonzero(x: Tensor, /) -> tuple[Tensor, ...]:
    if not x.ndim:
        raise invalid("nonzero needs an array of one dimension or more")
    return tuple(ops.unbind(ops.nonzero(truth(x)), 1))


def searchsorted(x1: Tensor, x2: Any, /, *, side: str = "left", sorter: Tensor | None = None) -> Tensor:
    edges, values = alike(x1, x2)
    return reshape(ops.searchsorted(edges, flat(values), side=side, sorter=sorter), values._shape)


def argsort(x: Tensor, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Tensor:
    return ops.argsort(x, axis, descending, stable)


def sort(x: Tensor, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Tensor:
    return ops.sort(x, axis, descending, stable)


def isin(x1: Any, x2: Any, /, *, invert: bool = False) -> Tensor:
    x, among = alike(x1, x2)
    _, _, groups, _ = unique_all(ops.concat([flat(x), flat(among)]))
    found = ops.isin(groups[: x.size], groups[x.size :], invert=invert)
    return reshape(found, x._shape)


class UniqueAll(NamedTuple):
    values: Tensor
    indices: Tensor
    inverse_indices: Tensor
    counts: Tensor


class UniqueCounts(NamedTuple):
    values: Tensor
    counts: Tensor


class UniqueInverse(NamedTuple):
    values: Tensor
    inverse_indices: Tensor


def _ordered(x: Tensor) -> Tensor:
    """A stable order in which equal values are neighbours."""
    if x.dtype.kind != "c":
        return argsort(as_type(x, int64) if x.dtype is bool_ else x)
    first = argsort(ops.imag(x))
    return first[argsort(ops.real(x)[first])]


def unique_all(x: Tensor, /) -> UniqueAll:
    """Each NaN is a value of its own, and gradients reach the first of each value."""
    order = _ordered(items := flat(x))
    ordered = items[order]
    is_first = ops.concat([order[:1] >= 0, ordered[1:] != ordered[:-1]])
    (starts,) = nonzero(is_first)
    inverse = (ops.cumsum(as_type(is_first, int64)) - 1)[argsort(order)]
    ends = ops.concat([starts[1:], ops.full_like(starts[:1], items.size)])
    return UniqueAll(ordered[starts], order[starts], reshape(inverse, x._shape), ends - starts)


def unique_counts(x: Tensor, /) -> UniqueCounts:
    found = unique_all(x)
    return UniqueCounts(found.values, found.counts)


def unique_inverse(x: Tensor, /) -> UniqueInverse:
    found = unique_all(x)
    return UniqueInverse(found.values, found.inverse_indices)


def unique_values(x: Tensor, /) -> Tensor:
    return unique_all(x).values
