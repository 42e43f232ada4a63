"""Sparse tensors from their positions and values."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import (
    DataType,
    DTypeLike,
    PlaceLike,
    Tensor,
    alias,
    as_dtype,
    as_shape,
    as_type,
    backend_at,
    current_backend,
    invalid,
    to_host,
    wrong_type,
)
from paddle_adapter.core.basic import same
from paddle_adapter.sparse.calls import sparse_op
from paddle_adapter.sparse.pattern import Pattern, check_countable, unraveled
from paddle_adapter.sparse.tensor import SparseTensor
from paddle_adapter.tensor.creation.exchange import moved
from paddle_adapter.tensor.creation.from_data import tensor_on
from paddle_backends.index_width import host_array, repeat_each

__all__ = ["sparse_coo_tensor", "sparse_csr_tensor"]


def _host_index(what: str, given: Any, rank: int) -> tuple[np.ndarray, DataType]:
    """A copy in int64, and the dtype that it had."""
    index = to_host(given) if isinstance(given, Tensor) else host_array(given)
    if index.ndim != rank:
        raise invalid(f"The {what} of a sparse tensor must be {rank}-D, but have the shape {list(index.shape)}")
    if index.dtype.kind != "i" and index.size:
        raise wrong_type(f"The {what} of a sparse tensor must be int8, int16, int32 or int64, not {index.dtype}")
    return index.astype(np.int64, "C"), as_dtype(index.dtype) if index.dtype.kind == "i" else DataType.INT64


def _placed(values: Any, index: Any, dtype: DTypeLike | None, place: PlaceLike | None) -> Tensor:
    """`values` as a tensor, which is the given one if it needs no change."""
    b = next((x._backend for x in (values, index) if isinstance(x, Tensor)), None) or current_backend()
    b, target = b if place is None else backend_at(place, b), None if dtype is None else as_dtype(dtype)
    if not isinstance(values, Tensor):
        return tensor_on(b, values, target)
    return as_type(values if values._backend is b else moved(values, b), target or values.dtype)


def _check_inside(coordinates: np.ndarray, sizes: Sequence[int]) -> None:
    check_countable(sizes)
    if coordinates.size:
        highest = coordinates.view(np.uint64).max(1).tolist()  # which makes a negative index too large
        for row, high, size in zip(coordinates, highest, sizes):
            if high >= size:
                raise invalid(f"A sparse tensor got indices from {row.min()} to {row.max()} for an axis of size {size}")


@sparse_op
def sparse_coo_tensor(
    indices: Any,
    values: Any,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    place: PlaceLike | None = None,
    stop_gradient: bool = True,
) -> Tensor:
    """Row i of `values` lies at column i of `indices`. As in Paddle, a tensor of values gets `stop_gradient` too."""
    coordinates, index_dtype = _host_index("indices", indices, 2)
    stored = _placed(values, indices, dtype, place)
    rank, count = coordinates.shape
    if not rank or stored._shape[:1] != (count,):
        raise invalid(
            "sparse_coo_tensor needs indices [sparse_dim, nnz] and values [nnz, ...], "
            f"but got {list(coordinates.shape)} and {list(stored._shape)}"
        )
    if shape is None:
        sizes = tuple((coordinates.max(1, initial=-1) + 1).tolist())
    else:
        whole = as_shape(shape, "sparse_coo_tensor")
        sizes = whole[:rank]
        if len(whole) < rank or whole[rank:] != stored._shape[1:]:
            raise invalid(
                f"sparse_coo_tensor needs a shape of {rank} sparse axes followed by {list(stored._shape[1:])}, "
                f"but got {list(whole)}"
            )
    check_countable(sizes + stored._shape[1:])
    _check_inside(coordinates, sizes)
    stored.stop_gradient = stop_gradient
    pattern = Pattern(stored._backend, sizes, coordinates, False, index_dtype)
    return SparseTensor(pattern, stored if stored is not values else alias(stored) if stop_gradient else same(stored))


def _least_csr_shape(starts: np.ndarray, columns: np.ndarray) -> tuple[int, ...]:
    """Each matrix of a batch counts from 0 again."""
    matrices = int((starts[1:] < starts[:-1]).sum()) + 1
    matrix = max(len(starts) // matrices - 1, 0), int(columns.max(initial=-1)) + 1
    return matrix if matrices == 1 else (matrices, *matrix)


@sparse_op
def sparse_csr_tensor(
    crows: Any,
    cols: Any,
    values: Any,
    shape: Sequence[int] | None = None,
    dtype: DTypeLike | None = None,
    place: PlaceLike | None = None,
    stop_gradient: bool = True,
) -> Tensor:
    """Row i holds `values[crows[i]:crows[i + 1]]`, at those `cols`. A batch lists its matrices one after another."""
    (starts, _), (columns, index_dtype) = _host_index("crows", crows, 1), _host_index("cols", cols, 1)
    stored = _placed(values, cols, dtype, place)
    sizes = _least_csr_shape(starts, columns) if shape is None else as_shape(shape, "sparse_csr_tensor")
    if len(sizes) not in (2, 3):
        raise invalid(f"sparse_csr_tensor needs a shape of 2 or 3 axes, but got {list(sizes)}")
    if stored._shape != columns.shape:
        raise invalid(f"sparse_csr_tensor got {len(columns)} cols, but values of shape {list(stored._shape)}")
    if len(starts) != (needed := math.prod(sizes[:-2]) * (sizes[-2] + 1)):
        raise invalid(f"sparse_csr_tensor needs {needed} crows for the shape {list(sizes)}, but got {len(starts)}")
    starts = starts.reshape(-1, sizes[-2] + 1)
    counts = (starts[:, 1:] - starts[:, :-1]).ravel()
    if starts[:, 0].any() or not np.all((counts >= 0) & (counts <= len(columns))) or counts.sum() != len(columns):
        raise invalid(f"sparse_csr_tensor needs crows that start at 0, never fall, and count the {len(columns)} values")
    coordinates = np.vstack([unraveled(repeat_each(np.arange(len(counts)), counts), sizes[:-1]), columns])
    _check_inside(coordinates, sizes)
    if stop_gradient or stored.stop_gradient:
        stored = alias(stored)
        stored.stop_gradient = stop_gradient
    else:  # Paddle's is a leaf even then. Ours has a `grad` too, but passes it on
        stored = same(stored)
        stored.retain_grads()
    return SparseTensor(Pattern(stored._backend, sizes, coordinates, True, index_dtype), stored)
