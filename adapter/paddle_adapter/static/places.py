"""The places that programs can run on."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from paddle_adapter.core import current_backend, invalid
from paddle_adapter.core.places import CPUPlace, CUDAPlace, XPUPlace


def cpu_places(device_count: int | None = None) -> list[CPUPlace]:
    """`device_count` CPU places; by default as many as the environment variable CPU_NUM says, or one."""
    return [CPUPlace()] * (int(os.environ.get("CPU_NUM", 1)) if device_count is None else device_count)


def _device_ids(kind: str, chosen: int | Sequence[int] | None) -> Sequence[int]:
    present = [int(label.partition(":")[2]) for label in current_backend().devices() if label.startswith(f"{kind}:")]
    if not present and os.environ.get("PADDLE_DEVICE_FALLBACK") != "cpu":
        raise AssertionError(f"The {current_backend().name} backend has no {kind.upper()} here")
    return (present or [0]) if chosen is None else [chosen] if isinstance(chosen, int) else chosen


def cuda_places(device_ids: int | Sequence[int] | None = None) -> list[CUDAPlace]:
    """These GPUs, or all of them."""
    return list(map(CUDAPlace, _device_ids("gpu", device_ids)))


def xpu_places(device_ids: int | Sequence[int] | None = None) -> list[XPUPlace]:
    """These XPUs, or all of them."""
    return list(map(XPUPlace, _device_ids("xpu", device_ids)))


@contextmanager
def device_guard(device: str | None = None) -> Iterator[None]:
    """Paddle's hint of where to run some ops. Here every op runs on its Executor's place."""
    if device and device.partition(":")[0] not in ("cpu", "gpu", "xpu"):
        raise invalid(f"device_guard takes 'cpu', 'gpu' or 'xpu', not {device!r}")
    yield
