"""Which devices the current backend has, and which of them new tensors go to."""

from __future__ import annotations

import importlib
from types import ModuleType

from paddle_adapter.core import Tensor, current_backend
from paddle_adapter.core.devices import Device, DeviceLike, as_place
from paddle_adapter.core.generator import GeneratorState, default_generator
from paddle_adapter.core.places import Place, place_of
from paddle_adapter.core.selection import move_default_to

__all__ = [
    "current_device",
    "device_count",
    "get_all_custom_device_type",
    "get_all_device_type",
    "get_available_custom_device",
    "get_available_device",
    "get_cudnn_version",
    "get_default_device",
    "get_device",
    "get_device_module",
    "get_rng_state",
    "is_available",
    "is_bf16_supported",
    "is_compiled_with_cinn",
    "is_compiled_with_cuda",
    "is_compiled_with_custom_device",
    "is_compiled_with_distribute",
    "is_compiled_with_ipu",
    "is_compiled_with_rocm",
    "is_compiled_with_xpu",
    "manual_seed",
    "manual_seed_all",
    "set_default_device",
    "set_device",
    "set_rng_state",
]


def get_available_device() -> list[str]:
    """The accelerators, such as "gpu:0". As in Paddle, the CPU is not listed."""
    return [label for label in current_backend().devices() if label != "cpu"]


def get_available_custom_device() -> list[str]:
    """The accelerators that are no GPU, XPU or IPU."""
    return [label for label in get_available_device() if Place(label).is_custom_place()]


def _types(labels: list[str]) -> list[str]:
    return list(dict.fromkeys([Place(label).get_device_type() for label in labels]))


def get_all_device_type() -> list[str]:
    return _types(get_available_device())


def get_all_custom_device_type() -> list[str]:
    """The types of the current backend's accelerators that are no GPU, XPU or IPU.

    >>> with paddle.use_backend("numpy"):
    ...     paddle.device.get_all_custom_device_type()
    []
    """
    return _types(get_available_custom_device())


def device_count() -> int:
    """How many GPUs the current backend has."""
    return sum([Place(label).is_gpu_place() for label in get_available_device()])


def is_available() -> bool:
    """Whether the current backend has a GPU.

    `is_compiled_with_cuda` is the same: nothing is compiled here. It is False on NumPy.

    >>> with paddle.use_backend("numpy"):
    ...     paddle.is_compiled_with_cuda()
    False
    """
    return device_count() > 0


is_compiled_with_cuda = is_available


def is_compiled_with_xpu() -> bool:
    """Whether the current backend has a device of the type "xpu".

    >>> paddle.is_compiled_with_xpu()
    False
    """
    return "xpu" in get_all_device_type()


def is_compiled_with_ipu() -> bool:
    return "ipu" in get_all_device_type()


def is_compiled_with_custom_device(device_type: str) -> bool:
    return device_type in get_all_custom_device_type()


def is_compiled_with_rocm() -> bool:
    """False: Paddle's ROCm build is not in use, whichever GPU the backend drives."""
    return False


def is_compiled_with_cinn() -> bool:
    """False: there is no CINN compiler here."""
    return False


def is_compiled_with_distribute() -> bool:
    """True, as in Paddle's CPU build."""
    return True


def get_cudnn_version() -> int | None:
    """None: only a backend's own library links cuDNN."""
    return None


def is_bf16_supported(including_emulation: bool = True) -> bool:
    """Whether the current backend has bfloat16. It may compute in float32, which counts as emulation."""
    return including_emulation and current_backend().half_types


def get_device(input: Tensor | None = None) -> str | int:
    """Where new tensors go, such as "cpu"; for a tensor, the number of its accelerator, or -1.

    >>> paddle.device.get_device(paddle.to_tensor([1], place="cpu"))
    -1
    """
    return current_backend().place if input is None else input.get_device()


def set_device(device: DeviceLike) -> Place:
    """Send new tensors to `device`.

    `device` is a Place, or a name such as "cpu" or "gpu:0". One that the current backend lacks raises ValueError.
    Tensors that exist stay where they are.

    >>> paddle.set_device("cpu")
    Place(cpu)
    """
    place = as_place(device)
    move_default_to(place.label)
    return place


def get_default_device() -> Device:
    return Device(place_of(current_backend()))


def set_default_device(device: DeviceLike) -> None:
    set_device(device)


def current_device() -> int:
    """The number of the device that new tensors go to; 0 for the CPU."""
    return place_of(current_backend()).get_device_id()


def get_device_module(device: DeviceLike = None) -> ModuleType:
    """`paddle.cuda` for a GPU, and `paddle.device` for the CPU."""
    kind = Device(place_of(current_backend()) if device is None else device).type
    return importlib.import_module("paddle_adapter.cuda" if kind in ("cuda", "gpu") else "paddle_adapter.device")


def get_rng_state(device: DeviceLike = None) -> GeneratorState:
    """The state of the default generator, which serves every device."""
    as_place(device)
    return default_generator.get_state()


def set_rng_state(new_state: GeneratorState, device: DeviceLike = None) -> None:
    as_place(device)
    default_generator.set_state(new_state)


def manual_seed(seed: int) -> None:
    """Seed the default generator, which serves every device."""
    default_generator.manual_seed(seed)


manual_seed_all = manual_seed
