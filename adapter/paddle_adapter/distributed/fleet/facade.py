"""Setting up a job, and wrapping its model."""

from __future__ import annotations

import os
from typing import Any, TypeVar

from paddle_adapter.core import unsupported
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.distributed.collectives import barrier
from paddle_adapter.distributed.data_parallel import DataParallel
from paddle_adapter.distributed.environment import ParallelEnv
from paddle_adapter.distributed.fleet.logs import set_log_level
from paddle_adapter.distributed.fleet.strategy import DistributedStrategy
from paddle_adapter.distributed.fleet.topology import AXES, CommunicateTopology, HybridCommunicateGroup
from paddle_adapter.distributed.groups import get_rank, get_world_size, init_parallel_env
from paddle_adapter.nn import Layer

T = TypeVar("T")


class PaddleCloudRoleMaker:
    """Roles from the environment, where every process is a worker."""

    def __init__(self, is_collective: bool = False, **kwargs: Any) -> None:
        if not is_collective and os.environ.get("PADDLE_PSERVERS_IP_PORT_LIST"):
            raise unsupported("fleet has no parameter servers; pass is_collective=True")


class Fleet:
    """The job of this process.

    `paddle.distributed.fleet` offers the methods of its one instance as functions. It trains by data parallelism only.

    >>> fleet = paddle.distributed.fleet.init(is_collective=True)
    >>> fleet is paddle.distributed.fleet.fleet, fleet.is_first_worker()
    (True, True)
    """

    _hcg: HybridCommunicateGroup  # libraries test for this attribute to learn whether `init` has run
    _role_maker: PaddleCloudRoleMaker | None = None

    def __init__(self) -> None:
        self._user_defined_strategy = DistributedStrategy()

    def init(
        self,
        role_maker: PaddleCloudRoleMaker | None = None,
        is_collective: bool = False,
        strategy: DistributedStrategy | None = None,
        log_level: int | str = "INFO",
    ) -> Fleet:
        """Connect to the other ranks.

        Only data parallelism is supported: a `strategy` with another degree above 1 raises. It also works in a world of
        one.

        >>> fleet = paddle.distributed.fleet.init(is_collective=True)
        >>> fleet.worker_index(), fleet.worker_num()
        (0, 1)
        """
        self._adopt(strategy or DistributedStrategy())
        set_log_level(log_level)
        self._role_maker = role_maker or PaddleCloudRoleMaker(is_collective)
        init_parallel_env()
        degree = self._user_defined_strategy.hybrid_configs["dp_degree"]
        dims = [degree if degree > 1 else get_world_size(), *[1] * (len(AXES) - 1)]
        self._hcg = HybridCommunicateGroup(CommunicateTopology(AXES, dims))
        return self

    def _adopt(self, strategy: DistributedStrategy) -> None:
        strategy.check_supported()
        if is_recording() and get_world_size() > 1:
            raise unsupported("fleet trains on several ranks in dynamic mode only")
        self._user_defined_strategy = strategy

    def get_hybrid_communicate_group(self) -> HybridCommunicateGroup:
        """This rank's groups for each kind of parallelism. All but the one for data have a single rank.

        It raises AttributeError until `init` is called.

        >>> fleet = paddle.distributed.fleet.init(is_collective=True)
        >>> fleet.get_hybrid_communicate_group().get_model_parallel_world_size()
        1
        """
        if not hasattr(self, "_hcg"):
            raise AttributeError("There is no hybrid communicate group until fleet.init() is called")
        return self._hcg

    def distributed_model(self, model: Layer) -> Layer:
        """The model under `DataParallel`, or itself in a world of one.

        Call `init` first, and train the result.

        >>> net = paddle.nn.Linear(2, 2)
        >>> paddle.distributed.fleet.distributed_model(net) is net
        True
        """
        if get_world_size() == 1:
            return model
        return DataParallel(model, comm_buffer_size=self._user_defined_strategy.fuse_grad_size_in_MB)

    def distributed_optimizer(self, optimizer: T, strategy: DistributedStrategy | None = None) -> T:
        """The optimizer itself, since the model averages its gradients.

        A `strategy` that asks for more than data parallelism raises.

        >>> optimizer = paddle.optimizer.SGD(parameters=paddle.nn.Linear(2, 2).parameters())
        >>> paddle.distributed.fleet.distributed_optimizer(optimizer) is optimizer
        True
        """
        self._adopt(strategy or self._user_defined_strategy)
        return optimizer

    def distributed_scaler(self, scaler: T) -> T:
        """The scaler itself, since averaged gradients overflow on every rank or on none."""
        return scaler

    def worker_index(self) -> int:
        return get_rank()

    def worker_num(self) -> int:
        return get_world_size()

    def local_rank(self) -> int:
        return int(os.environ.get("PADDLE_RANK_IN_NODE", "0"))

    def node_num(self) -> int:
        return int(os.environ.get("PADDLE_NNODES", "1"))

    def worker_endpoints(self, to_string: bool = False) -> list[str] | str:
        endpoints = [endpoint or "127.0.0.1:6170" for endpoint in ParallelEnv().trainer_endpoints]
        return ",".join(endpoints) if to_string else endpoints

    def is_first_worker(self) -> bool:
        return get_rank() == 0

    def is_worker(self) -> bool:
        return True

    def is_server(self) -> bool:
        return False

    def barrier_worker(self) -> None:
        barrier()


fleet = Fleet()
