"""`paddle.device(...)`: a place in PyTorch's spelling."""

from __future__ import annotations

import re
from typing import Any

from paddle_adapter.core.errors import invalid
from paddle_adapter.core.places import Place, PlaceLike, backend_at, place_of
from paddle_adapter.core.selection import current_backend, move_default_to

DeviceLike = PlaceLike | int | None
_SPELLING = re.compile(r"(cpu|gpu|cuda|xpu)(?::(\d+))?")


def as_place(device: DeviceLike) -> Place:
    """The place that serves `device`. None is the current one, and a number is that GPU."""
    return place_of(backend_at(f"gpu:{device}" if isinstance(device, int) else device))


def XPUPlace(dev_id: int) -> Place:
    return as_place(f"xpu:{dev_id}")


class device_guard:
    """Send new tensors to `device` inside this block."""

    def __init__(self, device: DeviceLike = None) -> None:
        self._place = as_place(device)
        self._previous: list[str] = []

    def __enter__(self) -> None:
        self._previous.append(current_backend().place)
        move_default_to(self._place.label)

    def __exit__(self, *exception: object) -> None:
        move_default_to(self._previous.pop())


class Device(str):
    """A string such as "cpu" or "cuda:0", with its parts. The device need not exist until it is used."""

    type: str
    index: int | None  # type: ignore[assignment]
    _guards: list[device_guard]

    def __new__(cls, type: PlaceLike | int | None = None, index: int | None = None) -> Device:
        if isinstance(type, Place):
            kind, number = type.get_device_type().replace("gpu", "cuda"), type.get_device_id()
        elif isinstance(type, int):
            kind, number = "cuda", type
        elif not isinstance(type, str):
            raise TypeError(f"A device is made from a string, a Place or a GPU's number, not {type!r}")
        elif match := _SPELLING.fullmatch(type.lower()):
            kind, number = match[1], int(match[2] or 0) if index is None else index
        else:
            raise invalid(f"{type!r} is not a device; write 'cpu', 'cuda' or 'cuda:N'")
        self = super().__new__(cls, kind if kind == "cpu" else f"{kind}:{number}")
        self.type, self.index, self._guards = kind, None if kind == "cpu" else number, []
        return self

    def __enter__(self) -> Device:
        self._guards.append(device_guard(self))
        self._guards[-1].__enter__()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._guards.pop().__exit__()
