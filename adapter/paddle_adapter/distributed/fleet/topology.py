"""The grid of ranks, with one axis for each kind of parallelism."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import invalid, unsupported
from paddle_adapter.distributed import ParallelMode
from paddle_adapter.distributed.groups import Group, get_rank, get_world_size, new_group, resolve

AXES = ("data", "pipe", "sharding", "sep", "context", "model")
_HYBRID_PARALLEL_GROUP: HybridCommunicateGroup | None = None


class CommunicateTopology:
    """Ranks in row-major order on named axes."""

    def __init__(self, hybrid_group_names: Sequence[str] = AXES, dims: Sequence[int] = (1,) * len(AXES)) -> None:
        self._parallel_names, self._dims = list(hybrid_group_names), list(dims)
        self._ranks = np.arange(np.prod(dims)).reshape(dims)
        self.coordinate: Any = namedtuple("Coordinate", self._parallel_names)  # type: ignore[misc]

    def get_hybrid_group_names(self) -> list[str]:
        return self._parallel_names

    def get_dim(self, axis_name: str) -> int:
        return self._dims[self._parallel_names.index(axis_name)]

    get_dim_size = get_dim

    def world_size(self) -> int:
        return self._ranks.size

    def get_rank(self, **args: int) -> int:
        return int(self._ranks[self.coordinate(**args)])

    def get_coord(self, rank: int) -> Any:
        return self.coordinate(*map(int, np.unravel_index(rank, self._dims)))

    def get_axis_list(self, axis_name: str, index: int) -> list[int]:
        """The ranks at one position of an axis."""
        return np.take(self._ranks, index, self._parallel_names.index(axis_name)).ravel().tolist()

    def get_comm_list(self, axis_name: str) -> list[list[int]]:
        """Each line of ranks along an axis."""
        lines = np.moveaxis(self._ranks, self._parallel_names.index(axis_name), -1)
        return lines.reshape(-1, self.get_dim(axis_name)).tolist()

    def get_rank_from_stage(self, global_rank: int, **kwargs: int) -> int:
        """The rank whose coordinates differ from those of `global_rank` as given."""
        return self.get_rank(**self.get_coord(global_rank)._asdict() | kwargs)


class HybridCommunicateGroup:
    """This rank's group along each axis: every rank along "data", and itself alone along the others."""

    def __init__(self, topology: CommunicateTopology, hybrid_configs: object = None) -> None:
        global _HYBRID_PARALLEL_GROUP
        if topology.world_size() != topology.get_dim("data"):
            raise unsupported(f"Only the data axis may be longer than 1, but the topology is {topology._dims}")
        if topology.world_size() != get_world_size():
            raise invalid(
                f"The data-parallel degree is {topology.world_size()}, but the job has {get_world_size()} ranks"
            )
        self._topo, self.global_rank, self.nranks = topology, get_rank(), get_world_size()
        self._everyone = resolve(None)
        self._alone = [new_group([rank]) for rank in range(self.nranks)][self.global_rank]
        _HYBRID_PARALLEL_GROUP = self

    def topology(self) -> CommunicateTopology:
        return self._topo

    def get_parallel_mode(self) -> int:
        return ParallelMode.DATA_PARALLEL

    def get_global_rank(self) -> int:
        return self.global_rank

    def get_data_parallel_world_size(self) -> int:
        return self.nranks

    def get_data_parallel_group(self) -> Group:
        return self._everyone

    def get_rank_from_stage(self, stage_id: int, **kwargs: int) -> int:
        return self._topo.get_rank_from_stage(self.global_rank, pipe=stage_id, **kwargs)

    def _first(self) -> int:
        return 0

    def _one(self) -> int:
        return 1

    def _own_group(self) -> Group:
        return self._alone

    def _only_stage(self) -> bool:
        return True

    get_data_parallel_rank = get_global_rank
    get_data_parallel_group_src_rank = _first
    get_model_parallel_rank = get_sharding_parallel_rank = get_sep_parallel_rank = get_stage_id = _first
    get_model_parallel_world_size = get_sharding_parallel_world_size = _one
    get_sep_parallel_world_size = get_pipe_parallel_world_size = _one
    get_model_parallel_group = get_sharding_parallel_group = _own_group
    get_sep_parallel_group = get_pipe_parallel_group = _own_group
    get_model_parallel_group_src_rank = get_sharding_parallel_group_src_rank = get_global_rank
    get_sep_parallel_group_src_rank = get_global_rank
    is_first_stage = is_last_stage = _only_stage
