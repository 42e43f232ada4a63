"""Reducing runs of rows."""

from __future__ import annotations

from paddle_adapter.core import Tensor, any_true, as_int, check_kind, invalid, op
from paddle_adapter.geometric.pooling import pooled
from paddle_adapter.tensor.manipulation.gathering import index_vector

__all__ = ["segment_max", "segment_mean", "segment_min", "segment_sum"]


def _segments(how: str, data: Tensor, segment_ids: Tensor) -> Tensor:
    name = "segment_" + how
    check_kind(name, data, "fi")
    ids = index_vector(name, segment_ids)
    if not ids.ndim or not data.ndim or ids._shape[0] != data._shape[0]:
        raise invalid(f"{name} needs an id for each row, but got {list(ids._shape)} for {list(data._shape)}")
    is_empty = ids._shape[0] == 0
    if not is_empty and (any_true(ids[0] < 0) or any_true(ids[1:] < ids[:-1])):
        raise invalid(f"{name} needs segment_ids that are sorted and not negative")
    return pooled(data, ids, 0 if is_empty else as_int(ids[-1], "An id") + 1, how)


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
