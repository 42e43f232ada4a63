"""Ops that make a tensor from numbers."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_dtype, constant, current_backend
from paddle_adapter.inference.operators.row import Row, namesakes


def _from_values(*, values: list[Any], shape: list[int], dtype: str) -> Tensor:
    return ops.reshape(constant(current_backend(), values, as_dtype(dtype)), shape)


def _with_batch_of(x: Tensor, *, shape: list[int], value: float, dtype: str, source: int, target: int) -> Tensor:
    return ops.full([x._shape[source] if axis == target else size for axis, size in enumerate(shape)], value, dtype)


ROWS = {
    "full_batch_size_like": Row(_with_batch_of, "input; shape value dtype source=input_dim_idx target=output_dim_idx"),
    "assign_value": Row(_from_values, "; values shape dtype"),
    "full_with_tensor": Row(ops.full, "fill_value=value:number shape=shape:ints; dtype"),
    "full_like": Row(ops.full_like, "x value:number; dtype"),
    "fill": Row(ops.full_like, "x value:number"),
    "empty": Row(ops.zeros, "shape:ints; dtype"),
    "empty_like": Row(ops.zeros_like, "x; dtype"),
    **namesakes(ops, "ones zeros", "; shape dtype"),
    **namesakes(ops, "ones_like zeros_like", "x; dtype"),
    "range_v2": Row(ops.range, "start:number end:number step:number; dtype"),
    "logspace": Row(ops.logspace, "start:number stop:number num:int base:number; dtype"),
    "arange": Row(ops.arange, "start:number end:number step:number; dtype"),
    "linspace": Row(ops.linspace, "start:number stop:number number:int; dtype"),
    "eye": Row(
        lambda rows, columns, dtype: ops.eye(int(rows), int(columns), dtype),
        "num_rows:number num_columns:number; dtype",
    ),
    "tril_indices": Row(ops.tril_indices, "; row=rows col=cols offset dtype"),
    "triu_indices": Row(ops.triu_indices, "; row col offset dtype"),
}
