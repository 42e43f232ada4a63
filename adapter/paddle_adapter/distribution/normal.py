"""The normal distribution, real or complex."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, elementwise, op
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.noise import normal_noise
from paddle_adapter.distribution.operands import (
    TENSORS,
    Operand,
    Shape,
    batch_shape_of,
    cast_like,
    parameters,
    require,
    spread,
)

_HALF_LOG_TAU = 0.5 * math.log(math.tau)


def _log_density_formula(b: Backend, x: Array, loc: Array, scale: Array) -> Array:
    z = (x - loc) / scale
    return -0.5 * z * z - (b.xp.log(scale) + _HALF_LOG_TAU)


_gaussian = elementwise(
    "normal_log_prob",
    _log_density_formula,
    lambda g, x, loc, scale: g * (loc - x) / ops.square(scale),
    lambda g, x, loc, scale: g * (x - loc) / ops.square(scale),
    lambda g, x, loc, scale: g * (ops.square((x - loc) / scale) - 1) / scale,
    kinds="f",
)


@op
def _log_density(x: Tensor, loc: Tensor, scale: Tensor) -> Tensor:
    if loc.dtype.kind != "c":
        return _gaussian(x, loc, scale)
    z = (x - loc) / scale
    return -(ops.conj(z) * z) - (2 * ops.log(scale) + math.log(math.pi))


def _parts(loc: Any) -> tuple[Any, Any]:
    if isinstance(loc, TENSORS):
        return ops.real(loc), ops.imag(loc)
    if isinstance(loc, list | tuple):  # which, unlike an array, takes the default precision
        return np.real(loc).tolist(), np.imag(loc).tolist()
    return loc.real, loc.imag


class Normal(Distribution):
    """A bell curve of mean `loc` and standard deviation `scale`. A complex `loc` makes it circular in the plane.

    `loc` and `scale` are numbers or tensors, and broadcast. `sample(shape)` puts `shape` before theirs, and passes
    gradients as `rsample` does, unlike in PyTorch.

    >>> normal = paddle.distribution.Normal(paddle.zeros([2]), paddle.ones([2]))
    >>> normal.sample([5]).shape, normal.log_prob(paddle.zeros([2])).tolist()
    (paddle.Size([5, 2]), [-0.9189..., -0.9189...])
    """

    def __init__(self, loc: Operand, scale: Operand, name: str | None = None) -> None:
        given: Any = loc
        is_tensor = isinstance(given, TENSORS)
        self._is_complex = given.dtype.kind == "c" if is_tensor else type(loc) is not float and np.iscomplexobj(given)
        if self._is_complex:
            real, imaginary, self.scale = parameters(*_parts(loc), scale, broadcasts=False)
            self.loc = given if is_tensor else ops.complex(real, imaginary)
        else:
            self.loc, self.scale = parameters(loc, scale, broadcasts=False)
        self.name, self.dtype = name or "Normal", self.loc.dtype.label
        super().__init__(batch_shape_of(self.loc, self.scale))

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return ops.square(self.scale)

    def sample(self, shape: Shape = [], seed: int = 0) -> Tensor:
        """Draws that, as in Paddle, pass gradients. A `seed` other than 0 gives the same ones each time."""
        return self.loc + normal_noise(shape, self.loc, self.scale, seed=seed) * self.scale

    def rsample(self, shape: Shape = []) -> Tensor:
        return Normal.sample(self, shape)

    @keeping
    def entropy(self) -> Tensor:
        log_scale = ops.log(self.scale)
        entropy = 2 * log_scale + (1 + math.log(math.pi)) if self._is_complex else log_scale + (0.5 + _HALF_LOG_TAU)
        return spread(entropy, self.loc)

    @keeping
    def log_prob(self, value: Tensor) -> Tensor:
        return _log_density(cast_like(value, self.loc), self.loc, self.scale)

    def kl_divergence(self, other: Normal) -> Tensor:
        require(other, Normal, "other")
        if self._is_complex != other._is_complex:
            raise ValueError("There is no KL divergence between a real and a complex Normal")
        ratio, gap = ops.square(self.scale / other.scale), (self.loc - other.loc) / other.scale
        widths = ratio - ops.log(ratio) - 1
        return widths + ops.conj(gap) * gap if self._is_complex else 0.5 * (widths + gap * gap)
