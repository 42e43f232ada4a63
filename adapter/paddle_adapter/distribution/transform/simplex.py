"""Transforms from real vectors to vectors that sum to 1."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution import constraint, variable
from paddle_adapter.distribution.operands import Shape
from paddle_adapter.distribution.transform.base import Transform, Type
from paddle_adapter.nn import functional as F


class _ToSimplex(Transform):
    _domain = variable.Independent(variable.real, 1)
    _codomain = variable.Variable(event_rank=1, constraint=constraint.simplex)
    _growth = 0

    def _resized(self, shape: Shape, change: int) -> Shape:
        if not shape:
            raise ValueError(f"{type(self).__name__} needs a shape with at least one axis")
        return (*shape[:-1], shape[-1] + change) if change else shape

    def _forward_shape(self, shape: Shape) -> Shape:
        return self._resized(shape, self._growth)

    def _inverse_shape(self, shape: Shape) -> Shape:
        return self._resized(shape, -self._growth)


class SoftmaxTransform(_ToSimplex):
    """The softmax over the last axis. It is not one-to-one, so it has no Jacobian."""

    _type = Type.OTHER

    def _forward(self, x: Tensor) -> Tensor:
        return F.softmax(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return ops.log(y)


def _from_the_end(x: Tensor) -> Tensor:
    """Running sums that start at the last element."""
    return ops.flip(ops.cumsum(ops.flip(x, -1), -1), -1)


def _log_pieces_to_come(x: Tensor) -> Tensor:
    """The shift of the logits that makes zeros break the stick evenly."""
    return ops.log(_from_the_end(ops.ones_like(x)))


class StickBreakingTransform(_ToSimplex):
    """Each of K logits takes its share of what is left of a unit stick, which gives K + 1 pieces."""

    _type = Type.BIJECTION
    _growth = 1

    def _logs(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of each break, and the logarithm of the length that it leaves."""
        logits = x - _log_pieces_to_come(x)
        return logits, ops.cumsum(F.log_sigmoid(-logits), -1)

    @keeping
    def _forward(self, x: Tensor) -> Tensor:
        logits, left = self._logs(x)
        whole = ops.zeros_like(ops.sum(left, -1, keepdim=True))
        return ops.exp(ops.concat([whole, left], -1) + ops.concat([F.log_sigmoid(logits), whole], -1))

    def _inverse(self, y: Tensor) -> Tensor:
        pieces = y[..., :-1]
        return ops.log(pieces / (1 - ops.cumsum(pieces, -1))) + _log_pieces_to_come(pieces)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        logits, left = self._logs(x)
        return ops.sum(left + F.log_sigmoid(logits), -1)
