"""The table of writers, and how a writer adds a node."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from paddle_adapter.core import Tensor, Unknown, as_type, certainly, is_known, wrap
from paddle_adapter.core.dtypes import float64, int32
from paddle_adapter.core.nests import leaves
from paddle_adapter.export.onnx.opsets import oldest_opset
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.writing import Writer, Writing, like_of

END = 2**63 - 1
_WRITERS: list[tuple[int, str, Writer]] = []
_NO_FLOAT64 = {
    "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "AveragePool", "Celu", "Conv", "ConvTranspose", "Cosh", "Det",
    "Elu", "Erf", "Gelu", "GlobalAveragePool", "GlobalMaxPool", "GridSample", "HardSigmoid", "HardSwish",
    "InstanceNormalization", "LeakyRelu", "MaxRoiPool", "Resize", "Selu", "Sinh", "Softplus", "Softsign", "Tan",
}  # fmt: skip
"""Ops for which ONNX allows that dtype, but ONNX Runtime has no kernel."""


def writes(*names: str, since: int = 0) -> Callable[[Writer], Writer]:
    """Put a writer in the table. From the opset `since`, it takes the place of an older one."""

    def register(writer: Writer) -> Writer:
        _WRITERS.extend([(since, name, writer) for name in names])
        return writer

    return register


def table_for(opset: int) -> dict[str, Writer]:
    return {name: writer for since, name, writer in sorted(_WRITERS, key=lambda row: row[0]) if since <= opset}


def _setting(w: Writing, value: Any) -> Any:
    if isinstance(value, list | tuple):
        value = list(value) if not any([isinstance(one, Unknown) for one in value]) else w.vector(value)
    elif isinstance(value, Unknown):
        value = w.scalar(value)
    return w.source(value) if isinstance(value, Tensor) else value


def node(w: Writing, type: str, like: Any, /, *inputs: Any, **settings: Any) -> Any:
    """Add an ONNX node whose results are like `like`. Settings go by ONNX's names; those of None are left out."""
    if type in _NO_FLOAT64 and inputs[0].dtype is float64:
        raise Refusal(f"ONNX Runtime has no {type} of float64")
    given = {name: _setting(w, value) for name, value in settings.items() if value is not None}
    results = w.emit(type, inputs, given, like)
    oldest_opset(w.nodes[-1])
    for x in leaves(results, Tensor):
        w.sizes.note_new(x)
    return results


def numeric(x: Tensor) -> Tensor:
    """Most ops lack booleans and short integers."""
    return as_type(x, int32) if x.dtype.label in ("bool", "uint8", "int8", "int16") else x


def typed_like(out: Tensor, x: Tensor) -> Tensor:
    """A result with the shape of `out` and the dtype of `x`."""
    return like_of(x, out._shape)


def frozen(w: Writing, x: Tensor) -> Tensor:
    """A parameter as a constant, so that rearranging it is done now."""
    source = w.source(x)
    return w.stand_in(wrap(source._backend, source._array)) if isinstance(source, Tensor) else x


def with_size(shape: Sequence[Any], axis: int, size: Any) -> tuple[Any, ...]:
    return (*shape[:axis], size, *shape[axis + 1 :])


def is_one(size: Any) -> bool:
    return is_known(size) and certainly(size == 1)
