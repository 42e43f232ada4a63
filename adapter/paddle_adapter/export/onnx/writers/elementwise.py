"""Arithmetic, comparisons and logic."""

from __future__ import annotations

from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.export.onnx.opsets import element_type
from paddle_adapter.export.onnx.table import node, numeric, typed_like, writes
from paddle_adapter.export.writing import Writing

_ARITHMETIC = {
    "subtract": "Sub", "multiply": "Mul", "divide": "Div", "negative": "Neg", "abs": "Abs",
    "reciprocal": "Reciprocal", "sqrt": "Sqrt", "exp": "Exp", "log": "Log", "erf": "Erf", "pow": "Pow",
    "integer_power": "Pow", "sign": "Sign",
    "sin": "Sin", "cos": "Cos", "tan": "Tan", "asin": "Asin", "acos": "Acos", "atan": "Atan", "sinh": "Sinh",
    "cosh": "Cosh", "tanh": "Tanh", "asinh": "Asinh", "acosh": "Acosh", "atanh": "Atanh", "sigmoid": "Sigmoid",
    "maximum": "Max", "minimum": "Min", "first_maximum": "Max", "first_minimum": "Min",
}  # fmt: skip
_ROUNDING = {"floor": "Floor", "ceil": "Ceil", "round": "Round"}
_COMPARISONS = {"equal": "Equal", "less": "Less", "greater": "Greater"}
_LOGIC = {"bitwise_and": "And", "bitwise_or": "Or", "bitwise_xor": "Xor", "bitwise_invert": "Not"}


def arithmetic(type: str, w: Writing, out: Tensor, *inputs: Tensor, **settings: Any) -> Tensor:
    wide = list(map(numeric, inputs))
    return node(w, type, typed_like(out, wide[0]), *wide, **settings)


def _rounding(type: str, w: Writing, out: Tensor, x: Tensor) -> Tensor:
    return node(w, type, out, x) if x.dtype.kind == "f" else x


def _comparison(type: str, w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    return node(w, type, out, numeric(x), numeric(y))


def _logic(type: str, w: Writing, out: Tensor, *inputs: Tensor) -> Tensor:
    return node(w, type if out.dtype is bool_ else f"Bitwise{type}", out, *inputs)


for _types, _writer in (
    (_ARITHMETIC, arithmetic),
    (_ROUNDING, _rounding),
    (_COMPARISONS, _comparison),
    (_LOGIC, _logic),
):
    for _name, _type in _types.items():
        writes(_name)(partial(_writer, _type))

writes("less_equal")(lambda w, out, x, y: (x < y) | (x == y))
writes("less_equal", since=12)(partial(_comparison, "LessOrEqual"))
writes("greater_equal", since=12)(partial(_comparison, "GreaterOrEqual"))
writes("isnan")(lambda w, out, x: node(w, "IsNaN", out, x) if x.dtype.kind == "f" else NotImplemented)
writes("fixed_power")(lambda w, out, x, exponent: node(w, "Pow", out, x, w.scalar(exponent, x.dtype)))


@writes("cast")
def _cast(w: Writing, out: Tensor, x: Tensor, dtype: Any) -> Tensor:
    return x if x.dtype is out.dtype else node(w, "Cast", out, x, to=element_type(out.dtype))


@writes("choose")
def _choose(w: Writing, out: Tensor, condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
    x, y = numeric(x), numeric(y)
    return node(w, "Where", typed_like(out, x), condition, x, y)


@writes("between")
def clipped(w: Writing, out: Tensor, x: Tensor, low: Any, high: Any) -> Tensor:
    return node(w, "Clip", out, x, min=w.scalar(low, x.dtype), max=w.scalar(high, x.dtype))


@writes("remainder")
def _remainder(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    if x.dtype.kind != "f":
        return arithmetic("Mod", w, out, x, y)
    rest = node(w, "Mod", out, x, y, fmod=1)
    return ops.where((rest != 0) & ((rest < 0) ^ (y < 0)), rest + y, rest)


@writes("floor_divide")
def _floor_divide(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """ONNX truncates the quotient of integers, so only a whole multiple is divided."""
    x, y = numeric(x), numeric(y)
    quotient = arithmetic("Div", w, out, x - _remainder(w, out, x, y), y)
    return ops.where(ops.isfinite(quotient), ops.round(quotient), x / y) if x.dtype.kind == "f" else quotient
