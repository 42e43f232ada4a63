"""Fitting a node to an opset, by ONNX's own schemas.

A node's settings are named. Whether one is an attribute or an input changes between opsets, as `axes` does.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from onnx import TensorProto, defs

from paddle_adapter.core import DataType, Tensor
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.graph.nodes import Node, Slot, is_array

OPSETS = range(9, 24)
NO_DTYPE = "ONNX Runtime does not compute in {}"
_NAMES = {"float32": "float", "float64": "double"}
_HELD = ("bool", "uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64")
_FIRST_USABLE = {"If": 11, "Loop": 11, "Resize": 11}
"""Earlier, shapes cannot differ between branches or turns, and a resize has no settings."""


def is_held(dtype: DataType) -> bool:
    return dtype.label in _HELD


def _type_name(dtype: DataType) -> str:
    if not is_held(dtype):
        raise Refusal(NO_DTYPE.format(dtype.label))
    return _NAMES.get(dtype.label, dtype.label)


def element_type(dtype: DataType) -> int:
    return TensorProto.DataType.Value(_type_name(dtype).upper())


def _type_of(x: Any) -> str:
    if not isinstance(x, Slot | Tensor):
        return ""
    return f"seq(tensor({_type_name(x.dtype)}))" if is_array(x) else f"tensor({_type_name(x.dtype)})"


class _Form(NamedTuple):
    type: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    settings: tuple[tuple[str, bool], ...]
    """Each name, and whether a run computes its value."""


schema_of = cache(defs.get_schema)


def _allow(formals: Sequence[Any], types: tuple[str, ...]) -> Iterator[bool]:
    return (not one or one in formals[min(at, len(formals) - 1)].types for at, one in enumerate(types))


def _fits(form: _Form, opset: int) -> bool:
    if opset < _FIRST_USABLE.get(form.type, 0) or not defs.has(form.type, opset):
        return False
    if form.type == "Clip" and form.inputs == ("tensor(double)",) and opset < 12:  # ONNX Runtime has no kernel
        return False
    schema = schema_of(form.type, opset)
    inputs = {formal.name for formal in schema.inputs}
    has_settings = all([name in inputs or (name in schema.attributes and not varies) for name, varies in form.settings])
    return has_settings and all(_allow(schema.inputs, form.inputs)) and all(_allow(schema.outputs, form.outputs))


@cache
def _oldest(form: _Form) -> int:
    for opset in OPSETS:
        if _fits(form, opset):
            return opset
    varying = [name for name, varies in form.settings if varies]
    settings = f" with {', '.join(varying)} unknown until the model runs" if varying else ""
    raise Refusal(f"ONNX has no {form.type} of {', '.join(filter(None, form.inputs or form.outputs))}{settings}")


def oldest_opset(node: Node) -> int:
    settings = tuple([(name, isinstance(value, Slot)) for name, value in node.kwargs.items()])
    return _oldest(_Form(node.type, (*map(_type_of, node.args),), (*map(_type_of, node.outputs),), settings))
