"""Adding, subtracting and multiplying."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Number,
    Tensor,
    as_number,
    as_type,
    copy,
    differ,
    elementwise,
    inplace,
    invalid,
    op,
    reshaped,
    unsupported,
    widen,
    write,
    wrong_type,
)
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.core.elementwise import plus
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_adapter.tensor.softmax import softmax

__all__ = [
    "add",
    "add_n",
    "increment",
    "lerp",
    "lerp_",
    "mul",
    "multiply",
    "neg",
    "neg_",
    "negative",
    "positive",
    "scale",
    "sub",
    "subtract",
]

# Complex gradients follow Paddle and PyTorch: the conjugate of the derivative, times the incoming gradient.
minus = elementwise("subtract", None, lambda g: g, lambda g: negated(g), kinds="ifc")
times = elementwise(
    "multiply", None, lambda g, y: times(g, conjugate(y)), lambda g, x: times(g, conjugate(x)), kinds="ifc"
)
negated = elementwise("negative", None, lambda g: negated(g), kinds="ifc")


def _scale_and_shift(b: Backend, x: Array, *, factor: float, bias: float) -> Array:
    out = x * factor
    out += bias
    return out


affine = elementwise("affine", _scale_and_shift, lambda g, factor: times(g, factor), kinds="f")


def _interpolate(b: Backend, x: Array, y: Array, weight: Array) -> Array:
    near_x = weight < 0.5  # starting from the nearer end makes both ends exact
    if not weight.shape:
        return x + weight * (y - x) if near_x else y + (weight - 1) * (y - x)
    return b.xp.where(near_x, x, y) + b.xp.where(near_x, weight, weight - 1) * (y - x)


_lerp = elementwise(
    "lerp",
    _interpolate,
    lambda g, weight: g * (1 - weight),
    lambda g, weight: g * weight,
    lambda g, x, y: g * (y - x),
    kinds="f",
)

_ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": lambda x: ops.where(ops.less_equal(x, 0), 0, x),
    "sigmoid": lambda x: ops.sigmoid(x),
    "softmax": lambda x: softmax(x, -1),
    "tanh": lambda x: ops.tanh(x),
}


def check_tensors(name: str, x: object, y: object) -> None:
    if not (isinstance(x, Tensor) and isinstance(y, Tensor)):
        raise wrong_type(f"{name} takes two tensors, not {type(x).__name__} and {type(y).__name__}")


def scalar_operand(value: Tensor | Number, dtype: DataType, what: str) -> Tensor | Number:
    """A number, or a tensor of one element as a 0-D one of `dtype`."""
    if not isinstance(value, Tensor):
        return as_number(value, what)
    if any([size != 1 for size in value._shape]):
        raise invalid(f"{what} must have one element, but has shape {list(value._shape)}")
    return as_type(reshaped(value, ()), dtype)


def _truncated(value: Any, dtype: DataType) -> Any:
    if not isinstance(value, int | float):
        return value
    if not math.isfinite(value):
        raise invalid(f"scale cannot apply {value} to a tensor of {dtype.label}")
    return bool(value) if dtype is bool_ else int(value)


@op
def add(x: Tensor, y: Tensor, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x + alpha * y`.

    The shapes broadcast. An integer tensor with a float one raises TypeError, unless one is 0-D.

    >>> paddle.add(paddle.to_tensor([1, 2]), paddle.to_tensor([1, 1]), alpha=10).tolist()
    [11, 12]
    """
    check_tensors("add", x, y)
    return plus(x, y if alpha == 1 else times(y, alpha))


