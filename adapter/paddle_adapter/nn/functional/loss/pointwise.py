"""Losses that compare each element with its own target."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    any_true,
    as_factor,
    as_operand,
    as_type,
    differ,
    elementwise,
    fused,
    invalid,
    op,
)
from paddle_adapter.nn.functional import curves
from paddle_adapter.nn.functional.shared import check_same_shape, reduced, with_last_axis
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_backends.extras.activation import clamp
from paddle_backends.extras.indexing import choose

__all__ = [
    "binary_cross_entropy", "binary_cross_entropy_with_logits", "gaussian_nll_loss", "kl_div", "l1_loss", "log_loss",
    "mse_loss", "multi_label_soft_margin_loss", "poisson_nll_loss", "sigmoid_focal_loss", "smooth_l1_loss",
    "soft_margin_loss", "square_error_cost",
]  # fmt: skip

_IGNORED_LABEL = -100

_squared_error = elementwise(
    "squared_error",
    lambda b, x, y: b.xp.square(x - y),
    lambda g, x, y: conjugate(x - y) * g * 2,
    lambda g, x, y: conjugate(y - x) * g * 2,
    kinds="ifc",
)


def _huber_formula(b: Backend, x: Array, y: Array, *, delta: float) -> Array:
    error = x - y
    near = clamp(b, error, -delta, delta)
    return near * (error - 0.5 * near)


_huber = elementwise(
    "huber_loss",
    _huber_formula,
    lambda g, x, y, delta: g * curves.hardtanh(x - y, settings=(-delta, delta)),
    lambda g, x, y, delta: g * curves.hardtanh(y - x, settings=(-delta, delta)),
    kinds="f",
)


def _binary_entropy_formula(b: Backend, x: Array, y: Array) -> Array:
    return (y - 1) * clamp(b, b.xp.log1p(-x), -100, 0) - y * clamp(b, b.xp.log(x), -100, 0)


_binary_entropy = elementwise(
    "binary_cross_entropy",
    _binary_entropy_formula,
    lambda g, x, y: g * (x - y) / ops.clip(x * (1 - x), 1e-12),
    lambda g, x: g * (ops.clip(ops.log1p(-x), -100) - ops.clip(ops.log(x), -100)),
    kinds="f",
)


@fused("mean_squared_error", reads_result=False)
def _mean_squared_error(input: Tensor, label: Tensor) -> Tensor:
    return ops.mean(_squared_error(input, label))


@op
def square_error_cost(input: Tensor, label: Tensor) -> Tensor:
    """`(input - label) ** 2`."""
    return _squared_error(input, label)


@op
def mse_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """The squared error.

    `reduction` is "mean", "sum" or "none". The shapes broadcast without a warning, so [N, 1] against [N] compares every
    pair.

    >>> paddle.nn.functional.mse_loss(paddle.to_tensor([1.0, 3.0]), paddle.zeros([2])).item()
    5.0
    """
    if reduction == "mean" and isinstance(label, Tensor):
        return _mean_squared_error(input, label)
    return reduced(_squared_error(input, label), reduction, "mse_loss")


@op
def l1_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """The absolute error.

    `reduction` is "mean", "sum" or "none". The shapes broadcast.

    >>> paddle.nn.functional.l1_loss(paddle.to_tensor([1.0, -3.0]), paddle.zeros([2])).item()
    2.0
    """
    return reduced(ops.abs(input - label), reduction, "l1_loss")


@op
def smooth_l1_loss(
    input: Tensor,
    label: Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    is_huber: bool = True,
    name: str | None = None,
) -> Tensor:
    """Half the squared error up to `delta`, and a straight line beyond; without `is_huber`, divided by `delta`."""
    check_same_shape("smooth_l1_loss", input, label)
    if delta < 0:
        raise invalid(f"smooth_l1_loss needs a delta of 0 or more, not {delta}")
    if not is_huber and delta == 0:
        return l1_loss(input, label, reduction)
    losses = _huber(input, label, delta=float(delta))
    return reduced(losses if is_huber else losses / delta, reduction, "smooth_l1_loss")


@op
def log_loss(input: Tensor, label: Tensor, epsilon: float = 1e-4, name: str | None = None) -> Tensor:
    """The binary cross entropy of each probability, with `epsilon` added inside the logarithms."""
    check_same_shape("log_loss", input, label)
    return (label - 1) * ops.log(1 - input + epsilon) - label * ops.log(input + epsilon)


@op
def binary_cross_entropy(
    input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The cross entropy of probabilities and their targets. No logarithm counts as less than -100."""
    check_same_shape("binary_cross_entropy", input, label)
    if any_true(ops.clip(input.detach(), 0, 1) != input):
        raise invalid("binary_cross_entropy needs probabilities in [0, 1]; binary_cross_entropy_with_logits does not")
    losses = _binary_entropy(input, label)
    return reduced(losses if weight is None else losses * weight, reduction, "binary_cross_entropy")


def _logistic_formula(b: Backend, x: Array, y: Array) -> Array:
    losses = clamp(b, x, 0, math.inf) - x * y + b.xp.log1p(b.xp.exp(-b.xp.abs(x)))
    return losses * b.xp.astype(y != _IGNORED_LABEL, x.dtype)


def _unless_ignored(g: Tensor, label: Tensor) -> Tensor:
    return g * as_type(label != _IGNORED_LABEL, g.dtype)


_logistic = elementwise(
    "logistic_loss",
    _logistic_formula,
    lambda g, x, y: _unless_ignored(g, y) * (ops.sigmoid(x) - y),
    lambda g, x, y: _unless_ignored(g, y) * -x,
    kinds="f",
)


