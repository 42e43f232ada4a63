"""The ops of tensor and sequence parallelism at degree 1, where one rank's share is the whole."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.distributed.groups import Group, get_world_size
from paddle_adapter.nn import functional as F


def check_alone(name: str, group: Group | None) -> None:
    if (size := get_world_size(group)) > 1:
        raise unsupported(f"{name} got a group of {size} ranks, but tensor parallelism has degree 1 here")


def _c_identity(tensor: Tensor, group: Group | None = None, skip_c_identity_dynamic: bool = False) -> Tensor:
    """`tensor` itself. Paddle sums its gradient over `group`, which here must have one rank.

    >>> x = paddle.ones([2])
    >>> paddle.distributed.collective._c_identity(x) is x
    True
    """
    check_alone("_c_identity", group)
    return tensor


def _c_concat(tensor: Tensor, group: Group | None = None) -> Tensor:
    """The ranks' shares joined on the last axis: a copy, since `group` must have one rank.

    >>> paddle.distributed.collective._c_concat(paddle.to_tensor([1, 2])).tolist()
    [1, 2]
    """
    check_alone("_c_concat", group)
    return ops.clone(tensor)


def _c_split(tensor: Tensor, group: Group | None = None) -> Tensor:
    check_alone("_c_split", group)
    return ops.clone(tensor)


def _mp_allreduce(
    tensor: Tensor,
    op: int = 0,
    group: Group | None = None,
    use_calc_stream: bool = True,
    use_model_parallel: bool = True,
    skip_c_identity_dynamic: bool = False,
) -> Tensor:
    check_alone("_mp_allreduce", group)
    return tensor


def _c_lookup_table(
    table: Tensor, index: Tensor, start_index: int = 0, vocab_size: int = -1, name: str | None = None
) -> Tensor:
    """Rows of a table that begins at `start_index`, and zeros for the indices outside it."""
    rows = index - start_index
    inside = ops.clip(rows, 0, table.shape[0] - 1)
    found = F.embedding(inside, table)
    return ops.where(ops.unsqueeze(rows == inside, -1), found, ops.zeros_like(found))


def _c_softmax_with_cross_entropy(
    logits: Tensor, label: Tensor, group: Group | None = None, return_softmax: bool = False, ignore_index: int = -100
) -> Any:
    check_alone("_c_softmax_with_cross_entropy", group)
    return F.softmax_with_cross_entropy(logits, label, ignore_index=ignore_index, return_softmax=return_softmax)


def scatter(input: Tensor, axis: int = 0) -> Tensor:
    """This rank's share of a sequence, which is all of it."""
    return ops.clone(input)


all_gather = reduce_scatter = scatter


class ScatterOp:
    """`apply` gives this rank's share of a sequence: a copy of all of it, since the degree is 1.

    >>> from paddle.distributed.fleet.utils.sequence_parallel_utils import ScatterOp
    >>> ScatterOp.apply(paddle.arange(4)).tolist()
    [0, 1, 2, 3]
    """

    apply = staticmethod(scatter)


class GatherOp(ScatterOp): ...


class AllGatherOp(ScatterOp): ...


class ReduceScatterOp(ScatterOp): ...


def mark_as_sequence_parallel_parameter(parameter: Any) -> None:
    """Mark a parameter whose gradient sequence parallelism would sum over the ranks. At degree 1 it is only a mark.

    >>> from paddle.distributed.fleet.utils import sequence_parallel_utils as utils
    >>> weight = paddle.nn.LayerNorm(2).weight
    >>> utils.mark_as_sequence_parallel_parameter(weight)
    >>> utils.is_sequence_parallel_parameter(weight)
    True
    """
    parameter.sequence_parallel = True


def is_sequence_parallel_parameter(parameter: Tensor) -> bool:
    return getattr(parameter, "sequence_parallel", False)


def register_sequence_parallel_allreduce_hooks(
    model: object, accumulation_steps: int, fuse_sequence_parallel_allreduce: bool
) -> None:
    """A sum over one rank needs no hooks."""
