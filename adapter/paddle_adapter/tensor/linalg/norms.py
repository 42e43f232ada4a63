"""Norms of vectors and matrices."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DTypeLike,
    IntsLike,
    Tensor,
    as_axes,
    as_axis,
    as_dtype,
    as_ints,
    as_number,
    as_type,
    check_kind,
    filled_like,
    invalid,
    op,
    permuted,
    primitive,
    reshaped,
    unreduce,
    widen,
    write_out,
)
from paddle_adapter.core.dtypes import real_dtype
from paddle_adapter.tensor.linalg.factors import singular_values
from paddle_adapter.tensor.linalg.matrices import check_matrices
from paddle_adapter.tensor.linalg.solvers import inverse
from paddle_backends.extras import reductions

_MATRIX_ORDERS = ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf)


def _norm_gradient(g: Tensor, x: Tensor, out: Tensor, p: float, axes: tuple[int, ...]) -> Tensor:
    if p == 0:
        return filled_like(x, 0)
    g, out = unreduce(g, x._shape, axes), unreduce(out, x._shape, axes)
    if p == 1:
        return g * ops.sign(x)
    if math.isinf(p):
        return ops.where(ops.abs(x) == out, g * ops.sign(x), 0)
    share = x / ops.where(out == 0, math.inf, out)
    if p == 2:
        return share * g
    return g * ops.sign(share) * ops.where(share == 0, 1, ops.abs(share)) ** (p - 1)


_norm = primitive(_norm_gradient, wide=True, inputs=["x"])(reductions.reduce_norm)


def p_norm(name: str, x: Tensor, p: Any, axes: tuple[int, ...], keepdim: bool = False) -> Tensor:
    """The p-norm over sorted `axes`."""
    if type(p) is not float and type(p) is not int:
        p = as_number(p, f"The order of the vector norm in {name}")
    if x.dtype.kind != "f":
        check_kind(name, x, "c")
        x = ops.abs(x)
    return _norm(x, p=float(p), axes=axes, keepdim=keepdim)


def _matrix_norm(name: str, x: Tensor, p: float | str, axis: IntsLike, keepdim: bool) -> Tensor:
    pair = [as_axis(one, x.ndim, name) for one in as_ints(axis, f"The axis of {name}")]
    if len(pair) != 2 or pair[0] == pair[1]:
        raise invalid(f"{name} needs two different axes for a matrix norm, but got {pair}")
    if p not in _MATRIX_ORDERS:
        raise invalid(f"{name} needs the order of a matrix norm to be one of {_MATRIX_ORDERS}, but got {p!r}")
    axes = tuple(sorted(pair))
    if p == "fro":
        return p_norm(name, x, 2, axes, keepdim)
    if p in ("nuc", 2, -2):
        check_kind(name, x, "fc")
        parts = singular_values(permuted(x, axes=(*[one for one in range(x.ndim) if one not in pair], *pair)))
        along = (parts.ndim - 1,)
    else:
        added, other = pair if p in (1, -1) else pair[::-1]
        parts, along = p_norm(name, x, 1, (added,)), (other - (other > added),)
    if isinstance(p, str) or 0 in parts._shape:
        out = p_norm(name, parts, 1, along)
    else:
        out = ops.max(parts, along) if p > 0 else ops.min(parts, along)
    return reshaped(out, tuple([1 if one in pair else size for one, size in enumerate(x._shape)])) if keepdim else out


@op(aliases={"ord": "p"})
def vector_norm(
    x: Tensor,
    p: float = 2.0,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Tensor:
    """The p-norm of the elements along `axis`; by default, of all."""
    if dtype is not None:
        x = as_type(x, as_dtype(dtype))
    return p_norm("vector_norm", x, p, as_axes(axis, x._array.ndim, "vector_norm"), keepdim)


@op(aliases={"ord": "p"})
def matrix_norm(
    x: Tensor, p: float | str = "fro", axis: Sequence[int] = [-2, -1], keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The Frobenius ("fro"), nuclear ("nuc") or induced norm of the matrices on two axes."""
    return _matrix_norm("matrix_norm", x, p, axis, keepdim)


@op(aliases={"ord": "p", "A": "x"})
def norm(
    x: Tensor,
    p: float | str | None = None,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    out: Tensor | None = None,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """A matrix norm if `axis` is a pair or `p` is "nuc", and else a vector norm. The order defaults to 2.

    Without `axis`, it takes all elements as one vector. Over a pair, order 2 is the largest singular value: for the
    Frobenius norm, pass "fro".

    >>> paddle.norm(paddle.to_tensor([[3.0, 4.0], [6.0, 8.0]]), axis=1).tolist()
    [5.0, 10.0]
    """
    if dtype is not None:
        x = as_type(x, as_dtype(dtype))
    if axis is not None and type(axis) is not int:
        axis = as_ints(axis, "The axis of norm")
    if p == "nuc" or (isinstance(axis, tuple) and len(axis) == 2):
        result = _matrix_norm("norm", x, 2 if p is None else p, list(range(x.ndim)) if axis is None else axis, keepdim)
    else:
        result = p_norm("norm", x, 2 if p is None or p == "fro" else p, as_axes(axis, x._array.ndim, "norm"), keepdim)
    return result if out is None else write_out(out, result)


@op
def cond(x: Tensor, p: float | str | None = None, name: str | None = None) -> Tensor:
    """The condition number of each matrix in the norm `p`, by default 2."""
    spectral = p in (None, 2, -2)
    check_matrices("cond", x, square=not spectral)
    wide = widen(x)
    if p is not None and not spectral:
        out = _matrix_norm("cond", wide, p, (-2, -1), False) * _matrix_norm("cond", inverse(wide), p, (-2, -1), False)
    elif 0 in x._shape[-2:]:
        out = _matrix_norm("cond", wide, "fro", (-2, -1), False)
    else:
        values = singular_values(wide)
        out = values[..., -1] / values[..., 0] if p == -2 else values[..., 0] / values[..., -1]
    return as_type(out, real_dtype(x.dtype))
