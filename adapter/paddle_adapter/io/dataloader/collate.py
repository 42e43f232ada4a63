"""Turning samples into a batch, and a batch's arrays into tensors."""

from __future__ import annotations

import numbers
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import Backend, Tensor, constant, wrap
from paddle_adapter.core.blame import checked
from paddle_adapter.tensor import stack
from paddle_adapter.tensor.creation.from_data import moved
from paddle_backends.index_width import host_array

_ADOPTABLE = {np.dtype(name) for name in ("bool", "uint8", "int32", "int64", "float32", "float64")}


@checked
def default_collate_fn(batch: Sequence[Any]) -> Any:
    """Stack each field of the samples. Strings stay lists."""
    first = batch[0]
    if isinstance(first, np.ndarray | Tensor):
        shapes = {tuple(np.shape(sample)) for sample in batch}
        if len(shapes) > 1:
            raise ValueError(f"Samples of shapes {sorted(shapes)} cannot be stacked; pad them or pass a collate_fn")
        return stack(list(batch)) if isinstance(first, Tensor) else np.array(batch)
    if isinstance(first, numbers.Number | np.bool_):
        return host_array(batch)
    if isinstance(first, str | bytes):
        return list(batch)
    if isinstance(first, Mapping):
        return {key: default_collate_fn([sample[key] for sample in batch]) for key in first}
    if isinstance(first, Sequence):
        if any([len(sample) != len(first) for sample in batch]):
            raise RuntimeError(f"The samples of a batch differ in their numbers of fields: {[*map(len, batch)]}")
        return [default_collate_fn(field) for field in zip(*batch)]
    raise TypeError(
        f"A batch may hold tensors, arrays, numbers, strings, dicts and lists, but not {type(first).__name__}; "
        "pass a collate_fn"
    )


def default_convert_fn(sample: Any) -> Any:
    """A sample that is not put into a batch: the same fields, in plain lists and dicts."""
    if isinstance(sample, Mapping):
        return {key: default_convert_fn(value) for key, value in sample.items()}
    if isinstance(sample, Sequence) and not isinstance(sample, str | bytes):
        return [default_convert_fn(value) for value in sample]
    return sample


def as_tensors(batch: Any, b: Backend, fresh: bool) -> Any:
    """`batch` with tensors on `b` for its numeric arrays, which are copied unless `fresh`."""
    if isinstance(batch, np.ndarray) and batch.dtype.kind not in "OSU":
        adopt = fresh and batch.dtype in _ADOPTABLE and batch.flags.writeable
        return wrap(b, b.from_host(batch)) if adopt else constant(b, batch)
    if isinstance(batch, Tensor):
        return moved(batch.detach(), b)
    if isinstance(batch, Mapping):
        return {key: as_tensors(value, b, fresh) for key, value in batch.items()}
    if isinstance(batch, list | tuple):
        return [as_tensors(value, b, fresh) for value in batch]
    return batch
