"""Collectives on tensors. They write in place, off the tape, and have finished on return whatever `sync_op` is.

`src` and `dst` are ranks of the job. One tensor may stand for a list: that of its equal parts along axis 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.distributed import wire
from paddle_adapter.distributed.tasks import collective
from paddle_adapter.distributed.wire import ReduceOp, as_tensor, fill, values

__all__ = [
    "all_gather",
    "all_reduce",
    "alltoall",
    "alltoall_single",
    "barrier",
    "broadcast",
    "gather",
    "reduce",
    "reduce_scatter",
    "scatter",
]

Parts: TypeAlias = "list[Tensor] | Tensor"


def _parts(call: str, given: Parts | None, count: int, sizes: Sequence[int] | None = None) -> list[Any]:
    if isinstance(given, list | tuple):
        if len(given) != count:
            raise invalid(f"{call} needs one tensor for each of the group's {count} ranks, but got {len(given)}")
        return [values(call, tensor) for tensor in given]
    whole = values(call, given)  # type: ignore[arg-type]
    rows = whole.shape[0] if whole.ndim else -1
    sizes = sizes or [rows // count] * count
    if len(sizes) != count or sum(sizes) != rows or min(sizes) < 0:
        raise invalid(f"{call} cannot split the shape {list(whole.shape)} into {list(sizes)} rows for {count} ranks")
    return np.split(whole, np.cumsum(sizes[:-1], dtype=int))


def _deliver(call: str, out: Parts, arrays: Sequence[np.ndarray], like: Tensor) -> None:
    if not isinstance(out, list | tuple):
        fill(call, out, np.concatenate([array.reshape(-1) for array in arrays]))
    elif not out or out[0] is None:
        out[:] = [as_tensor(array, like) for array in arrays]
    elif len(out) != len(arrays):
        raise invalid(f"{call} needs an empty list or one of {len(arrays)} tensors, but got one of {len(out)}")
    else:
        for tensor, array in zip(out, arrays):
            fill(call, tensor, array)


@collective
def barrier(group: Any = None) -> None:
    """Wait until every member is here.

    Every member must call it, so keep it out of a branch on the rank. In a world of one it returns at once.

    >>> if paddle.distributed.get_rank() == 0:
    ...     paddle.save({"epoch": 3}, "progress.pdparams")
    >>> task = paddle.distributed.barrier()
    >>> paddle.load("progress.pdparams")
    {'epoch': 3}
    """
    wire.agree("barrier", group)


@collective
def all_reduce(tensor: Tensor, op: int = ReduceOp.SUM, group: Any = None, sync_op: bool = True) -> None:
    """Combine the members' tensors, on each of them.

    It writes to `tensor`, and gives a task, not the result. `op` is a `ReduceOp`: the sum by default, not the mean.
    Every member must call it. In a world of one:

    >>> total = paddle.to_tensor([3.0])
    >>> task = paddle.distributed.all_reduce(total)
    >>> total.tolist()
    [3.0]
    """
    total = wire.reduced("all_reduce", group, values("all_reduce", tensor), op)
    if group.nranks > 1:
        fill("all_reduce", tensor, total)


@collective
def reduce(tensor: Tensor, dst: int, op: int = ReduceOp.SUM, group: Any = None, sync_op: bool = True) -> None:
    """Combine the members' tensors, on `dst` alone."""
    target = group.position("reduce", dst)
    total = wire.reduced(f"reduce to rank {dst}", group, values("reduce", tensor), op)
    if group.rank == target and group.nranks > 1:
        fill("reduce", tensor, total)


@collective
def reduce_scatter(
    tensor: Tensor, tensor_list: Parts, op: int = ReduceOp.SUM, group: Any = None, sync_op: bool = True
) -> None:
    """Give each member the combination of the members' entries at its position."""
    parts = _parts("reduce_scatter", tensor_list, group.nranks)
    total = wire.reduced("reduce_scatter", group, np.concatenate([part.reshape(-1) for part in parts]), op)
    start = sum([part.size for part in parts[: group.rank]])
    fill("reduce_scatter", tensor, total[start : start + parts[group.rank].size])


