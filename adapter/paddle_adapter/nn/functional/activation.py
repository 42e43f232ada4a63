"""Activation functions."""

from __future__ import annotations

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DTypeLike,
    Tensor,
    arange_on,
    as_axis,
    as_int,
    as_type,
    asserted,
    inplace,
    invalid,
    op,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import float32, float64
from paddle_adapter.core.keeping import keeping
from paddle_adapter.nn.functional import complex_curves, curves
from paddle_adapter.tensor import sigmoid, tanh, tanh_
from paddle_adapter.tensor.random.samplers import uniform_on
from paddle_adapter.tensor.softmax import normalised

__all__ = [
    "celu", "elu", "elu_", "gelu", "glu", "gumbel_softmax", "hardshrink", "hardsigmoid", "hardswish", "hardtanh",
    "hardtanh_", "leaky_relu", "leaky_relu_", "log_sigmoid", "log_softmax", "logsigmoid", "maxout", "mish", "prelu",
    "relu", "relu6", "relu_", "rrelu", "selu", "sigmoid", "silu", "softmax", "softmax_", "softplus", "softshrink",
    "softsign", "swiglu", "swish", "tanh", "tanh_", "tanhshrink", "thresholded_relu", "thresholded_relu_",
]  # fmt: skip

SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772
_CHANNEL_AXES = {"NC": 1, "NCL": 1, "NCHW": 1, "NCDHW": 1, "NLC": -1, "NHWC": -1, "NDHWC": -1}
_relu = curves.relu


@op
def relu(x: Tensor, name: str | None = None) -> Tensor:
    """`max(x, 0)`.

    The gradient at 0 is 0. NaN passes through, where Paddle gives 0.

    >>> paddle.nn.functional.relu(paddle.to_tensor([-1.0, 2.0])).tolist()
    [0.0, 2.0]
    """
    return _relu(x)


_keeping_hardtanh = keeping(curves.hardtanh)


@op
def relu6(x: Tensor, name: str | None = None) -> Tensor:
    """`x` clipped to [0, 6]."""
    return (curves.hardtanh if x.stop_gradient else _keeping_hardtanh)(x, settings=(0.0, 6.0))


@op
def hardtanh(x: Tensor, min: float = -1.0, max: float = 1.0, name: str | None = None) -> Tensor:
    """`x` clipped to [min, max]."""
    return curves.hardtanh(x, settings=(float(min), float(max)))


@op
def leaky_relu(x: Tensor, negative_slope: float = 0.01, name: str | None = None) -> Tensor:
    """`x`, times `negative_slope` where it is negative.

    >>> paddle.nn.functional.leaky_relu(paddle.to_tensor([-2.0, 2.0]), 0.25).tolist()
    [-0.5, 2.0]
    """
    return curves.leaky_relu(x, settings=(float(negative_slope),))


@op
def thresholded_relu(x: Tensor, threshold: float = 1.0, value: float = 0.0, name: str | None = None) -> Tensor:
    """`x` where it is above `threshold`, and `value` elsewhere."""
    return curves.thresholded_relu(x, settings=(float(threshold), float(value)))


