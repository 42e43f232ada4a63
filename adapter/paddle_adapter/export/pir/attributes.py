"""Types and attributes as PIR's JSON spells them."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from paddle_adapter.core import DataType, is_known, unsupported
from paddle_adapter.graph.nodes import Holds, Slot, holds
from paddle_adapter.inference.files.program import TYPE_NAMES

CPU, ANYWHERE = {"#": "1.a_place", "D": [1, 0, ""]}, {"#": "1.a_place", "D": [0, 0, ""]}
_WIDE = {
    **dict.fromkeys(("full", "full_int_array"), "value"),
    **dict.fromkeys(("pool2d", "pool3d"), "kernel_size strides paddings"),
    **dict.fromkeys(("fft_c2c", "fft_r2c", "fft_c2r"), "axes last_dim_size"),
    **dict.fromkeys(("any", "all", "roll"), "axis"),
    **{f"{mode}_interp": "scale" for mode in ("nearest", "linear", "bilinear", "bicubic", "trilinear")},
    "assign_value": "values",
    "slice": "axes infer_flags decrease_axis",
    "set_value_with_tensor": "axes decrease_axes none_axes",
    "group_norm": "epsilon",
    "embedding": "padding_idx",
    "softplus": "beta threshold",
    "pad3d": "pad_value",
    "assert": "summarize",
}
"""The attributes of each op whose numbers have 64 bits. All others have 32."""


def sizes_of(shape: Any) -> list[int]:
    return [int(size) if is_known(size) else -1 for size in shape]


def type_of(x: Any) -> dict[str, Any]:
    """For a slot, a tensor, or a list of them."""
    if isinstance(x, list):
        return {"#": "0.t_vec", "D": list(map(type_of, x))}
    if x.dtype.label not in TYPE_NAMES:
        raise unsupported(f"A tensor of {x.dtype.label} cannot be exported to Paddle's format")
    described = [{"#": TYPE_NAMES[x.dtype.label]}, sizes_of(x.shape if isinstance(x, Slot) else x._shape), "NCHW"]
    if holds(x) is Holds.TENSOR:
        return {"#": "0.t_dtensor", "D": [*described, [], 0]}
    described[1] = [-1]  # a loop must keep the type of its variables, and the items of an empty array have no shape
    return {"#": "1.t_dense_tensor_array", "D": described}


def _attribute(value: Any, bits: int) -> dict[str, Any]:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, dict):
        return value
    if isinstance(value, list | tuple):
        return {"#": "0.a_array", "D": [_attribute(item, bits) for item in value]}
    if isinstance(value, DataType):
        return {"#": "1.a_dtype", "D": value.label}
    if isinstance(value, float):
        if bits == 32 and abs(value) > float(np.finfo("float32").max):
            value *= math.inf
        if not math.isfinite(value):
            return {"#": f"0.a_f{bits}", "VD": "NaN" if math.isnan(value) else "INF" if value > 0 else "-INF"}
    return {
        "#": {bool: "0.a_bool", str: "0.a_str", int: f"0.a_i{bits}", float: f"0.a_f{bits}"}[type(value)],
        "D": value,
    }


def attributes_of(op: str, attributes: dict[str, Any]) -> list[dict[str, Any]]:
    wide = _WIDE.get(op, "").split()
    return [{"AT": _attribute(value, 64 if name in wide else 32), "N": name} for name, value in attributes.items()]
