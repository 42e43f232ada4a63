"""Ops that read or write by position. A write gives a new tensor."""

from __future__ import annotations

from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, constant, copy
from paddle_adapter.inference.operators.row import Row, namesakes
from paddle_adapter.tensor.manipulation.diagonals import fill_diagonal_, fill_diagonal_tensor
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


def _set_diagonal(x: Tensor, y: Tensor, *, offset: int, dim1: int, dim2: int) -> Tensor:
    values = ops.reshape(y, ops.diagonal(x, offset, dim1, dim2)._shape)
    return fill_diagonal_tensor(x, values, offset, dim1, dim2)


def _places(
    x: Tensor,
    indices: list[Tensor],
    *,
    shape: list[int],
    strides: list[int],
    sizes: list[int],
    steps: list[int],
    start: int,
) -> Tensor:
    """Where in the flat `x` a subscript points. `strides` count elements, but `steps` and `start` bytes."""
    width = x.dtype.itemsize
    places = ops.full(shape, start // width, "int64")
    for axis, (size, stride) in enumerate(zip(shape, strides, strict=True)):
        places = places + ops.reshape(ops.arange(size) * stride, [size, *[1] * (len(shape) - axis - 1)])
    for index, size, step in zip(indices, sizes, steps):
        places = places + ops.where(index < 0, index + size, index) * (step // width)
    return places


def _read(x: Tensor, indices: list[Tensor], **layout: Any) -> Tensor:
    return ops.take(x, _places(x, indices, **layout))


def _written(x: Tensor, indices: list[Tensor], value: Any, **layout: Any) -> Tensor:
    out = copy(ops.reshape(x, [-1]))
    setitem(out, _places(x, indices, **layout), value)
    return ops.reshape(out, x._shape)


_LAYOUT = "shape=input_dims strides=input_strides sizes=index_dims start=slice_offset steps=index_stride"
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
    "index_elementwise_get": Row(_read, f"x index; {_LAYOUT}"),
    "index_elementwise_put": Row(_written, f"x index; value {_LAYOUT}s"),
    "index_elementwise_put_with_tensor": Row(_written, f"x index value; {_LAYOUT}s"),
    "multiplex": Row(ops.multiplex, "inputs index"),
    "shard_index": Row(ops.shard_index, "input; index_num nshards shard_id ignore_value"),
    "fill_diagonal": Row(lambda x, **settings: fill_diagonal_(copy(x), **settings), "x; value offset wrap"),
    "fill_diagonal_tensor": Row(_set_diagonal, "x y; offset dim1 dim2"),
    "set_value": Row(_fill_slice, f"x {_BOUNDS} shape values"),
    "set_value_with_tensor": Row(_set_slice, f"x values {_BOUNDS}"),
}
