"""Questions for a GPU's runtime. Without a GPU they raise, as in Paddle's CPU build."""

from __future__ import annotations

from paddle_adapter.core import backend_at, current_backend
from paddle_adapter.core.devices import DeviceLike, as_place
from paddle_backends.accelerator import Accelerator, DeviceProperties

__all__ = [
    "empty_cache",
    "get_device_capability",
    "get_device_name",
    "get_device_properties",
    "max_memory_allocated",
    "max_memory_reserved",
    "memory_allocated",
    "memory_reserved",
    "reset_max_memory_allocated",
    "reset_max_memory_reserved",
    "reset_peak_memory_stats",
]


class NoGpu(ValueError, RuntimeError):
    """Paddle's CPU build raises ValueError for some of these and RuntimeError for others."""


def _runtime(name: str, device: DeviceLike) -> Accelerator:
    b = current_backend()
    if device is not None:
        b = backend_at(as_place(device))
    elif b.place == "cpu" and "gpu:0" in b.devices():  # the CPU is the default place even beside a GPU
        b = b.on("gpu:0")
    if b.accelerator is None:
        raise NoGpu(f"(Unavailable) {name} asks a GPU, and the {b.name} backend has none at {b.place}")
    return b.accelerator


def get_device_properties(device: DeviceLike = None) -> DeviceProperties:
    return _runtime("get_device_properties", device).properties()


def get_device_name(device: DeviceLike = None) -> str:
    return _runtime("get_device_name", device).properties().name


def get_device_capability(device: DeviceLike = None) -> tuple[int, int]:
    found = _runtime("get_device_capability", device).properties()
    return found.major, found.minor


def memory_allocated(device: DeviceLike = None) -> int:
    """The bytes that tensors hold."""
    return _runtime("memory_allocated", device).memory("allocated", False)


def memory_reserved(device: DeviceLike = None) -> int:
    """The bytes that tensors and the cache hold."""
    return _runtime("memory_reserved", device).memory("reserved", False)


def max_memory_allocated(device: DeviceLike = None) -> int:
    """The most bytes that tensors have held on a GPU, since the start or the last reset. Without a GPU it raises.

    >>> peak = paddle.device.cuda.max_memory_allocated() if paddle.is_compiled_with_cuda() else 0
    """
    return _runtime("max_memory_allocated", device).memory("allocated", True)


def max_memory_reserved(device: DeviceLike = None) -> int:
    """The most bytes that the backend has held on a GPU, its cache included. Without a GPU it raises.

    >>> peak = paddle.device.cuda.max_memory_reserved() if paddle.is_compiled_with_cuda() else 0
    """
    return _runtime("max_memory_reserved", device).memory("reserved", True)


def reset_max_memory_allocated(device: DeviceLike = None) -> None:
    _runtime("reset_max_memory_allocated", device).reset_peak("allocated")


def reset_max_memory_reserved(device: DeviceLike = None) -> None:
    _runtime("reset_max_memory_reserved", device).reset_peak("reserved")


def reset_peak_memory_stats(device: DeviceLike = None) -> None:
    runtime = _runtime("reset_peak_memory_stats", device)
    runtime.reset_peak("allocated")
    runtime.reset_peak("reserved")


def mem_get_info(device: DeviceLike = None) -> tuple[int, int]:
    """The device's free and total bytes."""
    return _runtime("mem_get_info", device).free_and_total_memory()


def empty_cache() -> None:
    """Give cached memory back to the GPUs, if there are any.

    It frees no tensor that is still in use, and without a GPU does nothing.

    >>> paddle.device.cuda.empty_cache()
    """
    b = current_backend()
    for place in b.devices():
        if runtime := b.on(place).accelerator:
            runtime.release_cache()
