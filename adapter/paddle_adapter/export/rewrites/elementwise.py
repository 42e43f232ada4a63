"""Formulas for elementwise primitives."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, filled_like
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.nn import functional as F


def _always(x: Tensor, answer: bool) -> Tensor:
    return ops.full_like(x, answer, bool_)


def _between(x: Tensor, *, low: Any, high: Any) -> Tensor:
    for pick, bound in ((ops.maximum, low), (ops.minimum, high)):
        if bound is not None and not (isinstance(bound, float) and math.isinf(bound)):
            x = pick(x, ops.full([], bound, x.dtype))
    return x


def _isclose(x: Tensor, y: Tensor, *, rtol: float, atol: float, equal_nan: bool) -> Tensor:
    gap = ops.abs(x - y)
    close = ((gap <= ops.abs(y) * rtol + atol) & ops.isfinite(gap)) | (x == y)
    return close | (ops.isnan(x) & ops.isnan(y)) if equal_nan else close


def _nan_to_num(x: Tensor, *, nan: float, posinf: float, neginf: float) -> Tensor:
    return ops.where(x == math.inf, posinf, ops.where(x == -math.inf, neginf, ops.where(ops.isnan(x), nan, x)))


def _round_decimals(x: Tensor, *, decimals: int) -> Tensor:
    unit = 10.0 ** min(abs(decimals), 308)
    if decimals < 0:
        return ops.where((units := ops.round(x / unit)) == 0, units, units * unit)
    return ops.where(ops.isfinite(scaled := x * unit), ops.round(scaled) / unit, x)


def _log1p(x: Tensor) -> Tensor:
    """The quotient undoes the rounding of `1 + x`."""
    kept = (x + 1) - 1
    return ops.where((kept == 0) | (x == math.inf), x, ops.log(x + 1) * (x / kept))


def _expm1(x: Tensor) -> Tensor:
    half = ops.tanh(x * 0.5)
    return ops.where(ops.abs(x) < 1, half * 2 / (1 - half), ops.exp(x) - 1)


def _soft_corner(x: Tensor) -> Tensor:
    return ops.log1p(ops.exp(-ops.abs(x)))


def _softplus(x: Tensor, beta: float, threshold: float) -> Tensor:
    return ops.where((scaled := x * beta) > threshold, x, (F.relu(scaled) + _soft_corner(scaled)) / beta)


def _elu(x: Tensor, alpha: float, scale: float, rate: float) -> Tensor:
    return ops.where(x > 0, x, ops.expm1(ops.clip(x, None, 0.0) * rate) * alpha) * scale


def _huber(x: Tensor, y: Tensor, *, delta: float) -> Tensor:
    near = ops.clip(x - y, -delta, delta)
    return near * (x - y - near * 0.5)


def _atan2(y: Tensor, x: Tensor) -> Tensor:
    angle = ops.atan(ops.where(y == 0, y, y / x))
    return ops.where(ops.signbit(x), angle + ops.copysign(filled_like(y, math.pi), y), angle)


def _signbit(x: Tensor) -> Tensor:
    return (x < 0) | (1 / x < 0) if x.dtype.kind == "f" else x < 0


def _of_reals(formula: Callable[..., Tensor]) -> Callable[..., Any]:
    return lambda x, *others: NotImplemented if x.dtype.kind == "c" else formula(x, *others)


def _curve(formula: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return lambda x, *, settings: formula(x, *settings)


_TANH_SCALE = math.sqrt(2 / math.pi)
_IGNORED_LABEL = -100

REWRITES: dict[str, Callable[..., Any]] = {
    "not_equal": lambda x, y: ~(x == y),
    "greater": lambda x, y: y < x,
    "greater_equal": lambda x, y: y <= x,
    "isnan": lambda x: x != x,
    "isinf": lambda x: ops.abs(x) == math.inf if x.dtype.kind == "f" else _always(x, False),
    "isfinite": lambda x: ops.abs(x) < math.inf if x.dtype.kind == "f" else _always(x, True),
    "isclose": _isclose,
    "negative": lambda x: x * -1,
    "affine": lambda x, *, factor, bias: x * factor + bias,
    "lerp": lambda x, y, weight: ops.where(weight < 0.5, x + weight * (y - x), y + (weight - 1) * (y - x)),
    "first_maximum": lambda x, y: ops.where((x >= y) | (x != x), x, y),
    "first_minimum": lambda x, y: ops.where((x <= y) | (x != x), x, y),
    "fmax": lambda x, y: ops.where((x >= y) | (y != y), x, y),
    "fmin": lambda x, y: ops.where((x <= y) | (y != y), x, y),
    "between": _between,
    "nan_to_num": _nan_to_num,
    "reciprocal": lambda x: 1 / x,
    "remainder": lambda x, y: x - ops.floor_divide(x, y) * y,
    "floor_divide": lambda x, y: ops.floor(x / y) if x.dtype.kind == "f" else NotImplemented,
    "square": lambda x: x * x,
    "rsqrt": lambda x: 1 / ops.sqrt(x),
    "hypot": lambda x, y: ops.sqrt(ops.square(x.astype("float64")) + ops.square(y.astype("float64"))),
    "fixed_power": lambda x, *, exponent: ops.pow(x, ops.full([], exponent, x.dtype)),
    "raised_for_pooling": lambda x, *, power: x**power,
    "expm1": _of_reals(_expm1),
    "log1p": _of_reals(_log1p),
    "log2": lambda x: ops.log(x) / math.log(2),
    "log10": lambda x: ops.log(x) / math.log(10),
    "logaddexp": lambda x, y: ops.where(x == y, x + math.log(2), ops.maximum(x, y) + _soft_corner(x - y)),
    "logit": lambda x: ops.log(x / (1 - x)),
    "shifted_exp": lambda x, y: ops.exp(x - y),
    "xlogy": lambda x, y: ops.where(x == 0, x, x * ops.log(y)),
    "normal_log_prob": lambda x, loc, scale: ops.square((x - loc) / scale) * -0.5 - ops.log(scale * math.tau**0.5),
    "conj": _of_reals(lambda x: x),
    "angle": _of_reals(lambda x: as_type(x < 0, x.dtype) * math.pi + x * 0),
    "signbit": _signbit,
    "copysign": lambda x, y: ops.where(ops.signbit(y), -ops.abs(x), ops.abs(x)),
    "heaviside": lambda x, y: ops.where(x != x, x, ops.where(x == 0, y, as_type(x > 0, y.dtype))),
    "trunc": lambda x: ops.where(x < 0, ops.ceil(x), ops.floor(x)),
    "round_decimals": _round_decimals,
    "atan2": _atan2,
    "sinc": lambda x: ops.where(x == 0, 1.0, ops.sin(x * math.pi) / (x * math.pi)),
    # Activations
    "relu": lambda x: ops.maximum(x, ops.zeros([], x.dtype)),
    "hardtanh": _curve(lambda x, low, high: _between(x, low=low, high=high)),
    "leaky_relu": _curve(lambda x, slope: ops.where(x < 0, x * slope, x)),
    "thresholded_relu": _curve(lambda x, threshold, value: ops.where(x <= threshold, value, x)),
    "hardshrink": _curve(lambda x, threshold: x * as_type(ops.abs(x) > threshold, x.dtype)),
    "softshrink": _curve(lambda x, threshold: x - ops.clip(x, -threshold, threshold)),
    "hardsigmoid": _curve(lambda x, slope, offset: ops.clip(x * slope + offset, 0.0, 1.0)),
    "hardswish": lambda x: x * F.hardsigmoid(x, 1 / 6, 0.5),
    "elu": _curve(_elu),
    "gelu": lambda x: x * (ops.erf(x * 0.5**0.5) + 1) * 0.5,
    "gelu_tanh": lambda x: x * (ops.tanh((x * x * (0.044715 * _TANH_SCALE) + _TANH_SCALE) * x) + 1) * 0.5,
    "silu": lambda x: x * F.sigmoid(x),
    "softplus": _curve(_softplus),
    "log_sigmoid": lambda x: -F.relu(-x) - _soft_corner(x),
    "softsign": lambda x: x / (ops.abs(x) + 1),
    "mish": lambda x: x * ops.tanh(F.softplus(x)),
    # Losses
    "squared_error": lambda x, y: ops.square(x - y),
    "huber_loss": _huber,
    "binary_cross_entropy": lambda x, y: (y - 1) * ops.clip(ops.log1p(-x), -100.0) - y * ops.clip(ops.log(x), -100.0),
    "logistic_loss": lambda x, y: (F.relu(x) - x * y + _soft_corner(x)) * as_type(y != _IGNORED_LABEL, x.dtype),
    "kl_div": lambda x, y: ops.where(y <= 0, 0.0, y * (ops.log(y) - x)),
}
