"""Groups on torch.distributed's gloo. They leave torch's default process group to the host program."""

import time
import weakref
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

import numpy as np
import torch
from torch.distributed import PrefixStore, ProcessGroupGloo, ReduceOp

from paddle_backends.collective import Transport
from paddle_backends.collective.store import Store

_GRACE_SECONDS = 3


def _finish(start: Callable[..., Any], *args: Any) -> None:
    _guarded(_guarded(start, *args).wait)


def _guarded(call: Callable[..., Any], *args: Any) -> Any:
    try:
        return call(*args)
    except RuntimeError as error:
        time.sleep(_GRACE_SECONDS)  # a dying rank must exit first, so that the job ends with its error and not ours
        raise RuntimeError(f"(Unavailable) Another rank has ended or does not answer: {error}") from None


class Gloo(Transport):
    def __init__(self, store: Store, name: str, host: str, rank: int, size: int, timeout: timedelta) -> None:
        options = ProcessGroupGloo._Options()
        options._devices = [ProcessGroupGloo.create_device(hostname=host)]
        options._timeout = timeout
        self._group = ProcessGroupGloo(PrefixStore(name, store), rank, size, options)
        # End gloo's threads before Python does: one that frees an array during finalization aborts the process.
        weakref.finalize(self, vars(self).clear)
        _finish(self._group.barrier)  # or a quick rank could exit while another is still connecting

    def start_all_reduce(self, array: np.ndarray, operation: str) -> Callable[[], object]:
        work = self._group.allreduce(torch.from_numpy(array), getattr(ReduceOp, operation))
        return partial(_guarded, work.wait)

    def broadcast(self, data: np.ndarray, source: int) -> None:
        _finish(self._group.broadcast, torch.from_numpy(data), source)

    def all_to_all(self, data: np.ndarray, sent: Sequence[int], received: Sequence[int]) -> np.ndarray:
        out = torch.empty(sum(received), dtype=torch.uint8, device="cpu")
        _finish(self._group.alltoall_base, out, torch.from_numpy(data), received, sent)
        return out.numpy()

    def send(self, data: np.ndarray, peer: int) -> None:
        _finish(self._group.send, [torch.from_numpy(data)], peer, 0)

    def receive(self, data: np.ndarray, peer: int) -> None:
        _finish(self._group.recv, [torch.from_numpy(data)], peer, 0)
