"""Reductions, searches and products."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, full_on, permuted, reshaped, summed
from paddle_adapter.core.dtypes import float64, int32, int64
from paddle_adapter.export.rewrites.layout import call, flat, steps_on
from paddle_adapter.graph.trial import META
from paddle_adapter.nn.functional.attention import scores_of

Axes = tuple[int, ...]


def _count_true(x: Tensor, axes: Axes, keepdim: bool) -> Tensor:
    return summed(as_type(x if x.dtype.kind == "b" else x != 0, int64), axes, keepdim)


def _mean(x: Tensor, axes: Axes, keepdim: bool) -> Tensor:
    return summed(x, axes, keepdim) / math.prod([x._shape[axis] for axis in axes])


def _logsumexp(x: Tensor, axes: Axes, keepdim: bool) -> Tensor:
    peak = call("reduce_max", x, axes, True)
    peak = ops.where(ops.isfinite(peak), peak, 0.0)
    total = summed(ops.exp(x - peak), axes, keepdim)
    return ops.log(total) + reshaped(peak, total._shape)


def _norm(x: Tensor, p: float, axes: Axes, keepdim: bool) -> Tensor:
    if p == 0:
        return _count_true(x, axes, keepdim)
    if math.isinf(p):
        return call("reduce_max" if p > 0 else "reduce_min", ops.abs(x), axes, keepdim)
    total = summed(ops.abs(x) if p == 1 else as_type(ops.abs(x), float64) ** p, axes, keepdim)  # it may overflow
    return total if p == 1 else ops.sqrt(total) if p == 2 else total ** (1 / p)


def _with_earlier(x: Tensor, axis: int, fill: Any) -> Tensor:
    """A new axis after `axis`, which holds each element and those before it."""
    size, rank = x._shape[axis], x.ndim + 1
    is_earlier = steps_on(axis + 1, rank, size) <= steps_on(axis, rank, size)
    return ops.where(is_earlier, ops.unsqueeze(x, axis), ops.full([], fill, x.dtype))


def _running_extreme(x: Tensor, *, axis: int, function: str) -> tuple[Tensor, Tensor]:
    limits = ops.iinfo(x.dtype) if x.dtype.kind == "i" else None
    if function == "maximum":
        values = ops.max(_with_earlier(x, axis, limits.min if limits else -math.inf), axis + 1)
    else:
        values = ops.min(_with_earlier(x, axis, limits.max if limits else math.inf), axis + 1)
    if x.dtype.kind == "f":
        values = ops.where(ops.cumsum(as_type(ops.isnan(x), int64), axis) > 0, math.nan, values)
    holders = as_type((x == values) | (x != x), int64) * steps_on(axis, x.ndim, x._shape[axis])
    return values, ops.max(_with_earlier(holders, axis, 0), axis + 1)


def _sort_values(x: Tensor, axis: int, descending: bool) -> Tensor:
    return call("take_along", x, call("first_in_order", x, x._shape[axis], axis, descending), axis)


def _mode_index(x: Tensor, axis: int) -> Tensor:
    order = call("first_in_order", x, x._shape[axis], axis, False)
    ordered = call("take_along", x, order, axis)
    size, rank = x._shape[axis], x.ndim + 1
    is_earlier = steps_on(axis + 1, rank, size) <= steps_on(axis, rank, size)
    runs = _count_true(
        (ops.unsqueeze(ordered, axis) == ops.unsqueeze(ordered, axis + 1)) & is_earlier, (axis + 1,), False
    )
    return call("take_along", order, ops.argmax(runs, axis, keepdim=True), axis)


def _insertion_points(ordered: Tensor, values: Tensor, *, right: bool) -> Tensor:
    edges, each = ordered if ordered.ndim == 1 else ops.unsqueeze(ordered, -2), ops.unsqueeze(values, -1)
    return _count_true(~(edges > each) if right else ~(edges >= each), (values.ndim,), False)


def _is_among(x: Tensor, others: Tensor, *, invert: bool) -> Tensor:
    matches = _count_true(ops.unsqueeze(x, -1) == flat(others), (x.ndim,), False)
    return matches == 0 if invert else matches > 0


def _weigh(bins: Tensor, weights: Tensor, *, length: Any) -> Tensor:
    return call("add_at", full_on(META, (length,), 0, weights.dtype), weights, as_type(bins, int64))


def _bin_of(x: Tensor, *, low: float, high: float, bins: int) -> Tensor:
    scaled = ops.clip((x - low) * bins / (high - low), 0.0, bins - 1.0)
    return ops.where((x >= low) & (x <= high), scaled, float(bins))


def _contracted(x: Tensor, y: Tensor, *, left: Any, right: Any, result: Any) -> Tensor:
    sizes = dict(zip([*left, *right], [*x._shape, *y._shape]))
    batch, inner = [[one for one in left if one in right and (one in result) == kept] for kept in (True, False)]
    rows, columns = [one for one in left if one not in right], [one for one in right if one not in left]

    def grouped(z: Tensor, labels: Any, *groups: list[Any]) -> Tensor:
        ordered = permuted(z, tuple([labels.index(one) for group in groups for one in group]))
        return reshaped(ordered, tuple([math.prod([sizes[one] for one in group]) for group in groups]))

    product = ops.matmul(grouped(x, left, batch, rows, inner), grouped(y, right, batch, inner, columns))
    labels = [*batch, *rows, *columns]
    return permuted(reshaped(product, tuple([sizes[one] for one in labels])), tuple(map(labels.index, result)))


def _kron(x: Tensor, y: Tensor) -> Tensor:
    rank = max(x.ndim, y.ndim)
    outer, inner = [(1,) * (rank - z.ndim) + tuple(z._shape) for z in (x, y)]
    blocks = reshaped(x, tuple([one for size in outer for one in (size, 1)]))
    block = reshaped(y, tuple([one for size in inner for one in (1, size)]))
    return reshaped(blocks * block, tuple([first * second for first, second in zip(outer, inner)]))


def _cross(x: Tensor, y: Tensor, *, axis: int) -> Tensor:
    return ops.roll(x * ops.roll(y, -1, axis) - ops.roll(x, -1, axis) * y, -1, axis)


def _euclidean(x: Tensor, y: Tensor) -> Tensor:
    squares = ops.sum(x * x, -1, keepdim=True) + ops.unsqueeze(ops.sum(y * y, -1), -2)
    return ops.sqrt(ops.clip(squares - ops.matmul(x, y, transpose_y=True) * 2, 0.0))


def _mean_cross_entropy(logits: Tensor, labels: Tensor, *, ignore_index: int) -> Tensor:
    total = call("cross_entropy", logits, labels, ignore_index=ignore_index, scale=1.0)
    return total / as_type(ops.clip(_count_true(labels != ignore_index, (0,), False), 1), total.dtype)


def _attention(q: Tensor, k: Tensor, v: Tensor, bias: Any, keep: Any, *, scale: Any, boost: float, causal: bool) -> Any:
    """A query that may see no key gives zeros. Mending the result costs less than mending its weights."""
    if bias is None or keep is not None:
        return NotImplemented
    blind = ops.all(bias == -math.inf, -1, True)
    weights = call("softmax", scores_of(q, k, scale) + ops.where(blind, 0, bias), axis=3)
    return ops.matmul(as_type(weights, v.dtype), v) * as_type(~blind, v.dtype)


def _of_flags(name: str) -> Callable[..., Any]:
    """Few runtimes reduce flags."""
    return lambda x, *args, **kwargs: (
        call(name, as_type(x, int32), *args, **kwargs) if x.dtype.kind == "b" else NotImplemented
    )


REWRITES: dict[str, Callable[..., Any]] = {
    **{name: _of_flags(name) for name in ("reduce_max", "reduce_min", "reduce_sum", "prod", "extreme_index")},
    "count_true": _count_true,
    "any_of": lambda x: _count_true(x, tuple(range(x.ndim)), False) > 0,
    "reduce_any": lambda x, axes, keepdim: _count_true(x, axes, keepdim) > 0,
    "reduce_all": lambda x, axes, keepdim: _count_true(x == 0, axes, keepdim) == 0,
    "reduce_mean": _mean,
    "reduce_logsumexp": _logsumexp,
    "reduce_norm": _norm,
    "cumprod": lambda x, *, axis: ops.prod(_with_earlier(x, axis, 1), axis + 1),
    "logcumsumexp": lambda x, *, axis: ops.logsumexp(_with_earlier(x, axis, -math.inf), axis + 1),
    "running_extreme": _running_extreme,
    "sort_values": _sort_values,
    "mode_index": _mode_index,
    "insertion_points": _insertion_points,
    "is_among": _is_among,
    "weigh": _weigh,
    "count": lambda bins, *, length: _weigh(bins, ops.ones([], int64), length=length),
    "bin_of": _bin_of,
    "contracted": _contracted,
    "attention": _attention,
    "kron": _kron,
    "cross": _cross,
    "euclidean_by_product": _euclidean,
    "mean_cross_entropy": _mean_cross_entropy,
}
