"""Messages from one rank to another. Those between two ranks arrive in the order of the calls."""

from __future__ import annotations

import atexit
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.distributed import wire
from paddle_adapter.distributed.groups import Group
from paddle_adapter.distributed.tasks import Task, collective

__all__ = ["P2POp", "batch_isend_irecv", "irecv", "isend", "recv", "send", "wait"]

_PATIENCE_AT_EXIT = 60
_latest: dict[tuple[str, int, int], Task] = {}
"""The last transfer, by direction, group and peer."""


def _finish_sends() -> None:
    """At exit. Not after an exception, and not for ever: the peer may be waiting for this rank to do something else."""
    deadline = time.monotonic() + (0 if hasattr(sys, "last_value") else _PATIENCE_AT_EXIT)
    for (call, _, peer), task in _latest.items():
        if call == "send" and not task.ends_within(deadline - time.monotonic()):
            print(f"This rank is exiting, but member {peer} of its group has not received an isend.", file=sys.stderr)


@cache
def _finish_sends_at_exit() -> None:
    atexit.register(_finish_sends)  # only now, so that it runs before the groups close


def _start(call: str, group: Group, rank: int, work: Callable[[int], object], sync_op: bool) -> Task:
    peer = group.position(call, rank)
    if peer == group.rank:
        raise invalid(f"{call} needs another rank than its own, {rank}")
    lane = call, group.id, peer
    task = _latest[lane] = Task(lambda: work(peer), after=_latest.get(lane))
    if sync_op:
        del _latest[lane]
        task.wait()
    elif call == "send":
        _finish_sends_at_exit()
    return task


def send_array(group: Group, array: np.ndarray, dst: int, sync_op: bool = True) -> Task:
    return _start("send", group, dst, lambda peer: wire.send(group, array, peer), sync_op)


def receive_array(group: Group, deliver: Callable[[np.ndarray], object], src: int, sync_op: bool = True) -> Task:
    return _start("recv", group, src, lambda peer: deliver(wire.receive(group, peer)), sync_op)


@collective
def send(tensor: Tensor, dst: int = 0, group: Any = None, sync_op: bool = True) -> Task:
    """Send the values that the tensor has now."""
    return send_array(group, wire.values("send", tensor).copy(), dst, sync_op)


@collective
def recv(tensor: Tensor, src: int = 0, group: Any = None, sync_op: bool = True) -> Task:
    """Fill the tensor with the next one from `src`."""
    wire.values("recv", tensor)
    return receive_array(group, lambda array: wire.fill("recv", tensor, array), src, sync_op)


def isend(tensor: Tensor, dst: int, group: Group | None = None) -> Task | None:
    """`send`, without waiting."""
    return send(tensor, dst, group, sync_op=False)


def irecv(tensor: Tensor, src: int = 0, group: Group | None = None) -> Task | None:
    """`recv`, without waiting."""
    return recv(tensor, src, group, sync_op=False)


class P2POp(NamedTuple):
    """A call of `isend` or `irecv`, for `batch_isend_irecv`."""

    op: Callable[..., Task | None]
    tensor: Tensor
    peer: int
    group: Group | None = None


def batch_isend_irecv(p2p_op_list: Sequence[P2POp]) -> list[Task | None]:
    """Start all of these transfers."""
    return [item.op(item.tensor, item.peer, item.group) for item in p2p_op_list]


@collective
def wait(tensor: Tensor, group: Any = None, use_calc_stream: bool = True) -> None:
    """Wait for the group's unfinished transfers, among them any of `tensor`."""
    for lane in [lane for lane in _latest if lane[1] == group.id]:
        _latest.pop(lane).wait()
