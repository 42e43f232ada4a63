"""Collectives on Python objects. They travel pickled, so the ranks of a job trust one another."""

from __future__ import annotations

import pickle
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import invalid
from paddle_adapter.distributed import wire
from paddle_adapter.distributed.point_to_point import receive_array, send_array
from paddle_adapter.distributed.tasks import collective

__all__ = ["all_gather_object", "broadcast_object_list", "recv_object_list", "scatter_object_list", "send_object_list"]


def _packed(value: object) -> np.ndarray:
    return np.frombuffer(bytearray(pickle.dumps(value)), np.uint8)


def _unpacked(data: np.ndarray) -> Any:
    return pickle.loads(data.data)


@collective
def all_gather_object(object_list: list[Any], obj: object, group: Any = None) -> None:
    """Add every member's object to `object_list`; a list of None for each member is filled instead."""
    gathered = map(_unpacked, wire.exchange("all_gather_object", group, [_packed(obj)] * group.nranks))
    if len(object_list) == group.nranks and all([item is None for item in object_list]):
        object_list.clear()
    object_list.extend(gathered)


@collective
def broadcast_object_list(object_list: list[Any], src: int, group: Any = None) -> None:
    """Give every member the list of `src`."""
    source = group.position("broadcast_object_list", src)
    data = _packed(object_list) if group.rank == source else None
    arrived = wire.exchange(f"broadcast_object_list from rank {src}", group, [data] * group.nranks)
    if group.rank != source:
        object_list[:] = _unpacked(arrived[source])


@collective
def scatter_object_list(
    out_object_list: list[Any], in_object_list: Sequence[Any] | None = None, src: int = 0, group: Any = None
) -> None:
    """Make each member's `out_object_list` hold its entry of the `in_object_list` of `src`."""
    source = group.position("scatter_object_list", src)
    parts: list[Any] = list(map(_packed, in_object_list or ())) if group.rank == source else [None] * group.nranks
    out_object_list[:] = [_unpacked(wire.exchange(f"scatter_object_list from rank {src}", group, parts)[source])]


def _peer(group: Any, rank: int | None, position: int | None) -> int:
    if rank is not None and position is not None:
        raise invalid("Name the peer by its rank in the job or in the group, not by both")
    return (rank or 0) if position is None else group.get_global_rank(position)


@collective
def send_object_list(
    object_list: Sequence[Any], dst: int | None = None, group: Any = None, dst_in_group: int | None = None
) -> None:
    """Send the objects to one rank."""
    send_array(group, _packed(list(object_list)), _peer(group, dst, dst_in_group))


@collective
def recv_object_list(
    object_list: list[Any], src: int | None = None, group: Any = None, src_in_group: int | None = None
) -> None:
    """Make `object_list` hold the next objects from one rank."""
    arrived: list[np.ndarray] = []
    receive_array(group, arrived.append, _peer(group, src, src_in_group))
    object_list[:] = _unpacked(arrived[0])
