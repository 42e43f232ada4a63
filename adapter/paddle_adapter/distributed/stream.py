"""The collectives under the argument names of `paddle.distributed.stream`. No device stream is involved."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor
from paddle_adapter.distributed import collectives, point_to_point
from paddle_adapter.distributed.collectives import Parts
from paddle_adapter.distributed.tasks import Task
from paddle_adapter.distributed.wire import ReduceOp

Sizes: TypeAlias = Sequence[int] | None


def all_gather(
    tensor_or_tensor_list: Parts, tensor: Tensor, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    return collectives.all_gather(tensor_or_tensor_list, tensor, group, sync_op)


def all_reduce(
    tensor: Tensor, op: int = ReduceOp.SUM, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    return collectives.all_reduce(tensor, op, group, sync_op)


def alltoall(
    out_tensor_or_tensor_list: Parts,
    in_tensor_or_tensor_list: Parts,
    group: Any = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    return collectives.alltoall(out_tensor_or_tensor_list, in_tensor_or_tensor_list, group, sync_op)


def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    out_split_sizes: Sizes = None,
    in_split_sizes: Sizes = None,
    group: Any = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    return collectives.alltoall_single(out_tensor, in_tensor, in_split_sizes, out_split_sizes, group, sync_op)


def broadcast(
    tensor: Tensor, src: int, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    return collectives.broadcast(tensor, src, group, sync_op)


def gather(
    tensor: Tensor,
    gather_list: Parts | None = None,
    dst: int = 0,
    group: Any = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    return collectives.gather(tensor, gather_list, dst, group, sync_op)


def reduce(
    tensor: Tensor,
    dst: int = 0,
    op: int = ReduceOp.SUM,
    group: Any = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    return collectives.reduce(tensor, dst, op, group, sync_op)


def reduce_scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Parts,
    op: int = ReduceOp.SUM,
    group: Any = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    return collectives.reduce_scatter(tensor, tensor_or_tensor_list, op, group, sync_op)


def scatter(
    tensor: Tensor,
    tensor_or_tensor_list: Parts | None = None,
    src: int = 0,
    group: Any = None,
    sync_op: bool = True,
    use_calc_stream: bool = False,
) -> Task | None:
    return collectives.scatter(tensor, tensor_or_tensor_list, src, group, sync_op)


def send(
    tensor: Tensor, dst: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    return point_to_point.send(tensor, dst, group, sync_op)


def recv(
    tensor: Tensor, src: int = 0, group: Any = None, sync_op: bool = True, use_calc_stream: bool = False
) -> Task | None:
    return point_to_point.recv(tensor, src, group, sync_op)
