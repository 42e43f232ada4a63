"""Synchronising ranks by hand, as trainers do after accumulating under `no_sync`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.distributed.fleet.topology import HybridCommunicateGroup
from paddle_adapter.distributed.gradients import average_gradients, broadcast_state
from paddle_adapter.distributed.groups import resolve
from paddle_adapter.nn import Layer


def obtain_optimizer_parameters_list(optimizer: Any) -> list[Tensor]:
    """The parameters of all its groups."""
    return optimizer._parameters()


_obtain_optimizer_parameters_list = obtain_optimizer_parameters_list


def unwrap_optimizer(optimizer: Any, optimizer_instances: Any = ()) -> Any:
    """The optimizer inside any wrappers of these classes."""
    while isinstance(optimizer, optimizer_instances):
        optimizer = optimizer._inner_opt
    return optimizer


def fused_allreduce_gradients(parameter_list: Iterable[Tensor], hcg: HybridCommunicateGroup | None) -> None:
    """Average the gradients over the data-parallel ranks.

    Call it after `backward`, where `DataParallel` did not, as under `no_sync`. `hcg` is the hybrid communicate group,
    or None for all ranks. In a world of one:

    >>> from paddle.distributed.fleet.utils.hybrid_parallel_util import fused_allreduce_gradients
    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> (w * 3).backward()
    >>> fused_allreduce_gradients([w], None)
    >>> w.grad.item()
    3.0
    """
    average_gradients(parameter_list, resolve(None) if hcg is None else hcg.get_data_parallel_group())


def broadcast_dp_parameters(model: Layer, hcg: HybridCommunicateGroup, fuse_params: bool = True) -> None:
    """Give every data-parallel rank the first one's state."""
    broadcast_state(model, hcg.get_data_parallel_group())
