"""Distances between tensors, and between their rows."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    as_type,
    broadcast_shapes,
    check_kind,
    invalid,
    is_known,
    largest,
    op,
    primitive,
    widen,
)
from paddle_adapter.core.dtypes import real_dtype
from paddle_adapter.tensor.linalg.matrices import require
from paddle_adapter.tensor.linalg.matrix_product import as_column, as_row, in_one_dtype, product, swap_last_axes
from paddle_adapter.tensor.linalg.norms import p_norm
from paddle_backends.extras.products import float_matmul

_MODES = ("use_mm_for_euclid_dist_if_necessary", "use_mm_for_euclid_dist", "donot_use_mm_for_euclid_dist")
_FEW_ROWS = 25
_DIFFERENCES_AT_ONCE = 1 << 19


@op
def dist(x: Tensor, y: Tensor, p: float = 2, name: str | None = None) -> Tensor:
    """The p-norm of all of `x - y`."""
    difference = x - y
    return p_norm("dist", difference, p, tuple(range(difference.ndim)))


def _euclidean_gradients(g: Tensor, x: Tensor, y: Tensor, out: Tensor) -> tuple[Tensor, Tensor]:
    pull = g / ops.where(out == 0, math.inf, out)
    return (
        x * ops.sum(pull, -1, keepdim=True) - product(pull, y),
        y * swap_last_axes(ops.sum(pull, -2, keepdim=True)) - product(pull, x, True),
    )


@primitive(joint=_euclidean_gradients)
def _euclidean_by_product(b: Backend, x: Array, y: Array) -> Array:
    xp = b.xp
    x_squares, y_squares = xp.sum(x * x, axis=-1, keepdims=True), xp.sum(y * y, axis=-1, keepdims=True)
    # Two more columns make the product add the squares too.
    left = xp.concat([x * -2, x_squares, xp.ones_like(x_squares)], axis=-1)
    right = xp.concat([y, xp.ones_like(y_squares), y_squares], axis=-1)
    return xp.sqrt(xp.maximum(float_matmul(b)(left, xp.matrix_transpose(right)), xp.zeros((), dtype=x.dtype)))


def _by_differences(name: str, x: Tensor, y: Tensor, p: float) -> Tensor:
    each_row = math.prod(broadcast_shapes(name, x._shape[:-2], y._shape[:-2])) * math.prod(y._shape[-2:])
    rows, others = x._shape[-2], ops.unsqueeze(y, -3)
    blocks = [x]
    if is_known(rows, each_row) and rows * each_row > _DIFFERENCES_AT_ONCE:
        step = max(_DIFFERENCES_AT_ONCE // each_row, 1)
        blocks = ops.split(x, [min(step, rows - start) for start in range(0, rows, step)], -2)
    parts = [p_norm(name, as_row(block) - others, p, (max(x.ndim, y.ndim),)) for block in blocks]
    return parts[0] if len(parts) == 1 else ops.concat(parts, -2)


@op(aliases={"x1": "x", "x2": "y"})
def cdist(
    x: Tensor,
    y: Tensor,
    p: float = 2.0,
    compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
    name: str | None = None,
) -> Tensor:
    """The p-norm distance from each row of `x` to each row of `y`."""
    if compute_mode not in _MODES:
        raise invalid(f"cdist needs a compute_mode among {_MODES}, but got {compute_mode!r}")
    fits = min(x.ndim, y.ndim) >= 2 and not x._shape[-1] != y._shape[-1]
    require(fits, "cdist needs matrices with rows of one length", x, y)
    require(p >= 0, f"cdist needs p to be 0 or more, not {p}")
    x, y = in_one_dtype("cdist", x * 1.0 if x.dtype.kind == "i" else x, y)
    check_kind("cdist", x, "fc")
    many_rows = largest(x._shape[-2], y._shape[-2]) > _FEW_ROWS
    if p == 2 and x.dtype.kind == "f" and compute_mode in _MODES[0 if many_rows else 1 : 2]:
        out = _euclidean_by_product(widen(x), widen(y))
    else:
        out = _by_differences("cdist", widen(x), widen(y), p)
    return as_type(out, real_dtype(x.dtype))


@op
def pdist(x: Tensor, p: float = 2.0, name: str | None = None) -> Tensor:
    """The p-norm distance between each two rows of a matrix, in the order of the upper triangle."""
    require(x.ndim == 2, "pdist needs a matrix", x)
    rows = arange_on(x._backend, x._shape[0])
    return ops.masked_select(_by_differences("pdist", x, x, p), as_column(rows) < rows)
