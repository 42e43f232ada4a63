"""Fitting torch's OpenMP threads to the cores that the process really has.

Between two steps, GNU OpenMP's threads spin for milliseconds. On free cores that makes them quick. On busy ones a
spinner keeps the core from the thread that it waits for, and everything takes ten to twenty times as long. The spin
count is fixed when the library loads, but it drops to 100 while there are more OpenMP threads than cores (see
GOMP_SPINCOUNT in libgomp's manual). So while the cores are busy, we keep a team of sleeping threads. Unlike a lower
thread count, this changes no result, and it works whoever imported torch.
"""

import ctypes
import os
import sys
import time
from functools import partial

import torch

from paddle_backends.cores import SAMPLE_SECONDS, allowed_cores, asked_threads, is_crowded, usable_cores
from paddle_backends.shutdown import start_daemon

_CALM_SAMPLES = 5


def _keep_sleeping_team(size: int, threads: int) -> None:
    """Until the cores have been free for a while. A team ends with the thread that made it."""
    openmp = ctypes.CDLL(torch._C.__file__)  # finds the symbols of the very library that torch links to
    openmp.GOMP_parallel(openmp.omp_get_thread_num, None, size, 0)
    calm = 0
    while calm < _CALM_SAMPLES:
        time.sleep(SAMPLE_SECONDS)
        calm = 0 if is_crowded(threads) else calm + 1


def _watch_load(cores: int, threads: int) -> None:
    keep_team = partial(_keep_sleeping_team, cores, threads)
    while True:
        if is_crowded(threads) and (keeper := start_daemon(keep_team, "paddle-team")):
            keeper.join()
        time.sleep(SAMPLE_SECONDS)


def _fit_threads() -> None:
    cores, usable = len(allowed_cores()), usable_cores()
    if usable < min(cores, torch.get_num_threads()) and not asked_threads():  # torch knows nothing of quotas
        torch.set_num_threads(usable)
    spins = torch.backends.openmp.is_available() and not os.environ.keys() & {"OMP_WAIT_POLICY", "GOMP_SPINCOUNT"}
    if sys.platform == "linux" and spins and (threads := torch.get_num_threads()) > 1:
        start_daemon(partial(_watch_load, max(cores, threads), threads), "paddle-load")


_fit_threads()
