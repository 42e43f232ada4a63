"""Ops that change a shape, join, split or pad."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, constant
from paddle_adapter.inference.operators.row import Row, namesakes
from paddle_adapter.nn.functional.padding import pad


def _shape(dtype: DataType) -> Row:
    return Row(lambda x: constant(x._backend, list(x._shape), dtype))


def _slice(x: Tensor, starts: Any, ends: Any, *, axes: list[int], decrease_axis: list[int]) -> Tensor:
    # `x[i]` is written as `i:i + 1`, which for -1 would select nothing.
    ends = [x._shape[axis] if axis in decrease_axis and end == 0 else end for axis, end in zip(axes, ends, strict=True)]
    out = ops.slice(x, axes, starts, ends)
    if not decrease_axis:
        return out
    return ops.reshape(out, [size for axis, size in enumerate(out._shape) if axis not in decrease_axis])


def _expand_as(x: Tensor, y: Tensor | None, *, target_shape: list[int]) -> Tensor:
    return ops.expand(x, target_shape) if y is None else ops.expand_as(x, y)


ROWS = {
    "shape": _shape(DataType.INT32),
    "shape64": _shape(DataType.INT64),
    **namesakes(ops, "numel is_empty broadcast_tensors"),
    **namesakes(ops, "reshape expand", "x shape:ints"),
    **namesakes(ops, "squeeze unsqueeze", "x axis:ints"),
    **namesakes(ops, "stack unbind unstack flip", "x; axis"),
    **namesakes(ops, "tril triu", "x; diagonal"),
    **namesakes(ops, "diagonal trace", "x; offset axis1 axis2"),
    "flatten": Row(ops.flatten, "x; start_axis stop_axis"),
    "transpose": Row(ops.transpose, "x; perm"),
    "expand_as": Row(_expand_as, "x y; target_shape"),
    "tile": Row(ops.tile, "x repeat_times:ints"),
    "concat": Row(ops.concat, "x axis:int"),
    "split": Row(ops.split, "x sections:ints axis:int"),
    "split_with_num": Row(lambda x, axis, num: ops.split(x, num, axis), "x axis:int; num"),
    "meshgrid": Row(ops.meshgrid),
    "slice": Row(_slice, "input starts:ints ends:ints; axes decrease_axis"),
    "strided_slice": Row(ops.strided_slice, "x starts=starts:ints ends=ends:ints strides=strides:ints; axes"),
    "reverse": Row(ops.flip, "x axis:ints"),
    "crop": Row(ops.crop, "x shape:ints offsets:ints"),
    "roll": Row(lambda x, shifts, axis: ops.roll(x, shifts, axis or None), "x shifts:ints; axis"),
    "diag": Row(ops.diag, "x; offset padding_value"),
    "diag_embed": Row(ops.diag_embed, "input; offset dim1 dim2"),
    "repeat_interleave": Row(ops.repeat_interleave, "x; repeats axis"),
    "repeat_interleave_with_tensor_index": Row(ops.repeat_interleave, "x repeats; axis"),
    "pad": Row(pad, "x value=pad_value:number; pad=paddings"),
    "pad3d": Row(pad, "x paddings:ints; mode value=pad_value data_format"),
}
