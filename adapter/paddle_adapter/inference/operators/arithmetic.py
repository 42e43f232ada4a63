"""Elementwise ops, reductions, searches and products."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, invalid, unsupported
from paddle_adapter.graph.printing import show_tensor
from paddle_adapter.inference.operators.row import Row, namesakes, unchanged
from paddle_adapter.tensor import linalg


def _scale(x: Tensor, scale: float, *, bias: float, bias_after_scale: bool) -> Tensor:
    if x.dtype.kind != "f" or not bias_after_scale or (scale != 1 and bias):
        return ops.scale(x, scale, bias, bias_after_scale)
    return x * scale if not bias else x + bias  # Paddle writes both of these as a scale


def _clip(x: Tensor, low: float, high: float) -> Tensor:
    if x.dtype.kind == "f":
        return ops.clip(x, low, high)
    limits = ops.iinfo(x.dtype)  # an absent bound is a float beyond them
    return ops.clip(x, int(max(low, limits.min)), int(min(high, limits.max)))


def _divide(x: Tensor, y: Tensor) -> Tensor:
    """Python's `/` casts integers first, so those that arrive here divide as they do in C."""
    return ops.divide(x, y, rounding_mode="trunc") if x.dtype.kind == "i" else x / y


def _or_flat(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, axis, *, flatten, **others: function(x, None if flatten else axis, **others)


def _or_all(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, axis, *, reduce_all, keepdim: function(x, None if reduce_all else axis, keepdim)


def _scan(function: Callable[..., Tensor], start: float) -> Callable[..., Tensor]:
    def scan(x: Tensor, axis: int, *, exclusive: bool, reverse: bool, flatten: bool = False) -> Tensor:
        x, axis = (ops.reshape(x, [-1]), 0) if flatten else (x, axis)
        out = ops.cast(function(ops.flip(x, axis) if reverse else x, axis), x.dtype)
        if exclusive:
            first = ops.full_like(ops.slice(out, [axis], [0], [1]), start)
            out = ops.concat([first, ops.slice(out, [axis], [0], [-1])], axis)
        return ops.flip(out, axis) if reverse else out

    return scan


def _sorted(x: Tensor, **settings: Any) -> tuple[Tensor, Tensor]:
    order = ops.argsort(x, **settings)
    return ops.take_along_axis(x, order, settings["axis"]), order


def _unique(x: Tensor, *, axis: list[int], dtype: str) -> Any:
    return ops.unique(x, True, True, True, axis[0] if axis else None, dtype)


def _runs(x: Tensor, *, axis: list[int], dtype: str) -> Any:
    return ops.unique_consecutive(x, True, True, axis[0] if axis else None, dtype)


def _p_norm(x: Tensor, *, porder: float, axis: int, keepdim: bool, asvector: bool) -> Tensor:
    return linalg.vector_norm(x, porder, None if asvector else axis, keepdim)


def _normalised(x: Tensor, *, axis: int, epsilon: float) -> Tensor:
    return x / ops.sqrt(ops.sum(x * x, axis, keepdim=True) + epsilon)


def _variance(function: Callable[[Tensor], Tensor]) -> Row:
    def spread(x: Tensor, *, axis: list[int], keepdim: bool, correction: float) -> Tensor:
        return function(ops.var(x, axis or None, keepdim=keepdim, correction=correction))

    return Row(spread, "x; axis keepdim correction")


def _middle(function: Callable[..., Any]) -> Row:
    def middle(x: Tensor, *, axis: list[int], keepdim: bool, mode: str) -> Any:
        found = function(x, axis[0] if len(axis) == 1 else axis or None, keepdim, mode)
        return found if isinstance(found, tuple) else (found, None)

    return Row(middle, "x; axis keepdim mode", 2)


def _with_index(search: Callable[..., Tensor]) -> Row:
    def extreme(x: Tensor, *, dim: int, keepdim: bool, flatten: bool) -> tuple[Tensor, Tensor]:
        x, dim = (ops.reshape(x, [-1]), 0) if flatten else (x, dim)
        at = search(x, dim, True)
        found = ops.take_along_axis(x, at, dim, False), at
        return found if keepdim else (ops.squeeze(found[0], dim), ops.squeeze(at, dim))

    return Row(extreme, "x; dim keepdim flatten", 2)


def _print(x: Tensor, *, first_n: int, print_phase: str, **settings: Any) -> Tensor:
    """A file keeps no names of values."""
    if first_n > 0:
        raise unsupported("The model prints a tensor in its first runs only; export it with first_n=-1")
    if print_phase.lower() != "backward":
        show_tensor(x, None, **settings)
    return x


def _check(condition: Tensor) -> None:
    if not ops.all(condition):
        raise invalid("An assertion in the model does not hold for these inputs")


_UNARY = """abs acos acosh angle as_complex as_real asin asinh atan atanh bitwise_not ceil conj cos cosh digamma erf
erfinv exp expm1 floor gammaln i0 imag inverse isfinite isinf isnan lgamma log log10 log1p log2 logical_not nonzero real
reciprocal rsqrt sign sin sinh sqrt square tan tanh trunc add_n i0e i1 i1e"""
_BINARY = """add atan2 bitwise_and bitwise_or bitwise_xor bmm complex copysign dot equal equal_all floor_divide fmax
fmin greater_equal greater_than heaviside kron less_equal less_than logical_and logical_or logical_xor masked_select
maximum minimum multiply mv not_equal remainder subtract gammaincc nextafter"""
_SCAN = "; exclusive reverse flatten"

ROWS = {
    **namesakes(ops, _UNARY),
    **namesakes(ops, _BINARY, "x y"),
    **namesakes(ops, "lerp where masked_fill", "x y z"),
    **namesakes(ops, "bitwise_left_shift bitwise_right_shift", "x y; is_arithmetic"),
    **namesakes(ops, "allclose isclose", "x y rtol:number atol:number; equal_nan"),
    "divide": Row(_divide, "x y"),
    "trunc_divide": Row(lambda x, y: ops.divide(x, y, rounding_mode="trunc"), "x y"),
    "elementwise_pow": Row(ops.pow, "x y"),
    "pow": Row(ops.pow, "x; y"),
    "scale": Row(_scale, "x scale:number; bias bias_after_scale"),
    "increment": Row(lambda x, *, value: ops.scale(x, 1.0, value), "x; value"),
    "clip": Row(_clip, "x min:number max:number"),
    "round": Row(ops.round, "x; decimals:optional"),
    "rint": Row(ops.round),
    "polygamma": Row(ops.polygamma, "x; n"),
    "logit": Row(ops.logit, "x; eps"),
    "stanh": Row(ops.stanh, "x; scale_a scale_b"),
    "cast": Row(ops.cast, "x; dtype"),
    **dict.fromkeys(("assign", "assign_out", "memcpy", "memcpy_d2h", "memcpy_h2d"), Row(unchanged)),
    "share_data": Row(lambda x: x.detach()),
    "print": Row(
        _print,
        "in; first_n print_phase message summarize "
        "dtype=print_tensor_type shape=print_tensor_shape layout=print_tensor_layout lod=print_tensor_lod",
    ),
    "assert": Row(_check, "cond", 0),
    # Reductions and searches
    **namesakes(ops, "max min mean", "x axis:ints; keepdim"),
    **namesakes(ops, "all any amax amin", "x; axis keepdim"),
    **{
        name: Row(_or_flat(getattr(ops, name)), "x axis:int; keepdim=keepdims flatten dtype")
        for name in ("argmax", "argmin")
    },
    "sum": Row(ops.sum, "x axis:ints; dtype keepdim"),
    "nansum": Row(ops.nansum, "x; axis dtype keepdim"),
    "prod": Row(_or_all(ops.prod), "x axis:ints; keepdim reduce_all"),
    "logsumexp": Row(_or_all(ops.logsumexp), "x; axis keepdim reduce_all"),
    "mean_all": Row(ops.mean),
    "var": _variance(unchanged),
    "std": _variance(ops.sqrt),
    "median": _middle(ops.median),
    "nanmedian": _middle(ops.nanmedian),
    "max_with_index": _with_index(ops.argmax),
    "min_with_index": _with_index(ops.argmin),
    "reduce_as": Row(ops.reduce_as, "x target"),
    "histogram": Row(ops.histogram, "input weight=weight; bins min max density"),
    "renorm": Row(ops.renorm, "x; p axis max_norm"),
    "squared_l2_norm": Row(lambda x: ops.reshape(ops.sum(x * x), [1])),
    "restrict_nonzero": Row(lambda x, *, count: ops.nonzero(x)[:count], "condition; count=total_true_num"),
    "p_norm": Row(_p_norm, "x; porder axis keepdim asvector"),
    "frobenius_norm": Row(
        _or_all(lambda x, axis, keepdim: linalg.vector_norm(x, 2.0, axis, keepdim)),
        "x axis:ints; keepdim=keep_dim reduce_all",
    ),
    "dist": Row(ops.dist, "x y; p"),
    "cumsum": Row(_scan(ops.cumsum, 0), f"x axis:int{_SCAN}"),
    "cumprod": Row(_scan(ops.cumprod, 1), "x; axis=dim exclusive reverse"),
    "logcumsumexp": Row(_scan(ops.logcumsumexp, float("-inf")), f"x{_SCAN} axis"),
    **namesakes(ops, "cummax cummin", "x; axis dtype", 2),
    "argsort": Row(_sorted, "x; axis descending stable", 2),
    "topk": Row(ops.topk, "x k:int; axis largest sorted", 2),
    "mode": Row(ops.mode, "x; axis keepdim", 2),
    "norm": Row(_normalised, "x; axis epsilon"),
    "kthvalue": Row(ops.kthvalue, "x; k axis keepdim", 2),
    "unique": Row(_unique, "x; axis dtype", 4),
    "unique_consecutive": Row(_runs, "x; axis dtype", 3),
    "searchsorted": Row(ops.searchsorted, "sorted_sequence values; out_int32 right"),
    "bincount": Row(ops.bincount, "x weights minlength:int"),
    # Products
    "matmul": Row(ops.matmul, "x y; transpose_x transpose_y"),
    "addmm": Row(ops.addmm, "input x y; beta alpha"),
    "einsum": Row(lambda operands, equation: ops.einsum(equation, *operands), "x; equation"),
    "baddbmm": Row(ops.baddbmm, "input x y; beta alpha"),
    "det": Row(linalg.det),
    "solve": Row(linalg.solve, "x y"),
    "cross": Row(ops.cross, "x y; axis"),
}