@op
def subtract(x: Tensor, y: Tensor, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x - alpha * y`.

    The shapes broadcast. An integer tensor with a float one raises TypeError, unless one is 0-D.

    >>> paddle.subtract(paddle.to_tensor([5, 7]), paddle.to_tensor([1, 2])).tolist()
    [4, 5]
    """
    check_tensors("subtract", x, y)
    return minus(x, y if alpha == 1 else times(y, alpha))


@op
def multiply(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x * y`.

    The shapes broadcast. An integer tensor with a float one raises TypeError, unless one is 0-D.

    >>> paddle.multiply(paddle.to_tensor([[1], [2]]), paddle.to_tensor([10, 20])).tolist()
    [[10, 20], [20, 40]]
    """
    check_tensors("multiply", x, y)
    return times(x, y)


@op
def neg(x: Tensor, name: str | None = None) -> Tensor:
    """`-x`."""
    return negated(x)


@op
def negative(x: Tensor, name: str | None = None) -> Tensor:
    """`-x`, refusing booleans."""
    if x.dtype is bool_:
        raise wrong_type("negative is not defined for bool; use logical_not")
    return negated(x)


@op
def positive(x: Tensor, name: str | None = None) -> Tensor:
    """`x` itself, refusing booleans."""
    if x.dtype is bool_:
        raise wrong_type("positive is not defined for bool")
    return x


@op
def scale(
    x: Tensor,
    scale: Tensor | float = 1.0,
    bias: float = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """`scale * x + bias` or `scale * (x + bias)`, then `act`. For integers, `scale` and `bias` are truncated.

    `bias_after_scale` picks the first form. `act` is "relu", "sigmoid", "softmax" or "tanh".

    >>> paddle.scale(paddle.to_tensor([1.0, 2.0]), scale=10.0, bias=1.0).tolist()
    [11.0, 21.0]
    """
    dtype = x.dtype
    factor = scale if type(scale) is float else scalar_operand(scale, dtype, "The scale of scale")
    if isinstance(factor, Tensor) and not x.stop_gradient:
        factor = factor.clone()  # as in Paddle, it may be overwritten before the backward pass
    if type(bias) is not float:
        bias = as_number(bias, "The bias of scale")
    if dtype.kind in "bi":
        factor, bias = _truncated(factor, dtype), _truncated(bias, dtype)
    if (bias == 0) is True:
        out = times(x, factor)
    elif bias_after_scale and dtype.kind == "f" and type(factor) is float:
        out = affine(x, factor=factor, bias=bias)
    elif not bias_after_scale:
        out = times(plus(x, bias), factor)
    else:
        out = plus(times(x, factor), bias)
    if act is None:
        return out
    if act not in _ACTIVATIONS:
        raise unsupported(f"scale knows the activations {list(_ACTIVATIONS)}, but got {act!r}")
    return _ACTIVATIONS[act](out)


@op
def add_n(inputs: Tensor | Sequence[Tensor], name: str | None = None) -> Tensor:
    """The sum of tensors of one shape."""
    terms = [inputs] if isinstance(inputs, Tensor) else inputs
    if not isinstance(terms, list | tuple) or not terms or not all([isinstance(term, Tensor) for term in terms]):
        raise wrong_type("add_n needs a tensor, or a list of one or more")
    first = terms[0]
    shape = max([term._shape for term in terms], key=len)
    for term in terms:  # as in Paddle, a 0-D tensor may join others of one element
        if differ(term._shape or (1,) * len(shape), shape):
            raise invalid(f"add_n needs one shape, but got {list(shape)} and {list(term._shape)}")
    if len(terms) == 1:
        return copy(first)
    total = reduce(plus, map(widen, terms))
    return as_type(total, first.dtype) if all([term.dtype is first.dtype for term in terms]) else total


@op(mutates=True)
def increment(x: Tensor, value: float = 1.0, name: str | None = None) -> Tensor:
    """Add `value` to a tensor of one element, in place."""
    if any([size != 1 for size in x._shape]):
        raise invalid(f"increment needs a tensor of one element, but got the shape {list(x._shape)}")
    return write(x, scale(x, 1.0, value))


@op(aliases={"end": "y"})
def lerp(x: Tensor, y: Tensor, weight: Tensor | float, name: str | None = None) -> Tensor:
    """`x + weight * (y - x)`."""
    return _lerp(x, y, weight)


neg_ = inplace(neg, one_step=True)
lerp_ = inplace(lerp)
sub = subtract
mul = multiply
