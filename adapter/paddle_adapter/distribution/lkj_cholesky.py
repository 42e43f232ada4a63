"""The LKJ distribution of the Cholesky factors of correlation matrices."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.autograd import no_grad
from paddle_adapter.core import Tensor, any_true, arange_on, full_on, op
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import xlogy
from paddle_adapter.distribution.noise import log_gamma_draws, normal_noise
from paddle_adapter.distribution.operands import Operand, Shape, parameters, require, spread


def _row_shapes(concentration: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    """Rows 1 to `dim - 1` are independent, and the squared norm off the diagonal is beta with these parameters."""
    half_rows = (arange_on(concentration._backend, dim - 1, concentration.dtype) + 1) / 2
    second = concentration[..., None] + (dim - 1) / 2 - half_rows
    return spread(half_rows, second), second


@op
def _by_onion(concentration: Tensor, dim: int, shape: Shape) -> Tensor:
    """Each row gets a length and a direction of its own."""
    first, second = _row_shapes(concentration, dim)
    logits = (log_gamma_draws(first, shape) - log_gamma_draws(second, shape))[..., None]
    grid = full_on(logits._backend, (dim - 1, dim), 1, logits.dtype)
    directions = normal_noise((), logits, grid) * ops.tril(grid)
    below = directions * ops.sqrt(ops.sigmoid(logits) / ops.sum(ops.square(directions), -1, keepdim=True))
    rows = below + ops.sqrt(ops.sigmoid(-logits)) * (ops.tril(grid, 1) - ops.tril(grid))
    return ops.concat([spread(ops.tril(grid)[:1], logits[..., :1, :]), rows], -2)


@op
def _by_vine(concentration: Tensor, dim: int, shape: Shape) -> Tensor:
    """Each entry is a partial correlation, times the length that its row has left."""
    grid = full_on(concentration._backend, (dim, dim), 1, concentration.dtype)
    columns = ops.clip(arange_on(grid._backend, dim, grid.dtype), max=dim - 2)
    shapes = concentration[..., None, None] + grid * (dim - 2 - columns) / 2
    halves = ops.tril(log_gamma_draws(shapes, shape) - log_gamma_draws(shapes, shape), -1) / 2
    left = ops.cumprod(1 / ops.cosh(halves), -1)
    before = ops.concat([ops.ones_like(left[..., :1]), left[..., :-1]], -1)
    return (ops.tanh(halves) + ops.triu(ops.tril(grid))) * before


@op
def _log_density(value: Tensor, concentration: Tensor, dim: int) -> Tensor:
    first, second = _row_shapes(concentration, dim)
    powers = xlogy(2 * second - 2, ops.diagonal(value, 0, -2, -1)[..., 1:])
    return ops.sum(powers - first * math.log(math.pi) - ops.lgamma(second) + ops.lgamma(first + second), -1)


_SAMPLERS = {"onion": _by_onion, "cvine": _by_vine}


class LKJCholesky(Distribution):
    """Lower factors L for which `L @ L.T` has density proportional to `det ** (concentration - 1)`."""

    def __init__(self, dim: int = 2, concentration: Operand = 1.0, sample_method: str = "onion") -> None:
        if dim < 2:
            raise ValueError(f"A correlation matrix has a dim of 2 or more, not {dim}")
        require(dim, int, "dim")
        if sample_method not in _SAMPLERS:
            raise ValueError(f"sample_method must be one of {list(_SAMPLERS)}, not {sample_method!r}")
        (self.concentration,) = parameters(concentration)
        if any_true(~(self.concentration > 0)):
            raise ValueError(
                f"LKJCholesky needs a positive concentration, but got {ops.min(self.concentration).item()}"
            )
        self.dim, self.sample_method, self.dtype = dim, sample_method, self.concentration.dtype.label
        super().__init__(self.concentration.shape, (dim, dim))

    def sample(self, sample_shape: Shape = []) -> Tensor:
        with no_grad():
            return _SAMPLERS[self.sample_method](self.concentration, self.dim, sample_shape)

    def log_prob(self, value: Tensor) -> Tensor:
        return _log_density(value, self.concentration, self.dim)
