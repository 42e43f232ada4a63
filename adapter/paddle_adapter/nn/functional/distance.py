"""Distances, similarities and unit vectors."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_axis, as_factor, as_type, op, same_shape, widen, write_out
from paddle_adapter.tensor.linalg import pdist, vector_norm

__all__ = ["cosine_similarity", "normalize", "pairwise_distance", "pdist"]


@op
def normalize(
    x: Tensor,
    p: float = 2,
    axis: int = 1,
    epsilon: float = 1e-12,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`x` divided by its p-norm along `axis`, or by `epsilon` if that is larger.

    `axis` defaults to 1, not to the last.

    >>> paddle.nn.functional.normalize(paddle.to_tensor([[3.0, 4.0]]), p=1).tolist()
    [[0.4285..., 0.5714...]]
    """
    wide = widen(x)
    norms = vector_norm(wide, p, as_axis(axis, x.ndim, "normalize"), True)
    return write_out(out, as_type(wide / ops.clip(norms, epsilon), x.dtype))


@op
def cosine_similarity(x1: Tensor, x2: Tensor, axis: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along `axis`; the product of their norms counts as at least `eps`."""
    first, second = (
        ops.broadcast_tensors([widen(x1), widen(x2)])
        if not same_shape(x1._shape, x2._shape)
        else (widen(x1), widen(x2))
    )
    squares = ops.sum(first * first, axis) * ops.sum(second * second, axis)
    cosines = ops.sum(first * second, axis) / ops.sqrt(ops.clip(squares, eps * eps))
    return as_type(cosines, x1.dtype) if x1.dtype.is_half else cosines


@op(aliases={"x1": "x", "x2": "y"})
def pairwise_distance(
    x: Tensor, y: Tensor, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The p-norm of `x - y + epsilon` along the last axis."""
    return vector_norm(x - y + as_factor(epsilon, "epsilon"), p, -1, keepdim)
