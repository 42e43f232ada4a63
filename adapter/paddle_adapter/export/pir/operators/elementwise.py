"""Elementwise ops and activations."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly
from paddle_adapter.core.dtypes import float32
from paddle_adapter.export.pir.operators.emitting import are_known, emit, flags_as_integers, namesakes, only_for, plain
from paddle_adapter.export.rewrites.layout import expanded
from paddle_adapter.export.writing import Writer, Writing


def _number(w: Writing, x: Tensor) -> float | None:
    """The value of an operand that `scale` can take. Its attributes are float32."""
    values = w.known(x) if x.dtype is float32 and not x.ndim else None
    return float(values) if values is not None and math.isfinite(values) else None


def _scale(w: Writing, out: Tensor, x: Tensor, factor: Any = 1.0, bias: Any = 0.0) -> Any:
    if x.dtype is not float32 or not are_known(factor, bias):
        return NotImplemented
    return emit(w, "scale", out, x, w.vector([factor], float32), bias=float(bias), bias_after_scale=True)


def _add(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Any:
    for first, second in ((x, y), (y, x)):
        if (bias := _number(w, second)) is not None:
            return _scale(w, out, first, bias=bias)
    return emit(w, "add", out, x, y)


def _subtract(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Any:
    if (bias := _number(w, y)) is not None:
        return _scale(w, out, x, bias=-bias)
    return emit(w, "subtract", out, x, y) if (bias := _number(w, x)) is None else _scale(w, out, y, -1.0, bias)


def _multiply(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Any:
    for first, second in ((x, y), (y, x)):
        if factor := _number(w, second):  # `scale` adds 0, which loses the sign of a zero
            return _scale(w, out, first, factor)
    return emit(w, "multiply", out, x, y)


def _divide(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Any:
    """Only a power of two has an exact reciprocal, and a `floor` after another would show that."""
    divisor = _number(w, y)
    is_exact = divisor is not None and abs(divisor) > 2**-100 and abs(math.frexp(divisor)[0]) == 0.5
    if divisor and is_exact:
        return _scale(w, out, x, 1 / divisor)
    is_smaller = x.ndim < y.ndim or any(
        [certainly(n == 1) and not certainly(m == 1) for n, m in zip(x._shape, out._shape)]
    )
    return emit(w, "divide", out, expanded(x, out._shape) if is_smaller else x, y)  # oneDNN would swap the two


def _fixed_power(w: Writing, out: Tensor, x: Tensor, *, exponent: Any) -> Any:
    return emit(w, "pow", out, x, y=float(exponent)) if x.dtype is float32 and are_known(exponent) else NotImplemented


def _integer_power(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    powers = emit(w, "elementwise_pow", out, x, ops.where(y < 0, y % 2, y))
    return ops.where((y < 0) & (ops.abs(x) != 1), 0, powers)


def _between(w: Writing, out: Tensor, x: Tensor, *, low: Any, high: Any) -> Any:
    if x.dtype.kind != "f":
        return NotImplemented
    low, high = -math.inf if low is None else low, math.inf if high is None else high
    return emit(w, "clip", out, x, w.vector([low], x.dtype), w.vector([high], x.dtype))


def _abs(w: Writing, out: Tensor, x: Tensor) -> Tensor:
    """Paddle's passes fuse it into a sum of integers, which then leaves it out."""
    return ops.maximum(x, -x) if x.dtype.kind == "i" else emit(w, "abs", out, x)


def _logic(name: str) -> Writer:
    return lambda w, out, x, *others: emit(
        w, f"{'logical' if x.dtype.kind == 'b' else 'bitwise'}_{name}", out, x, *others
    )


def _with_settings(op: str, *names: str) -> Writer:
    return lambda w, out, x, *, settings: emit(w, op, out, x, **dict(zip(names, map(float, settings))))


def _hardtanh(w: Writing, out: Tensor, x: Tensor, *, settings: tuple[float, float]) -> Any:
    if tuple(settings) == (0, 6):
        return emit(w, "relu6", out, x)
    return emit(w, "hardtanh", out, x, t_min=float(settings[0]), t_max=float(settings[1]))