@collective
def broadcast(tensor: Tensor, src: int, group: Any = None, sync_op: bool = True) -> None:
    """Give every member the tensor of `src`.

    `src` is a rank of the whole job, even with a `group`. The others pass a tensor of the same shape and dtype, which
    is overwritten. In a world of one:

    >>> x = paddle.to_tensor([1, 2])
    >>> task = paddle.distributed.broadcast(x, src=0)
    >>> x.tolist()
    [1, 2]
    """
    source = group.position("broadcast", src)
    array = wire.broadcast("broadcast", group, values("broadcast", tensor), source)
    if group.rank != source:
        fill("broadcast", tensor, array)


@collective
def all_gather(tensor_list: Parts, tensor: Tensor, group: Any = None, sync_op: bool = True) -> None:
    """Put every member's tensor into `tensor_list`, on each of them.

    They come in the order of the ranks, and must share a shape and a dtype. No gradient passes. In a world of one:

    >>> parts = []
    >>> task = paddle.distributed.all_gather(parts, paddle.to_tensor([1, 2]))
    >>> [part.tolist() for part in parts]
    [[1, 2]]
    """
    arrays = wire.exchange("all_gather", group, [values("all_gather", tensor)] * group.nranks)
    _deliver("all_gather", tensor_list, arrays, tensor)


@collective
def gather(
    tensor: Tensor, gather_list: Parts | None = None, dst: int = 0, group: Any = None, sync_op: bool = True
) -> None:
    """Put every member's tensor into the `gather_list` of `dst`."""
    target, own = group.position("gather", dst), values("gather", tensor)
    if group.rank == target and gather_list is None:
        raise invalid(f"gather needs a gather_list on rank {dst}")
    arrays = wire.exchange(f"gather to rank {dst}", group, [own if rank == dst else None for rank in group.ranks])
    if group.rank == target and gather_list is not None:
        _deliver("gather", gather_list, arrays, tensor)


@collective
def scatter(
    tensor: Tensor, tensor_list: Parts | None = None, src: int = 0, group: Any = None, sync_op: bool = True
) -> None:
    """Give each member its entry of the `tensor_list` of `src`."""
    source = group.position("scatter", src)
    parts = _parts("scatter", tensor_list, group.nranks) if group.rank == source else [None] * group.nranks
    fill("scatter", tensor, wire.exchange(f"scatter from rank {src}", group, parts)[source])


@collective
def alltoall(out_tensor_list: Parts, in_tensor_list: Parts, group: Any = None, sync_op: bool = True) -> None:
    """Send each member its entry of `in_tensor_list`, and put what each sends into `out_tensor_list`."""
    arrays = wire.exchange("alltoall", group, _parts("alltoall", in_tensor_list, group.nranks))
    like = in_tensor_list if isinstance(in_tensor_list, Tensor) else in_tensor_list[0]
    _deliver("alltoall", out_tensor_list, arrays, like)


@collective
def alltoall_single(
    out_tensor: Tensor,
    in_tensor: Tensor,
    in_split_sizes: Sequence[int] | None = None,
    out_split_sizes: Sequence[int] | None = None,
    group: Any = None,
    sync_op: bool = True,
) -> None:
    """`alltoall` on runs of rows, which are equal unless sizes are given."""
    call = "alltoall_single"
    expected = [part.size for part in _parts(call, out_tensor, group.nranks, out_split_sizes)]
    arrays = wire.exchange(call, group, _parts(call, in_tensor, group.nranks, in_split_sizes))
    if (arrived := [array.size for array in arrays]) != expected:
        raise invalid(f"{call} has room for {expected} values from the ranks, but they sent {arrived}")
    _deliver(call, out_tensor, arrays, in_tensor)
