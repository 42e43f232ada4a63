"""Keeping the ranks' parameters alike: one broadcast at the start, then averaged gradients."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from paddle_adapter.core import Tensor, to_host
from paddle_adapter.core.backward import gradient_of, set_gradient
from paddle_adapter.core.host import host_dtype
from paddle_adapter.distributed import wire
from paddle_adapter.distributed.collectives import broadcast
from paddle_adapter.distributed.groups import Group, resolve
from paddle_adapter.nn import Layer

MEBIBYTE = 1 << 20


def is_replicated(tensor: Tensor) -> bool:
    """Users mark a parameter that each rank keeps for itself, such as an expert's."""
    return not getattr(tensor, "no_sync", False)


def broadcast_state(layer: Layer, group: Group) -> None:
    """Give every member the first one's parameters and persistable buffers."""
    sync_params_buffers(layer, group, group.ranks[0])


def sync_params_buffers(
    model: Layer,
    comm_group: Group | None = None,
    src_rank: int = 0,
    is_model_parallel: bool = False,
    fuse_params: bool = True,
    is_moe_sharding_parallel: bool = False,
) -> None:
    """`broadcast_state` from any rank. Split weights stay if `is_model_parallel`; the last flag includes experts."""
    state = [
        x
        for x in model.state_dict(use_hook=False).values()
        if (is_replicated(x) or (is_moe_sharding_parallel and getattr(x, "expert", False)))
        and not (is_model_parallel and getattr(x, "is_distributed", False))
    ]
    group = resolve(comm_group)
    wire.agree(f"the broadcast of a model of {len(state)} tensors", group)
    for tensor in state:
        broadcast(tensor, src_rank, group)


def _buckets(parameters: Sequence[Tensor], limit: float) -> Iterator[list[Tensor]]:
    for dtype in dict.fromkeys([parameter.dtype for parameter in parameters]):
        bucket: list[Tensor] = []
        size, itemsize = 0, host_dtype(dtype).itemsize
        for parameter in parameters:
            if parameter.dtype is dtype:
                if bucket and size >= limit:
                    yield bucket
                    bucket, size = [], 0
                bucket.append(parameter)
                size += math.prod(parameter._shape) * itemsize
        yield bucket


class _Bucket:
    """Gradients on their way, end to end, then for each a count of the ranks that have it."""

    def __init__(self, parameters: Sequence[Tensor], group: Group) -> None:
        self.parameters = parameters
        ends = np.cumsum([math.prod(parameter._shape) for parameter in parameters])
        flat = np.empty(ends[-1] + len(parameters), wire.summing_dtype(host_dtype(parameters[0].dtype)))
        *runs, self.counts = np.split(flat, ends)
        self.slots = [run.reshape(parameter._shape) for run, parameter in zip(runs, parameters)]
        grads = [vars(parameter).get("main_grad", gradient_of(parameter)) for parameter in parameters]
        self.counts[:] = [grad is not None for grad in grads]
        for slot, grad in zip(self.slots, grads):
            np.multiply(0 if grad is None else to_host(grad), 1 / group.nranks, out=slot, dtype=flat.dtype)
        self.wait = group.transport.start_all_reduce(wire.as_real(flat), "SUM")

    def finish(self) -> None:
        self.wait()
        for parameter, slot, count in zip(self.parameters, self.slots, self.counts.tolist()):
            if count and "main_grad" in vars(parameter):
                parameter.main_grad = wire.as_tensor(slot, parameter)  # type: ignore[attr-defined]
            elif count:
                grad = slot.astype(host_dtype(parameter.dtype), copy=False)
                set_gradient(parameter, wire.as_tensor(grad, parameter))


def average_gradients(
    parameters: Iterable[Tensor], group: Group, bucket_bytes: float = 25 * MEBIBYTE, step: str = "a step"
) -> None:
    """Give each gradient its mean over the members. A missing one counts as zeros, unless all are missing."""
    if group.nranks <= 1:
        return
    trained = [x for x in parameters if not x.stop_gradient and x.dtype.kind in "fc" and is_replicated(x)]
    wire.agree(f"the averaging of {sum([math.prod(x._shape) for x in trained])} gradient values in {step}", group)
    with np.errstate(all="ignore"):  # loss scaling looks for the infinities itself
        # One bucket travels while the next is packed.
        for bucket in [_Bucket(members, group) for members in _buckets(trained, bucket_bytes)]:
            bucket.finish()