@op
def prelu(x: Tensor, weight: Tensor, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """`x`, times a learned slope where it is negative: one in all, or one for each channel."""
    slopes, shape = weight._shape, [1] * x.ndim
    if len(slopes) > 1:
        raise AssertionError(f"The weight of prelu has 0 or 1 dimensions, not the shape {list(slopes)}")
    if slopes and slopes[0] != 1:
        if data_format not in _CHANNEL_AXES:
            raise invalid(f"The data_format of prelu is one of {', '.join(_CHANNEL_AXES)}, not {data_format!r}")
        axis = _CHANNEL_AXES[data_format]
        if x.ndim < 2 or x._shape[axis] != slopes[0]:
            raise AssertionError(f"prelu has {slopes[0]} slopes for the {data_format} shape {list(x._shape)}")
        shape[axis] = slopes[0]
    return curves.relu(x) + ops.clip(x, None, 0) * reshaped(weight, tuple(shape))


@op
def rrelu(
    x: Tensor, lower: float = 1.0 / 8.0, upper: float = 1.0 / 3.0, training: bool = True, name: str | None = None
) -> Tensor:
    """`leaky_relu` with slopes drawn from [lower, upper] in training, and their mean in evaluation."""
    if not 0 <= lower <= upper <= 1:
        raise invalid(f"rrelu needs 0 <= lower <= upper <= 1, but got {lower} and {upper}")
    if not training:
        return leaky_relu(x, (lower + upper) / 2)
    return ops.where(x >= 0, x, x * uniform_on(x._backend, x._shape, x.dtype, lower, upper))


@op
def elu(x: Tensor, alpha: float = 1.0, name: str | None = None) -> Tensor:
    """`x` above 0, and `alpha * (exp(x) - 1)` below."""
    return curves.elu(x, settings=(float(alpha), 1.0, 1.0))


@op
def celu(x: Tensor, alpha: float = 1.0, name: str | None = None) -> Tensor:
    """`x` above 0, and `alpha * (exp(x / alpha) - 1)` below."""
    if alpha == 0:
        raise ZeroDivisionError("celu divides by alpha, which is 0")
    return curves.elu(x, settings=(float(alpha), 1.0, 1 / float(alpha)))


@op
def selu(x: Tensor, scale: float = SELU_SCALE, alpha: float = SELU_ALPHA, name: str | None = None) -> Tensor:
    """`scale * elu(x, alpha)`."""
    if scale <= 1 or alpha < 0:
        raise invalid(f"selu needs a scale above 1 and an alpha of 0 or more, but got {scale} and {alpha}")
    return curves.elu(x, settings=(float(alpha), float(scale), 1.0))


@op
def gelu(x: Tensor, approximate: bool | str = False, name: str | None = None) -> Tensor:
    """`x` times the normal distribution function of `x`; with True or "tanh", the tanh approximation.

    >>> x = paddle.to_tensor(1.0)
    >>> paddle.nn.functional.gelu(x).item(), paddle.nn.functional.gelu(x, approximate=True).item()
    (0.8413..., 0.8411...)
    """
    if approximate in (False, "none", None):
        return curves.gelu(x)
    if approximate in (True, "tanh"):
        return curves.gelu_tanh(x)
    raise invalid(f"The approximate of gelu is a bool, 'none' or 'tanh', not {approximate!r}")


@op
def swish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * sigmoid(x)`."""
    return complex_curves.silu(x) if x.dtype.kind == "c" else curves.silu(x)


_swish_in_place = inplace(swish, one_step=True)


@op
def silu(x: Tensor, inplace: bool = False, name: str | None = None) -> Tensor:
    """`x * sigmoid(x)`.

    >>> paddle.nn.functional.silu(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.7310...]
    """
    if inplace:
        return _swish_in_place(x)
    return complex_curves.silu(x) if x.dtype.kind == "c" else curves.silu(x)


@op
def mish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * tanh(softplus(x))`.

    >>> paddle.nn.functional.mish(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.865...]
    """
    return curves.mish(x)


@op
def softplus(x: Tensor, beta: float = 1, threshold: float = 20, name: str | None = None) -> Tensor:
    """`log(1 + exp(beta * x)) / beta`, or just `x` where `beta * x` is above `threshold`.

    >>> paddle.nn.functional.softplus(paddle.to_tensor([0.0, 100.0])).tolist()
    [0.6931..., 100.0]
    """
    if x.dtype.kind == "c":
        return complex_curves.softplus(x, beta, threshold)
    return curves.softplus(x, settings=(float(beta), float(threshold)))


@op
def log_sigmoid(x: Tensor, name: str | None = None) -> Tensor:
    """`log(sigmoid(x))`, accurate for very negative `x` too."""
    return complex_curves.log_sigmoid(x) if x.dtype.kind == "c" else curves.log_sigmoid(x)


@op
def softsign(x: Tensor, name: str | None = None) -> Tensor:
    """`x / (1 + |x|)`."""
    return complex_curves.softsign(x) if x.dtype.kind == "c" else curves.softsign(x)


@op
def hardsigmoid(x: Tensor, slope: float = 0.1666667, offset: float = 0.5, name: str | None = None) -> Tensor:
    """`slope * x + offset`, clipped to [0, 1]."""
    return curves.hardsigmoid(x, settings=(float(slope), float(offset)))


@op
def hardswish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * relu6(x + 3) / 6`."""
    return complex_curves.hardswish(x) if x.dtype.kind == "c" else curves.hardswish(x)


@op(aliases={"lambd": "threshold"})
def hardshrink(x: Tensor, threshold: float = 0.5, name: str | None = None) -> Tensor:
    """`x`, with 0 where it is nearer to 0 than `threshold`."""
    kind = np.finfo(np.float64 if x.dtype is float64 else np.float32)
    below = np.nextafter(kind.dtype.type(float(threshold)), kind.min)  # Paddle keeps the threshold itself
    return curves.hardshrink(x, settings=(float(below),))


@op(aliases={"lambd": "threshold"})
def softshrink(x: Tensor, threshold: float = 0.5, name: str | None = None) -> Tensor:
    """`x`, moved towards 0 by at most `threshold`."""
    if threshold < 0:
        raise invalid(f"softshrink needs a threshold of 0 or more, but got {threshold}")
    return curves.softshrink(x, settings=(float(threshold),))


@op
def tanhshrink(x: Tensor, name: str | None = None) -> Tensor:
    """`x - tanh(x)`."""
    return x - tanh(x)


@op
def softmax(x: Tensor, axis: int = -1, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """Exponentials that sum to 1 along `axis`, after a cast to `dtype`.

    Large values do not overflow, and -inf gives exactly 0.

    >>> paddle.nn.functional.softmax(paddle.to_tensor([1000.0, 1000.0, float("-inf")])).tolist()
    [0.5, 0.5, 0.0]
    """
    return normalised(x, axis, dtype)


@op
def log_softmax(x: Tensor, axis: int = -1, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """The logarithm of `softmax`, accurate where that would round to 0.

    Paddle clamps at 64 below the largest value; this does not.

    >>> paddle.nn.functional.log_softmax(paddle.to_tensor([0.0, -200.0])).tolist()
    [0.0, -200.0]
    """
    return normalised(x, axis, dtype, True)


@op
def gumbel_softmax(
    x: Tensor, temperature: float = 1.0, hard: bool = False, axis: int = -1, name: str | None = None
) -> Tensor:
    """A soft draw from the logits `x`; if `hard`, a one-hot draw with the gradient of the soft one."""
    if temperature <= 0:
        raise invalid(f"gumbel_softmax needs a temperature above 0, but got {temperature}")
    noise = ops.log(-ops.log(uniform_on(x._backend, x._shape, float32, 1e-20, 1.0)))
    soft = as_type(normalised((widen(x) - noise) / temperature, axis), x.dtype)
    if not hard or not x.ndim:
        return soft
    axis = as_axis(axis, x.ndim, "gumbel_softmax")
    classes = reshaped(arange_on(x._backend, x._shape[axis]), (x._shape[axis], *[1] * (x.ndim - axis - 1)))
    return as_type(classes == ops.argmax(soft, axis, True), x.dtype) + (soft - soft.detach())


@op
def maxout(x: Tensor, groups: int, axis: int = 1, name: str | None = None) -> Tensor:
    """The largest of each run of `groups` channels of a 4-D tensor."""
    shape, groups, axis = x._shape, as_int(groups, "The groups of maxout"), as_int(axis, "The axis of maxout")
    if len(shape) != 4 or axis not in (1, -1, 3):
        raise invalid(f"maxout needs 4 dimensions and the axis 1 or -1, but got {list(shape)} and {axis}")
    axis %= 4
    if groups < 1 or shape[axis] % groups != 0:
        raise invalid(f"maxout cannot put {shape[axis]} channels into groups of {groups}")
    runs = reshaped(x, (*shape[:axis], shape[axis] // groups, groups, *shape[axis + 1 :]))
    best, *others = ops.unbind(runs, axis + 1)
    for other in others:  # of equal values, the first gets the whole gradient
        best = ops.where(other > best, other, best)
    return best if others else best.clone()


def _halves(x: Tensor, axis: int, name: str) -> list[Tensor]:
    axis = as_axis(axis, x.ndim, name)
    if not x.ndim or x._shape[axis] % 2 != 0:
        raise asserted(f"{name} cannot halve axis {axis} of the shape {list(x._shape)}")
    shape = x._shape
    return ops.unbind(reshaped(x, (*shape[:axis], 2, shape[axis] // 2, *shape[axis + 1 :])), axis)


@op
def glu(x: Tensor, axis: int = -1, name: str | None = None) -> Tensor:
    """The first half of `x` along `axis`, times the sigmoid of the second."""
    values, gates = _halves(x, axis, "glu")
    return values * sigmoid(gates)


@op
def swiglu(x: Tensor, y: Tensor | None = None, name: str | None = None) -> Tensor:
    """`silu(x) * y`. Without `y`, the two are the halves of the last axis of `x`."""
    gates, values = _halves(x, -1, "swiglu") if y is None else (x, y)
    return curves.silu(gates) * values


logsigmoid = log_sigmoid
elu_ = inplace(elu, one_step=True)
hardtanh_ = inplace(hardtanh, one_step=True)
leaky_relu_ = inplace(leaky_relu, one_step=True)
relu_ = inplace(relu, one_step=True)
softmax_ = inplace(softmax)
thresholded_relu_ = inplace(thresholded_relu, one_step=True)