def _leaky_relu(w: Writing, out: Tensor, x: Tensor, *, settings: tuple[float]) -> Any:
    """As `prelu`, since the predictor of Paddle 3.3.1 crashes when it fuses a `leaky_relu`."""
    if x.ndim < 2:
        return NotImplemented
    return emit(w, "prelu", out, x, w.vector(settings, x.dtype), data_format="NCHW", mode="all")


def _softplus(w: Writing, out: Tensor, x: Tensor, *, settings: tuple[float, float]) -> Any:
    beta, threshold = map(float, settings)  # oneDNN has no threshold
    return emit(w, "softplus", out, x, beta=beta, threshold=threshold) if threshold >= 20 else NotImplemented


def _elu(w: Writing, out: Tensor, x: Tensor, *, settings: tuple[float, float, float]) -> Any:
    alpha, scale, rate = map(float, settings)
    if rate != 1:
        return NotImplemented
    return emit(w, "elu", out, x, alpha=alpha) if scale == 1 else emit(w, "selu", out, x, scale=scale, alpha=alpha)


_SAME_NAME = """acos acosh asin asinh atan atanh ceil conj cos cosh digamma erf erfinv exp expm1 floor gammaln
gammaincc hardswish i0 i0e i1 i1e log log10 log1p log2 reciprocal rsqrt sigmoid sign sin sinh softsign
square tan tanh trunc floor_divide remainder maximum minimum real imag"""
_COMPARISONS = {"equal": "equal", "not_equal": "not_equal", "less": "less_than", "less_equal": "less_equal"}
_COMPARISONS |= {"greater": "greater_than", "greater_equal": "greater_equal"}
_ARITHMETIC: dict[str, Writer] = {"add": _add, "subtract": _subtract, "multiply": _multiply, "divide": _divide}
_ARITHMETIC |= namesakes(_SAME_NAME) | {"abs": _abs}

WRITERS: dict[str, Writer] = {
    **{name: flags_as_integers(writer) for name, writer in _ARITHMETIC.items()},
    **{name: plain(op) for name, op in _COMPARISONS.items()},
    **{name: only_for("fc", plain(name)) for name in ("isnan", "isinf", "isfinite")},
    **{f"bitwise_{name}": _logic(name) for name in ("and", "or", "xor")},
    **{name: plain(name, is_arithmetic=True) for name in ("bitwise_left_shift", "bitwise_right_shift")},
    **namesakes("complex copysign nextafter"),
    "angle": only_for("c", plain("angle")),
    "atan2": lambda w, out, x, y: emit(w, "atan2", out, expanded(x, out._shape), expanded(y, out._shape)),
    # Paddle's passes fuse a `sqrt` into the op before it, and then compute float64 as if it were float32.
    "sqrt": lambda w, out, x: emit(w, "pow", out, x, y=0.5) if x.dtype.label == "float64" else emit(w, "sqrt", out, x),
    "bitwise_invert": _logic("not"),
    "first_maximum": flags_as_integers(plain("maximum")),
    "first_minimum": flags_as_integers(plain("minimum")),
    "affine": lambda w, out, x, *, factor, bias: _scale(w, out, x, factor, bias),
    "pow": plain("elementwise_pow"),
    "fixed_power": _fixed_power,
    "integer_power": _integer_power,
    "complex_sign": lambda w, out, x: ops.where(x == 0, x, x / ops.abs(x)),
    "between": _between,
    "round": plain("round", decimals=0),
    "polygamma": lambda w, out, x, *, n: emit(w, "polygamma", out, x, n=n),
    "gammainc": lambda w, out, x, y: 1 - emit(w, "gammaincc", out, x, y),
    # Activations
    "relu": only_for("f", plain("relu")),
    "silu": plain("swish"),  # the same function, under the name that Paddle's passes fuse
    "gelu": plain("gelu", approximate=False),
    "gelu_tanh": plain("gelu", approximate=True),
    "log_sigmoid": plain("logsigmoid"),
    "mish": plain("mish", **{"lambda": 20.0}),
    "hardtanh": _hardtanh,
    "elu": _elu,
    "leaky_relu": _leaky_relu,
    "thresholded_relu": _with_settings("thresholded_relu", "threshold", "value"),
    "hardshrink": _with_settings("hardshrink", "threshold"),
    "softshrink": _with_settings("softshrink", "threshold"),
    "hardsigmoid": _with_settings("hardsigmoid", "slope", "offset"),
    "softplus": _softplus,
}
