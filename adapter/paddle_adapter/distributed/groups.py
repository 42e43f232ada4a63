"""Joining a job, and groups of its ranks."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable
from datetime import timedelta
from functools import cache
from typing import Any

from paddle_adapter.core import invalid
from paddle_adapter.distributed.environment import (
    LAUNCHED,
    ParallelEnv,
    job_rank,
    job_size,
    master_address,
    split_address,
)
from paddle_backends.collective import Transport, is_available, own_address, require_transport

__all__ = [
    "destroy_process_group",
    "get_backend",
    "get_group",
    "get_rank",
    "get_world_size",
    "init_parallel_env",
    "is_available",
    "is_initialized",
    "new_group",
]

_TIMEOUT = timedelta(minutes=30)
_groups: dict[int, Group] = {}
_numbers = itertools.count(1)


class Group:
    """Some of a job's ranks. `rank` is this process's position among them, or -1."""

    backend = "GLOO"

    def __init__(self, rank_in_group: int, id: int, ranks: list[int], pg: Transport | None = None) -> None:
        self.rank, self.id, self.ranks = rank_in_group, id, ranks
        self.nranks = self.world_size = len(ranks) if rank_in_group >= 0 else -1
        self.name = f"_default_pg{id or ''}"
        self.transport = pg or Transport()

    def is_member(self) -> bool:
        return self.rank >= 0

    def get_group_rank(self, rank: int) -> int:
        return self.ranks.index(rank) if rank in self.ranks else -1

    def get_global_rank(self, rank: int) -> int:
        return self.ranks[rank]

    def position(self, name: str, rank: int) -> int:
        """`get_group_rank` of a rank that the collective `name` needs to be a member."""
        if rank not in self.ranks:
            raise invalid(f"{name} got rank {rank}, which is not among the group's ranks {self.ranks}")
        return self.ranks.index(rank)

    def __deepcopy__(self, memo: object) -> Group:
        return self

    def __repr__(self) -> str:
        ranks = ", ".join(map(str, self.ranks))
        return f"rank: {self.rank}, nranks: {self.nranks}, id: {self.id}, ranks: {ranks}; name: {self.name}"


_ALONE = Group(0, 0, [0])


@cache
def _store() -> Any:
    require_transport()
    from paddle_backends.collective.store import host_store, join_store

    env = ParallelEnv()
    address = master_address()
    if not address or not 0 <= env.rank < env.world_size:
        raise ValueError(
            f"Rank {env.rank} of {env.world_size} needs a PADDLE_TRAINER_ID below PADDLE_TRAINERS_NUM, and "
            "PADDLE_MASTER. Start the job with paddle.distributed.spawn or python -m paddle.distributed.launch."
        )
    return (join_store if env.rank or LAUNCHED in os.environ else host_store)(*split_address(address))


def _connect(ranks: list[int], timeout: timedelta, id: int | None = None) -> Group:
    number, own = next(_numbers), get_rank()
    group = Group(ranks.index(own) if own in ranks else -1, number if id is None else id, ranks)
    if group.nranks > 1:
        store = _store()
        from paddle_backends.collective.gloo import Gloo
        from paddle_backends.collective.store import gather

        gather(store, f"group {number}", own, ranks, timeout)
        host = ParallelEnv().current_endpoint.rpartition(":")[0] if LAUNCHED in os.environ else own_address(store.host)
        group.transport = Gloo(store, f"group {number}", host, group.rank, group.nranks, timeout)
    _groups[group.id] = group
    return group


def _share_batch_statistics(shared: bool) -> None:
    from paddle_adapter.distributed.sync_norm import normalise_across_ranks
    from paddle_adapter.nn import SyncBatchNorm

    SyncBatchNorm._across_ranks = normalise_across_ranks if shared else None


def init_parallel_env(nccl_config: object = None) -> Group | None:
    """Connect to the job's other processes, and give the group of all. A process on its own gets None.

    Call it on every rank, before any collective or `DataParallel`. It starts no process: `spawn` and
    `python -m paddle.distributed.launch` do. Several ranks need the `[torch]` extra, on any backend.

    >>> paddle.distributed.init_parallel_env() is None
    True
    """
    if not is_initialized() and (size := get_world_size()) > 1:
        _connect(list(range(size)), _TIMEOUT, id=0)
        _share_batch_statistics(True)
    return _groups.get(0)


def is_initialized() -> bool:
    """Whether this process is connected to others."""
    return 0 in _groups


def _get_global_group() -> Group:
    if is_initialized():
        return _groups[0]
    if get_world_size() > 1:
        raise RuntimeError("The global group is not initialized. Call paddle.distributed.init_parallel_env() first.")
    return _ALONE


def resolve(group: Group | None) -> Group:
    """The group that an argument stands for."""
    if group is None:
        return _get_global_group()
    if not isinstance(group, Group):
        raise invalid(f"group must come from new_group, not be a {type(group).__name__}")
    return group


def new_group(
    ranks: Iterable[int] | None = None,
    backend: str | None = None,
    timeout: timedelta = _TIMEOUT,
    nccl_comm_init_option: int = 0,
    nccl_config: object = None,
) -> Group:
    """A group of these ranks, always on gloo. Every rank of the job must call this, member or not."""
    world = _get_global_group().ranks
    members = world if ranks is None else sorted(ranks)
    if not members or len(set(members) & set(world)) != len(members):
        raise invalid(f"new_group needs distinct ranks below {len(world)}, not {members}")
    return _connect(members, timeout)


def get_group(id: int = 0) -> Group | None:
    """The group with this id, if there is one."""
    return _groups.get(id)


def destroy_process_group(group: Group | None = None) -> None:
    """Forget one group, or all."""
    if group is None or group.id == 0:
        _groups.clear()
        _share_batch_statistics(False)
    elif _groups.pop(group.id, None) is None:
        raise invalid(f"Group {group.id} has been destroyed already")


def get_rank(group: Group | None = None) -> int:
    """This process's position in the group or the job.

    A process that no launcher started has rank 0.

    >>> paddle.distributed.get_rank()
    0
    """
    return job_rank() if group is None else group.rank


def get_world_size(group: Group | None = None) -> int:
    """The number of processes in the group or the job.

    It is 1 in a process that no launcher started.

    >>> paddle.distributed.get_world_size()
    1
    """
    return job_size() if group is None else group.world_size


def get_backend(group: Group | None = None) -> str:
    """The name of the transport."""
    return resolve(group).backend


_is_parallel_ctx_initialized = is_initialized