def _logistic_losses(name: str, logit: Tensor, label: Tensor, pos_weight: Tensor | None = None) -> Tensor:
    check_same_shape(name, logit, label)
    losses = _logistic(logit, label)
    if pos_weight is None:
        return losses
    return losses + _unless_ignored(label, label) * (1 - pos_weight) * curves.log_sigmoid(logit)


@op(aliases={"input": "logit"})
def binary_cross_entropy_with_logits(
    logit: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`binary_cross_entropy` of `sigmoid(logit)`, computed stably. A label of -100 has no loss."""
    losses = _logistic_losses("binary_cross_entropy_with_logits", logit, label, pos_weight)
    return reduced(losses if weight is None else losses * weight, reduction, "binary_cross_entropy_with_logits")


@op
def sigmoid_focal_loss(
    logit: Tensor,
    label: Tensor,
    normalizer: Tensor | None = None,
    alpha: float = 0.25,
    gamma: float = 2.0,
    reduction: str = "sum",
    name: str | None = None,
) -> Tensor:
    """The logistic loss times the chance of error to the power `gamma`, with `alpha` for positives."""
    if normalizer is not None and normalizer.ndim > 1:
        raise invalid(f"The normalizer of sigmoid_focal_loss has 0 or 1 dimensions, not {normalizer.ndim}")
    alpha, gamma = as_factor(alpha, "alpha"), as_factor(gamma, "gamma")
    losses = _logistic_losses("sigmoid_focal_loss", logit, label) * (label * (2 * alpha - 1) + (1 - alpha))
    losses = losses * (ops.sigmoid(logit) * (1 - 2 * label) + label) ** gamma
    return reduced(losses if normalizer is None else losses / normalizer, reduction, "sigmoid_focal_loss")


@op
def multi_label_soft_margin_loss(
    input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The logistic loss, averaged over the classes on the last axis."""
    label = as_operand(label, input)
    check_same_shape("multi_label_soft_margin_loss", input, label)
    losses = (1 - as_type(label, input.dtype)) * input - curves.log_sigmoid(input)
    losses = losses if weight is None else losses * weight
    return reduced(ops.mean(losses, -1), reduction, "multi_label_soft_margin_loss")


@op
def soft_margin_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """`log(1 + exp(-label * input))`, for labels of 1 and -1."""
    input, label = as_operand(input, label), as_operand(label, input)
    check_same_shape("soft_margin_loss", input, label)
    return reduced(-curves.log_sigmoid(as_type(label, input.dtype) * input), reduction, "soft_margin_loss")


def _divergence_formula(b: Backend, x: Array, y: Array) -> Array:
    return choose(b, y <= 0, b.xp.zeros((), dtype=y.dtype), y * (b.xp.log(y) - x))


def _divergence_by_label(g: Tensor, x: Tensor, y: Tensor) -> Tensor:
    is_void = y <= 0
    return g * ops.where(is_void, 0, ops.log(ops.where(is_void, 1, y)) - x + 1)


_divergence = elementwise(
    "kl_div", _divergence_formula, lambda g, y: -g * ops.clip(y, 0), _divergence_by_label, kinds="f"
)


@op
def kl_div(
    input: Tensor, label: Tensor, reduction: str = "mean", log_target: bool = False, name: str | None = None
) -> Tensor:
    """`label * (log(label) - input)` for log probabilities `input`. "batchmean" divides the sum by axis 0."""
    check_same_shape("kl_div", input, label)
    losses = ops.exp(label) * (label - input) if log_target else _divergence(input, label)
    if reduction == "batchmean":
        return ops.sum(losses) / input._shape[0] if input.ndim else losses
    return reduced(losses, reduction, "kl_div")


@op
def poisson_nll_loss(
    input: Tensor,
    label: Tensor,
    log_input: bool = True,
    full: bool = False,
    epsilon: float = 1e-8,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """Minus the log likelihood of counts under Poisson rates; `full` adds Stirling's `log(label!)`."""
    if epsilon <= 0:
        raise invalid(f"poisson_nll_loss needs an epsilon above 0, but got {epsilon}")
    label = as_operand(label, input)
    check_same_shape("poisson_nll_loss", input, label)
    losses = ops.exp(input) - label * input if log_input else input - label * ops.log(input + epsilon)
    if full:
        counts = ops.clip(label, 1)
        stirling = (counts + 0.5) * ops.log(counts) - counts + 0.5 * math.log(2 * math.pi)
        losses = losses + ops.where(label > 1, stirling, 0)
    return reduced(losses, reduction, "poisson_nll_loss")


@op
def gaussian_nll_loss(
    input: Tensor,
    label: Tensor,
    variance: Tensor,
    full: bool = False,
    epsilon: float = 1e-6,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """Minus the log likelihood of `label` under normals with the means `input`; `full` adds the constant."""
    shape = input._shape
    if differ(variance._shape, shape):
        if not differ(variance._shape, shape[:-1]):
            variance = with_last_axis(variance)
        elif differ(variance._shape, (*shape[:-1], 1)):
            raise invalid(f"gaussian_nll_loss cannot use a variance of {list(variance._shape)} for {list(shape)}")
    if any_true(variance < 0):
        raise invalid("gaussian_nll_loss got a negative variance")
    plain = variance.detach()
    variance = ops.clip(plain, epsilon) + (variance - plain)  # a variance below the floor still learns
    losses = 0.5 * (ops.log(variance) + _squared_error(input, label) / variance)
    return reduced(losses + 0.5 * math.log(2 * math.pi) if full else losses, reduction, "gaussian_nll_loss")
