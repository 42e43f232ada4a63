"""Dividing a weight by its largest singular value."""

from __future__ import annotations

import math
from collections.abc import Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DTypeLike,
    Tensor,
    as_axis,
    as_type,
    invalid,
    may_match,
    op,
    reshaped,
    untracked,
    widen,
)
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.nn.initializer import Normal
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["SpectralNorm"]


@op(name="spectral_norm")
def over_spectral_norm(weight: Tensor, u: Tensor, v: Tensor, dim: int, power_iters: int, eps: float) -> Tensor:
    axis, shape = as_axis(dim, weight.ndim, "SpectralNorm"), (u._shape[0], v._shape[0])
    if not may_match((weight._shape[axis], math.prod(weight._shape)), (shape[0], math.prod(shape))):
        raise invalid(f"SpectralNorm was built for a {shape[0]} by {shape[1]} matrix, not {list(weight._shape)}")
    matrix = reshaped(ops.moveaxis(widen(weight), axis, 0), shape)
    # The singular vectors count as constants.
    fixed, u, v = [as_type(untracked(x), matrix.dtype) for x in (matrix, u, v)]
    for _ in range(power_iters):
        v = ops.matmul(u, fixed)
        v = v / (ops.sqrt(ops.dot(v, v)) + eps)
        u = ops.matmul(fixed, v)
        u = u / (ops.sqrt(ops.dot(u, u)) + eps)
    return as_type(widen(weight) / ops.dot(u, ops.matmul(matrix, v)), weight.dtype)


class SpectralNorm(Layer):
    """A weight over its spectral norm, found by power iteration. Every call starts from `weight_u` and `weight_v`."""

    def __init__(
        self,
        weight_shape: Sequence[int],
        dim: int = 0,
        power_iters: int = 1,
        eps: float = 1e-12,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__(dtype=dtype)
        check_repeats(power_iters, "power_iters")
        self._weight_shape, self._dim, self._power_iters, self._eps = list(weight_shape), dim, power_iters, eps
        if min(weight_shape) < 1 or dim >= len(weight_shape):
            raise AssertionError(f"SpectralNorm needs positive sizes and an axis {dim}, but got {self._weight_shape}")
        height = self._weight_shape[dim]
        self.weight_u = self.create_parameter([height], default_initializer=Normal(), dtype=dtype)
        self.weight_v = self.create_parameter(
            [math.prod(weight_shape) // height], default_initializer=Normal(), dtype=dtype
        )
        self.weight_u.stop_gradient = self.weight_v.stop_gradient = True

    def forward(self, x: Tensor) -> Tensor:
        return over_spectral_norm(x, self.weight_u, self.weight_v, self._dim, self._power_iters, self._eps)
