"""Ops that read or write by position. A write gives a new tensor."""

from __future__ import annotations

from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, constant, copy
from paddle_adapter.inference.operators.row import Row, namesakes
from paddle_adapter.tensor.manipulation.subscripts import setitem


def _set_slice(
    x: Tensor,
    value: Tensor,
    *bounds: list[int],
    axes: list[int],
    decrease_axes: list[int],
    none_axes: list[int],
) -> Tensor:
    key: list[Any] = [slice(None)] * x.ndim
    for axis, start, end, step in zip(axes, *bounds, strict=True):
        key[axis] = start if axis in decrease_axes else slice(start, end, step)
    for axis in none_axes:
        key.insert(axis, None)
    out = copy(x)
    setitem(out, tuple(key), as_type(value, x.dtype))
    return out


def _fill_slice(x: Tensor, *bounds: list[int], values: list[Any], shape: list[int], **axes: list[int]) -> Tensor:
    value = ops.reshape(constant(x._backend, values, x.dtype), shape if len(values) != 1 else [])
    return _set_slice(x, value, *bounds, **axes)


_BOUNDS = "starts:ints ends:ints steps:ints; axes decrease_axes none_axes"

ROWS = {
    **namesakes(ops, "gather_nd index_sample", "x index"),
    "gather": Row(ops.gather, "x index axis:int"),
    "index_select": Row(ops.index_select, "x index; axis"),
    "take_along_axis": Row(partial(ops.take_along_axis, broadcast=False), "arr indices; axis"),
    "put_along_axis": Row(
        partial(ops.put_along_axis, broadcast=False),
        "arr indices values; axis reduce include_self",
    ),
    "scatter": Row(ops.scatter, "x index updates; overwrite"),
    "scatter_nd_add": Row(ops.scatter_nd_add, "x index updates"),
    "index_add": Row(ops.index_add, "x index value=add_value; axis"),
    "index_put": Row(ops.index_put, "x indices value; accumulate"),
    "set_value": Row(_fill_slice, f"x {_BOUNDS} shape values"),
    "set_value_with_tensor": Row(_set_slice, f"x values {_BOUNDS}"),
}
