"""The draws that samples are made from. Each has the sample's shape, then that of the parameters."""

from __future__ import annotations

from collections.abc import Sequence

import paddle_adapter as paddle
import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, broadcast, broadcast_shapes, op, same_shape
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.distribution.formulas import limits_of
from paddle_adapter.distribution.operands import Shape, sample_sizes
from paddle_adapter.tensor.math.special_functions import gamma_order_slope
from paddle_adapter.tensor.random.samplers import normal_on


def _full_shape(shape: Shape, likes: Sequence[Tensor]) -> tuple[int, ...]:
    batch = likes[0]._shape
    for like in likes[1:]:
        if not same_shape(like._shape, batch):
            batch = broadcast_shapes("sample", batch, like._shape)
    return (*sample_sizes(shape), *batch)


@op
def repeated(x: Tensor, shape: Shape, *others: Tensor) -> Tensor:
    """`x` for each draw."""
    return broadcast(x, shape=_full_shape(shape, [x, *others]))


@op
def normal_noise(shape: Shape, *likes: Tensor, seed: int = 0) -> Tensor:
    return normal_on(likes[0]._backend, _full_shape(shape, likes), likes[0].dtype, 0.0, 1.0, seed)


@op
def uniform_noise(shape: Shape, *likes: Tensor, seed: int = 0) -> Tensor:
    """Strictly between 0 and 1, so that both `log(u)` and `log(1 - u)` are finite."""
    dtype = likes[0].dtype
    with paddle.use_backend(likes[0]._backend):  # the public op, as in Paddle: replacing it reaches these draws
        return paddle.uniform(_full_shape(shape, likes), dtype, limits_of(dtype).eps / 4, 1.0, seed)


def _gamma_slope(concentration: Tensor, draws: Tensor) -> Tensor:
    """How a draw moves with the concentration while its quantile stays put: -(dF/da) / density."""
    a, x = as_type(concentration, DataType.FLOAT64), as_type(draws, DataType.FLOAT64)
    change = -gamma_order_slope(ops.gammainc, a, x)
    return as_type(change * ops.exp(x + ops.lgamma(a) - (a - 1) * ops.log(x)), draws.dtype)


@op
def gamma_draws(concentration: Tensor, shape: Shape, *others: Tensor) -> Tensor:
    """Positive draws of rate 1, which pass a first-order gradient to `concentration`."""
    fixed = concentration.detach()
    draws = ops.clip(ops.standard_gamma(repeated(fixed, shape, *others)), limits_of(fixed.dtype).tiny)
    if concentration.stop_gradient or not grad_enabled():
        return draws
    return draws + (concentration - fixed) * _gamma_slope(fixed, draws)


def log_gamma_draws(concentration: Tensor, shape: Shape) -> Tensor:
    """Their logarithms, which stay apart where the draws of a small concentration all round to 0."""
    boosted = gamma_draws(concentration + 1, shape)
    return ops.log(boosted) + ops.log(uniform_noise((), boosted)) / concentration
