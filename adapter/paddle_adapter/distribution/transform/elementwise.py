"""Transforms of each element by itself."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.distribution import constraint, variable
from paddle_adapter.distribution.formulas import xlogy
from paddle_adapter.distribution.operands import Shape, batch_shape_of, cast_like, require
from paddle_adapter.distribution.transform.base import Transform, Type
from paddle_adapter.nn import functional as F


class AbsTransform(Transform):
    """`abs(x)`. Its inverse gives both preimages."""

    _type = Type.SURJECTION
    _codomain = variable.positive

    def _forward(self, x: Tensor) -> Tensor:
        return ops.abs(x)

    def _inverse(self, y: Tensor) -> tuple[Tensor, Tensor]:
        return ops.neg(y), y

    def _inverse_log_det_jacobian(self, y: Tensor) -> tuple[Tensor, Tensor]:
        zero = cast_like(0.0, y)
        return zero, zero


class AffineTransform(Transform):
    """`loc + scale * x`."""

    _type = Type.BIJECTION

    def __init__(self, loc: Tensor, scale: Tensor) -> None:
        require(loc, TensorData, "loc")
        require(scale, TensorData, "scale")
        self.loc, self.scale = loc, scale

    def _forward(self, x: Tensor) -> Tensor:
        return x * self.scale + self.loc

    def _inverse(self, y: Tensor) -> Tensor:
        return (y - self.loc) / self.scale

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return ops.log(ops.abs(self.scale))

    def _forward_shape(self, shape: Shape) -> Shape:
        return tuple(ops.broadcast_shape(shape, batch_shape_of(self.loc, self.scale)))

    _inverse_shape = _forward_shape


class ExpTransform(Transform):
    """`exp(x)`."""

    _type = Type.BIJECTION
    _codomain = variable.positive

    def _forward(self, x: Tensor) -> Tensor:
        return ops.exp(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return ops.log(y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return x


class PowerTransform(Transform):
    """`x ** power`."""

    _type = Type.BIJECTION
    _codomain = variable.positive

    def __init__(self, power: Tensor) -> None:
        require(power, TensorData, "power")
        self.power = power

    def _forward(self, x: Tensor) -> Tensor:
        return x**self.power

    def _inverse(self, y: Tensor) -> Tensor:
        return y ** (1 / self.power)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return ops.log(ops.abs(self.power)) + xlogy(self.power - 1, ops.abs(x))

    def _forward_shape(self, shape: Shape) -> Shape:
        return tuple(ops.broadcast_shape(shape, self.power.shape))

    _inverse_shape = _forward_shape


class SigmoidTransform(Transform):
    """`1 / (1 + exp(-x))`."""

    _codomain = variable.Variable(constraint=constraint.Range(0.0, 1.0))

    def _forward(self, x: Tensor) -> Tensor:
        return ops.sigmoid(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return ops.logit(y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return 2 * F.log_sigmoid(x) - x


class TanhTransform(Transform):
    """`tanh(x)`."""

    _type = Type.BIJECTION
    _codomain = variable.Variable(constraint=constraint.Range(-1.0, 1.0))

    def _forward(self, x: Tensor) -> Tensor:
        return ops.tanh(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return ops.atanh(y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return 2 * (F.log_sigmoid(2 * x) - x) + math.log(4)
