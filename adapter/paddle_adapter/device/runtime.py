"""Questions for a GPU's runtime. Paddle's CPU build refuses them, and no backend answers them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from paddle_adapter.device.description import DeviceLike

__all__ = [
    "empty_cache",
    "get_device_capability",
    "get_device_name",
    "get_device_properties",
    "get_stream_from_external",
    "ipc_collect",
    "max_memory_allocated",
    "max_memory_reserved",
    "memory_allocated",
    "memory_reserved",
    "reset_max_memory_allocated",
    "reset_max_memory_reserved",
    "reset_peak_memory_stats",
]


class NoGpuRuntime(ValueError, NotImplementedError):
    """Paddle's CPU build raises ValueError for some of these and RuntimeError for others."""

    def __init__(self, name: str) -> None:
        super().__init__(f"(Unimplemented) {name} asks a GPU's runtime, which paddle-adapter does not reach")


def refusing(name: str) -> Callable[..., NoReturn]:
    def refuse(device: DeviceLike = None) -> NoReturn:
        """Unsupported: it asks a GPU's runtime."""
        raise NoGpuRuntime(name)

    refuse.__name__ = refuse.__qualname__ = name
    return refuse


get_device_capability = refusing("get_device_capability")
get_device_name = refusing("get_device_name")
get_device_properties = refusing("get_device_properties")
ipc_collect = refusing("ipc_collect")
max_memory_allocated = refusing("max_memory_allocated")
max_memory_reserved = refusing("max_memory_reserved")
memory_allocated = refusing("memory_allocated")
memory_reserved = refusing("memory_reserved")
reset_max_memory_allocated = refusing("reset_max_memory_allocated")
reset_max_memory_reserved = refusing("reset_max_memory_reserved")
reset_peak_memory_stats = refusing("reset_peak_memory_stats")


def get_stream_from_external(data_ptr: int, device: DeviceLike = None) -> NoReturn:
    """Unsupported: it asks a GPU's runtime."""
    raise NoGpuRuntime("get_stream_from_external")


def empty_cache() -> None:
    """Does nothing: paddle-adapter keeps no memory for reuse."""
