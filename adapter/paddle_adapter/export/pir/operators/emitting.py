"""What the writers of PIR's ops share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core import DataType, Tensor, as_type, is_known
from paddle_adapter.core.dtypes import float32, int32
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.export.writing import Writer, Writing
from paddle_adapter.graph.attributes import sizes_in
from paddle_adapter.graph.trial import shape_only

_WIDER = {**dict.fromkeys(("int8", "uint8", "int16"), int32), **dict.fromkeys(("float16", "bfloat16"), float32)}
_OVERWRITING = """acos acosh asin asinh atan atanh ceil copysign cos cosh cumprod cumsum digamma divide erf erfinv
expm1 floor floor_divide gammaincc gammaln hardtanh i0 log log10 log1p log2 polygamma pow
put_along_axis reciprocal remainder rsqrt scatter set_value_with_tensor sin sinh square tan
thresholded_relu tril triu trunc where"""
"""Paddle 3.3.1 runs these in place on a result of oneDNN that later ops still read."""


def retyped(like: Tensor, dtype: DataType) -> Tensor:
    return shape_only(like._shape, dtype)


def own_copy(w: Writing, x: Tensor) -> Tensor:
    """A flip of no axes. Paddle's passes would make an `assign` share memory."""
    wide = as_type(x, _WIDER.get(x.dtype.label, x.dtype))
    return as_type(w.emit("flip", [wide], {"axis": []}, wide), x.dtype)


def emit(w: Writing, op: str, out: Any, /, *inputs: Any, **attributes: Any) -> Any:
    """One op. In `out`, a tuple stands for several results and a list for one vector of tensors."""
    if sizes_in(attributes):
        return NotImplemented
    at = int(op == "where")
    if op in _OVERWRITING.split() and (x := inputs[at]).dtype.kind == "f" and getattr(w.source(x), "node", None):
        inputs = (*inputs[:at], own_copy(w, x), *inputs[at + 1 :])
    return w.emit(op, inputs, attributes, out)


def plain(op: str, **fixed: Any) -> Writer:
    """For an op that takes the primitive's inputs as they are."""
    return lambda w, out, *inputs: emit(w, op, out, *inputs, **fixed)


def namesakes(names: str) -> dict[str, Writer]:
    return {name: plain(name) for name in names.split()}


def only_for(kinds: str, writer: Writer) -> Writer:
    """Decline where the first input is of another kind of dtype."""
    return lambda w, out, x, *args, **kwargs: (
        writer(w, out, x, *args, **kwargs) if x.dtype.kind in kinds else NotImplemented
    )


def _converting(writer: Writer, wider: Callable[[Any], DataType | None]) -> Writer:
    def write(w: Writing, out: Any, *inputs: Any, **attributes: Any) -> Any:
        out = mapped(lambda x: retyped(x, dtype) if (dtype := wider(x)) else x, out)
        inputs = mapped(lambda x: as_type(x, dtype) if (dtype := wider(x)) else x, inputs)
        return writer(w, out, *inputs, **attributes)

    return write


def widened(writer: Writer) -> Writer:
    """Compute in 32 bits, since most of Paddle's CPU kernels lack the narrower types."""
    return _converting(writer, lambda x: _WIDER.get(x.dtype.label) if isinstance(x, Tensor) else None)


def flags_as_integers(writer: Writer) -> Writer:
    return _converting(writer, lambda x: int32 if isinstance(x, Tensor) and x.dtype.kind == "b" else None)


def are_known(*nest: Any) -> bool:
    return is_known(*leaves(nest))
