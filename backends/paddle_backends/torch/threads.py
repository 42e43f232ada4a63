"""Fitting torch's OpenMP threads to the cores that the process really has.

Between two steps, GNU OpenMP's threads spin for milliseconds. On free cores that makes them quick. On busy ones a
spinner keeps the core from the thread that it waits for, and everything takes ten to twenty times as long. So a thread
watches the load, and while the cores are busy:

- It stops the spinning. The spin count is fixed when the library loads, perhaps in the host program, but it drops to
  100 while there are more OpenMP threads than cores (GOMP_SPINCOUNT in libgomp's manual). We keep a sleeping team.
- Our calls use only the free cores, since a thread that wakes must still wait for its turn. That changes the order of
  some sums, so a count that `OMP_NUM_THREADS` asks for stays.
"""

import ctypes
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import Any

import torch

from paddle_backends import cores
from paddle_backends.shutdown import start_daemon

_CALM_SAMPLES = 5

limit = 0
"""The most threads for one of our calls, or 0 while the cores are free."""


@cache
def _openmp() -> ctypes.PyDLL:
    return ctypes.PyDLL(torch._C.__file__)  # finds the symbols of the very library that torch links to


def _set_count(count: int) -> None:
    """OpenMP's count belongs to the calling thread. torch's own setter also empties caches and restarts a pool."""
    (_openmp().omp_set_num_threads if sys.platform == "linux" else torch.set_num_threads)(count)


def within_limit(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    most, before = limit, torch.get_num_threads()
    if not 0 < most < before:
        return function(*args, **kwargs)
    try:
        _set_count(most)
        return function(*args, **kwargs)
    finally:
        _set_count(before)


@contextmanager
def at_most(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    with ExitStack() as stack:
        stack.enter_context(cores.at_most_threads(count))  # for the kernels that are borrowed from NumPy
        if count < before:
            _set_count(count)
            stack.callback(_set_count, before)
        yield


def _sit_out_busy_spell(team_size: int, threads: int) -> None:
    """Until the cores have been free for a while. A team ends with the thread that made it."""
    global limit
    _openmp().GOMP_parallel(_openmp().omp_get_thread_num, None, team_size, 0)
    recent = deque([cores.free_threads(threads)], _CALM_SAMPLES)
    while (fewest := min(recent)) < threads:
        limit = 0 if cores.asked_threads() else fewest
        time.sleep(cores.SAMPLE_SECONDS)
        recent.append(cores.free_threads(threads))
    limit = 0


def _watch_load(team_size: int, threads: int) -> None:
    sit_out = partial(_sit_out_busy_spell, team_size, threads)
    while True:
        if cores.free_threads(threads) < threads and (keeper := start_daemon(sit_out, "paddle-team")):
            keeper.join()
        time.sleep(cores.SAMPLE_SECONDS)


def _fit_threads() -> None:
    allowed, usable = len(cores.allowed_cores()), cores.usable_cores()
    if usable < min(allowed, torch.get_num_threads()) and not cores.asked_threads():  # torch knows nothing of quotas
        torch.set_num_threads(usable)
    spins = torch.backends.openmp.is_available() and not os.environ.keys() & {"OMP_WAIT_POLICY", "GOMP_SPINCOUNT"}
    if sys.platform == "linux" and spins and (threads := min(allowed, torch.get_num_threads())) > 1:
        start_daemon(partial(_watch_load, allowed, threads), "paddle-load")


_fit_threads()
