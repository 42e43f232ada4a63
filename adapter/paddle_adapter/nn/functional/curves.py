"""The elementwise primitives behind the activations. Each has a gradient that is one elementwise op too."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, elementwise
from paddle_backends.extras.activation import clamp, normal_cdf

_NORMAL_PEAK = 1 / math.sqrt(2 * math.pi)
_TANH_LINEAR, _TANH_CUBIC = 2 * _NORMAL_PEAK, 2 * _NORMAL_PEAK * 0.044715


def _curve(
    name: str,
    value: Callable[..., Array],
    slope: Callable[..., Array],
    bend: Callable[..., Tensor] | None = None,
    *,
    of_result: bool = False,
    kinds: str = "f",
) -> Callable[..., Tensor]:
    """The primitive `f(x)`, or `f(x, settings=(...))` if `value` takes numbers after `x`.

    `value` and its derivative `slope` are formulas on arrays; the second derivative `bend` is in Tensor ops, and
    None for a straight line. With `of_result`, the slope is given the result, so the tape need not keep `x`.
    """
    if value.__code__.co_argcount == 2:
        gradient = elementwise(
            f"{name}_grad",
            lambda b, x, y: x * slope(b, y),
            lambda g, y: gradient(g, y),
            bend and (lambda g, x, y: g * x * bend(y)),
            kinds="ifc",
        )
        rule: Any = (lambda g, out: gradient(g, out)) if of_result else (lambda g, x: gradient(g, x))
        return elementwise(name, value, rule, kinds=kinds)
    gradient = elementwise(
        f"{name}_grad",
        lambda b, x, y, *, settings: x * slope(b, y, *settings),
        lambda g, y, settings: gradient(g, y, settings=settings),
        bend and (lambda g, x, y, settings: g * x * bend(y, *settings)),
        kinds="ifc",
    )
    rule = (
        (lambda g, out, settings: gradient(g, out, settings=settings))
        if of_result
        else (lambda g, x, settings: gradient(g, x, settings=settings))
    )
    return elementwise(name, lambda b, x, *, settings: value(b, x, *settings), rule, kinds=kinds)


# The formulas multiply by 0 or 1 rather than choose with `where`, which is several times slower on mixed signs.
def _step(b: Backend, condition: Array, like: Array) -> Array:
    return b.xp.astype(condition, like.dtype)


def _sigmoid(b: Backend, x: Array) -> Array:
    return 1 / (1 + b.xp.exp(-x))


def _bell(x: Tensor) -> Tensor:
    """The derivative of the sigmoid."""
    return ops.sigmoid(x) * ops.sigmoid(-x)


relu = _curve(
    "relu", lambda b, x: b.xp.maximum(x, 0), lambda b, out: _step(b, out > 0, out), of_result=True, kinds="if"
)
hardtanh = _curve(
    "hardtanh",
    lambda b, x, low, high: clamp(b, x, low, high),
    lambda b, x, low, high: _step(b, (x > low) & (x < high), x),
)
leaky_relu = _curve(
    "leaky_relu",
    lambda b, x, slope: (b.xp.maximum if slope < 1 else b.xp.minimum)(x, x * slope),
    lambda b, x, slope: _step(b, x < 0, x) * slope + _step(b, x >= 0, x),
)
thresholded_relu = _curve(
    "thresholded_relu",
    lambda b, x, threshold, value: b.xp.where(x <= threshold, value, x),
    lambda b, x, threshold, value: _step(b, x > threshold, x),
)
hardshrink = _curve(
    "hardshrink",
    lambda b, x, threshold: x * _step(b, b.xp.abs(x) > threshold, x),
    lambda b, x, threshold: _step(b, b.xp.abs(x) > threshold, x),
)
softshrink = _curve(
    "softshrink",
    lambda b, x, threshold: x - clamp(b, x, -threshold, threshold),
    lambda b, x, threshold: _step(b, b.xp.abs(x) > threshold, x),
)
hardsigmoid = _curve(
    "hardsigmoid",
    lambda b, x, slope, offset: clamp(b, x * slope + offset, 0, 1),
    lambda b, out, slope, offset: _step(b, (out > 0) & (out < 1), out) * slope,
    of_result=True,
)
hardswish = _curve(
    "hardswish",
    lambda b, x: x * clamp(b, x * (1 / 6) + 0.5, 0, 1),
    lambda b, x: (clamp(b, x + 3, 0, 6) + x * _step(b, b.xp.abs(x) < 3, x)) / 6,
    lambda x: (ops.abs(x) < 3).astype(x.dtype) / 3,
)


def _elu(b: Backend, x: Array, alpha: float, scale: float, rate: float) -> Array:
    total = clamp(b, x, 0, math.inf) + alpha * b.xp.expm1(clamp(b, x, -math.inf, 0) * rate)
    return total if scale == 1 else total * scale


def _elu_slope(b: Backend, x: Array, alpha: float, scale: float, rate: float) -> Array:
    left = b.xp.exp(clamp(b, x, -math.inf, 0) * rate) * (alpha * rate * scale)
    return left if alpha * rate == 1 else left + _step(b, x > 0, x) * (scale - alpha * rate * scale)


def _elu_bend(x: Tensor, alpha: float, scale: float, rate: float) -> Tensor:
    return ops.where(x > 0, 0, ops.exp(-relu(-x) * rate) * (alpha * scale * rate * rate))


elu = _curve("elu", _elu, _elu_slope, _elu_bend)
"""`scale * x` above 0, and `scale * alpha * expm1(rate * x)` below: ELU, CELU and SELU."""

gelu = _curve(
    "gelu",
    lambda b, x: x * normal_cdf(b, x),
    lambda b, x: normal_cdf(b, x) + b.xp.exp(x * x * -0.5) * x * _NORMAL_PEAK,
    lambda x: ops.exp(x * x * -0.5) * (2 - x * x) * _NORMAL_PEAK,
)


def _gelu_tanh_slope(b: Backend, x: Array) -> Array:
    x = clamp(b, x, -10, 10)  # the slope is 0 or 1 by then, and the cube may overflow
    square = x * x
    tanh = b.xp.tanh((square * _TANH_CUBIC + _TANH_LINEAR) * x)
    return (1 + tanh) * (0.5 + (1 - tanh) * x * (square * (1.5 * _TANH_CUBIC) + 0.5 * _TANH_LINEAR))


def _gelu_tanh_bend(x: Tensor) -> Tensor:
    tanh, rise = ops.tanh((x * x * _TANH_CUBIC + _TANH_LINEAR) * x), x * x * (3 * _TANH_CUBIC) + _TANH_LINEAR
    return (1 - tanh * tanh) * (rise + x * x * (3 * _TANH_CUBIC) - x * tanh * rise * rise)


gelu_tanh = _curve(
    "gelu_tanh",
    lambda b, x: (b.xp.tanh((x * x * _TANH_CUBIC + _TANH_LINEAR) * x) * 0.5 + 0.5) * x,
    _gelu_tanh_slope,
    _gelu_tanh_bend,
)


def _silu_slope(b: Backend, x: Array) -> Array:
    gate = _sigmoid(b, x)
    return gate * (1 + x * (1 - gate))


silu = _curve(
    "silu", lambda b, x: x / (1 + b.xp.exp(-x)), _silu_slope, lambda x: _bell(x) * (2 - x * ops.tanh(x * 0.5))
)


def _soft_corner(b: Backend, x: Array) -> Array:
    """What softplus adds to relu."""
    return b.xp.log1p(b.xp.exp(-b.xp.abs(x)))


def _softplus(b: Backend, x: Array, beta: float, threshold: float) -> Array:
    scaled = x * beta
    return b.xp.where(scaled > threshold, x, (clamp(b, scaled, 0, math.inf) + _soft_corner(b, scaled)) / beta)


softplus = _curve(
    "softplus",
    _softplus,
    lambda b, x, beta, threshold: b.xp.maximum(_sigmoid(b, x * beta), _step(b, x * beta > threshold, x)),
    lambda x, beta, threshold: ops.where(x * beta > threshold, 0, _bell(x * beta) * beta),
)
log_sigmoid = _curve(
    "log_sigmoid",
    lambda b, x: clamp(b, x, -math.inf, 0) - _soft_corner(b, x),
    lambda b, x: 1 / (1 + b.xp.exp(x)),
    lambda x: -_bell(x),
)
softsign = _curve(
    "softsign",
    lambda b, x: x / (1 + b.xp.abs(x)),
    lambda b, x: 1 / b.xp.square(1 + b.xp.abs(x)),
    lambda x: -2 * ops.sign(x) / (1 + ops.abs(x)) ** 3,
)


def _mish_gate(b: Backend, x: Array) -> Array:
    """`tanh(softplus(x))`, from one exponential."""
    power = b.xp.exp(clamp(b, x, -math.inf, 20))
    rise = power * (power + 2)
    return rise / (rise + 2)


def _mish_slope(b: Backend, x: Array) -> Array:
    gate = _mish_gate(b, x)
    return gate + x * (1 - gate * gate) * _sigmoid(b, x)


def _mish_bend(x: Tensor) -> Tensor:
    gate, sigmoid = ops.tanh(-log_sigmoid(-x)), ops.sigmoid(x)
    return (1 - gate * gate) * sigmoid * (2 + x * (1 - sigmoid - 2 * gate * sigmoid))


mish = _curve("mish", lambda b, x: x * _mish_gate(b, x), _mish_slope, _mish_bend)
