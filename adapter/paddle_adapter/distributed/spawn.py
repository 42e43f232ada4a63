"""Running a function as the ranks of a job on this machine."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from paddle_adapter.core import current_backend, invalid, unsupported
from paddle_adapter.distributed.environment import LOOPBACK, device_indices, job_size, rank_environments, thread_share
from paddle_backends.collective import require_transport
from paddle_backends.cores import usable_cores


class MultiprocessContext:
    """The processes of a job."""

    def __init__(self, context: Any, store: object) -> None:
        self._context, self._store = context, store
        self.processes = context.processes

    def join(self, timeout: float | None = None) -> bool:
        """Wait for a process to end, and tell whether all have. If it failed, stop the rest and raise its error."""
        from paddle_backends.collective.store import note_ended

        is_over = self._context.join(timeout)
        for rank, process in enumerate(self.processes):
            if process.exitcode == 0:
                note_ended(self._store, rank)
        return is_over


_running: list[MultiprocessContext] = []
"""A job needs its store even if the caller drops the context."""


@contextmanager
def _inherited(variables: Mapping[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


def _run_rank(rank: int, environments: Mapping[int, dict[str, str]], func: Callable[..., object], args: Any) -> None:
    os.environ.update(environments[rank])
    func(*args)


def spawn(
    func: Callable[..., object],
    args: Iterable[Any] = (),
    nprocs: int = -1,
    join: bool = True,
    daemon: bool = False,
    **options: Any,
) -> MultiprocessContext:
    """Call `func(*args)` in `nprocs` new interpreters: by default, one for each of `gpus`, or else for each core."""
    if unknown := options.keys() - {"backend", "gpus", "start_method"}:
        raise invalid(f"spawn takes the options backend, gpus and start_method, not {sorted(unknown)}")
    if options.get("start_method") not in (None, "spawn"):
        raise invalid("spawn needs the start_method 'spawn': thread pools do not survive a fork")
    if job_size() > 1:
        raise unsupported(f"spawn starts a job of its own, but PADDLE_TRAINERS_NUM is {job_size()}; use launch")
    devices = device_indices(options["gpus"].split(",")) if options.get("gpus") else []
    count = nprocs if nprocs != -1 else len(devices) or usable_cores()
    if count < 1 or (devices and len(devices) != count):
        raise invalid(f"spawn needs a positive nprocs that matches any gpus, but got {nprocs} and {devices}")
    require_transport()
    from paddle_backends.collective.processes import call_in_processes
    from paddle_backends.collective.store import host_store

    store = host_store(LOOPBACK, 0)
    environments = rank_environments(f"{LOOPBACK}:{store.port}", [(LOOPBACK, count)], 0, devices)
    # These two are read on import, which comes before `_run_rank`.
    with _inherited({"PADDLE_BACKEND": current_backend().name, **thread_share(count)}):
        context = call_in_processes(_run_rank, (environments, func, tuple(args)), count, daemon)
    job = MultiprocessContext(context, store)
    _running[:] = [job, *[other for other in _running if any([process.is_alive() for process in other.processes])]]
    while join and not job.join():
        pass
    return job
