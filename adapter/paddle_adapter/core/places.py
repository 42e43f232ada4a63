"""Places, and the backend that serves each."""

from __future__ import annotations

import os
import re
from typing import TypeAlias

from paddle_adapter.core.selection import current_backend
from paddle_backends import Backend

_PLACE = re.compile(r"(gpu|cuda|dcu|xpu|npu|ipu|mlu)(?::(\d+))?|(gpu|cuda|xpu)_pinned")


class Place:
    """Where a tensor lives. `label` is "cpu", "gpu:0" and so on."""

    def __init__(self, label: str = "undefined:0") -> None:
        self.label = label

    def __repr__(self) -> str:
        return f"Place({self.label})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Place) and self.label == other.label

    def __hash__(self) -> int:
        return hash(self.label)

    _equals = __eq__

    def set_place(self, place: Place) -> None:
        self.label = place.label

    def get_device_type(self) -> str:
        return self.label.partition(":")[0]

    def get_device_id(self) -> int:
        return int(self.label.partition(":")[2] or 0)

    custom_device_type = get_device_type
    gpu_device_id = xpu_device_id = ipu_device_id = custom_device_id = get_device_id

    def is_cpu_place(self) -> bool:
        return self.label == "cpu"

    def is_gpu_place(self) -> bool:
        return self.get_device_type() == "gpu"

    def is_xpu_place(self) -> bool:
        return self.get_device_type() == "xpu"

    def is_ipu_place(self) -> bool:
        return self.get_device_type() == "ipu"

    def is_cuda_pinned_place(self) -> bool:
        return self.label == "gpu_pinned"

    def is_xpu_pinned_place(self) -> bool:
        return self.label == "xpu_pinned"

    def is_custom_place(self) -> bool:
        return ":" in self.label and self.get_device_type() not in ("gpu", "xpu", "ipu", "undefined")


class CPUPlace(Place):
    """The host's memory, for a `place` or `device` argument. "cpu" serves there too, but does not equal it.

    >>> x = paddle.to_tensor([1], place=paddle.CPUPlace())
    >>> x.place == paddle.CPUPlace(), x.place == "cpu"
    (True, False)
    """

    def __init__(self) -> None:
        super().__init__("cpu")


class _AcceleratorPlace(Place):
    def __init__(self, label: str) -> None:
        super().__init__(label)
        backend_at(self)


class CUDAPlace(_AcceleratorPlace):
    def __init__(self, id: int = 0) -> None:
        super().__init__(f"gpu:{id}")


class XPUPlace(_AcceleratorPlace):
    def __init__(self, id: int = 0) -> None:
        super().__init__(f"xpu:{id}")


class IPUPlace(_AcceleratorPlace):
    def __init__(self) -> None:
        super().__init__("ipu:0")


class CustomPlace(_AcceleratorPlace):
    def __init__(self, device_type: str, id: int = 0) -> None:
        super().__init__(f"{device_type}:{id}")


class CUDAPinnedPlace(_AcceleratorPlace):
    """Host memory for transfers to a GPU, which here is ordinary memory. Without a GPU it raises, as in Paddle.

    >>> place = paddle.CUDAPinnedPlace() if paddle.is_compiled_with_cuda() else paddle.CPUPlace()
    """

    def __init__(self) -> None:
        super().__init__("gpu_pinned")


class XPUPinnedPlace(_AcceleratorPlace):
    def __init__(self) -> None:
        super().__init__("xpu_pinned")


PlaceLike: TypeAlias = Place | str


def place_of(b: Backend) -> Place:
    return CPUPlace() if b.place == "cpu" else Place(b.place)


def backend_at(place: PlaceLike | None, b: Backend | None = None) -> Backend:
    """The library of `b` (by default the current one) on `place`. None keeps its place."""
    b = b or current_backend()
    if place is None:
        return b
    if not isinstance(place, Place | str):
        raise ValueError(f"(InvalidArgument) A place is a Place or a string such as 'cpu', not {place!r}")
    label = place.label if isinstance(place, Place) else place.lower()
    if label == "cpu":
        return b.on("cpu")
    if match := _PLACE.fullmatch(label):
        kind = (match[1] or match[3]).replace("cuda", "gpu")
        label = f"{kind}:{int(match[2] or 0)}"
    if label in b.devices():
        return b.on("cpu" if match and match[3] else label)  # pinned memory is host memory
    if not match and not isinstance(place, Place):
        raise ValueError(f"(InvalidArgument) {place!r} is not a place; write 'cpu', 'gpu' or 'gpu:N'")
    if os.environ.get("PADDLE_DEVICE_FALLBACK") == "cpu":
        return b.on("cpu")
    raise ValueError(
        f"(InvalidArgument) There is no {label}: the {b.name} backend has {', '.join(b.devices())} here. "
        "Set PADDLE_DEVICE_FALLBACK=cpu to run such a script on the CPU."
    )
