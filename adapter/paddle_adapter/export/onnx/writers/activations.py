"""Activations, in the forms that engines fuse."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.dtypes import float64
from paddle_adapter.export.onnx.table import node, writes
from paddle_adapter.export.onnx.writers.elementwise import clipped
from paddle_adapter.export.writing import Writing

writes("relu")(lambda w, out, x: node(w, "Relu", out, x) if x.dtype.kind == "f" else NotImplemented)
writes("hardtanh")(lambda w, out, x, settings: clipped(w, out, x, *settings))
writes("gelu")(lambda w, out, x: x * (ops.erf(x / math.sqrt(2)) + 1) * 0.5)
writes("gelu", since=20)(lambda w, out, x: node(w, "Gelu", out, x))


def _curve(w: Writing, type: str, x: Tensor, suits: bool = True, **settings: float) -> Any:
    return node(w, type, x, x, **settings) if suits and x.dtype is not float64 else NotImplemented


writes("leaky_relu")(lambda w, out, x, settings: _curve(w, "LeakyRelu", x, alpha=settings[0]))
writes("hardsigmoid")(lambda w, out, x, settings: _curve(w, "HardSigmoid", x, alpha=settings[0], beta=settings[1]))
writes("hardswish", since=14)(lambda w, out, x: _curve(w, "HardSwish", x))
writes("softplus")(lambda w, out, x, settings: _curve(w, "Softplus", x, settings[0] == 1 and settings[1] >= 20))


@writes("elu")
def _elu(w: Writing, out: Tensor, x: Tensor, settings: Any) -> Any:
    alpha, scale, rate = settings
    if scale == 1:
        return _curve(w, "Elu", x, rate == 1, alpha=alpha)
    return _curve(w, "Selu", x, rate == 1, alpha=alpha, gamma=scale)


@writes("gelu_tanh")
def _gelu_tanh(w: Writing, out: Tensor, x: Tensor) -> Tensor:
    return x * 0.5 * (ops.tanh((x + x**3.0 * 0.044715) * math.sqrt(2 / math.pi)) + 1)


@writes("softmax")
def _softmax(w: Writing, out: Tensor, x: Tensor, axis: int, type: str = "Softmax") -> Tensor:
    """Before opset 13, only the last axis means what it does here."""
    last = x.ndim - 1
    if axis % x.ndim == last:
        return node(w, type, out, x, axis=last)
    moved = ops.moveaxis(x, axis, last)
    return ops.moveaxis(node(w, type, moved, moved, axis=last), last, axis)


writes("log_softmax")(lambda w, out, x, axis: _softmax(w, out, x, axis, "LogSoftmax"))
writes("softmax", since=13)(lambda w, out, x, axis: node(w, "Softmax", out, x, axis=axis))
writes("log_softmax", since=13)(lambda w, out, x, axis: node(w, "LogSoftmax", out, x, axis=axis))
