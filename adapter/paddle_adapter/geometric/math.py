"""Reducing runs of rows."""

from __future__ import annotations

import numpy as np

from paddle_adapter.core import Array, Backend, Tensor, as_int, check_kind, invalid, op, primitive
from paddle_adapter.geometric.pooling import pooled
from paddle_adapter.tensor.manipulation.gathering import index_vector

__all__ = ["segment_max", "segment_mean", "segment_min", "segment_sum"]


@primitive(like=lambda ids, name: ids.like((), np.int64), shielded=False)
def _segment_count(b: Backend, ids: Array, *, name: str) -> Array:
    values = b.to_host(ids)
    if len(values) and (values[0] < 0 or (values[1:] < values[:-1]).any()):
        raise invalid(f"{name} needs segment_ids that are sorted and not negative")
    return b.from_host(np.array(int(values[-1]) + 1 if len(values) else 0, np.int64))


def _segments(how: str, data: Tensor, segment_ids: Tensor) -> Tensor:
    name = "segment_" + how
    check_kind(name, data, "fi")
    ids = index_vector(name, segment_ids)
    if not ids.ndim or not data.ndim or ids._shape[0] != data._shape[0]:
        raise invalid(f"{name} needs an id for each row, but got {list(ids._shape)} for {list(data._shape)}")
    return pooled(data, ids, as_int(_segment_count(ids, name=name), "A count"), how)


@op
def segment_sum(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """The sum of the rows with each id, for sorted ids."""
    return _segments("sum", data, segment_ids)


@op
def segment_mean(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """The mean of the rows with each id, for sorted ids."""
    return _segments("mean", data, segment_ids)


@op
def segment_min(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """The minimum of the rows with each id, for sorted ids. An id that is skipped gives zeros."""
    return _segments("min", data, segment_ids)


@op
def segment_max(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """The maximum of the rows with each id, for sorted ids. An id that is skipped gives zeros."""
    return _segments("max", data, segment_ids)
