"""What the namespace says about itself."""

from __future__ import annotations

from typing import Any

from paddle_adapter.array_api.dtypes import defaults, isdtype
from paddle_adapter.core import DataType, current_backend
from paddle_adapter.core.devices import Device


class Info:
    def capabilities(self) -> dict[str, Any]:
        return {"boolean indexing": True, "data-dependent shapes": True, "max dimensions": 9}

    def default_device(self) -> Device:
        return Device(current_backend().place)

    def devices(self) -> tuple[Device, ...]:
        return tuple([Device(place) for place in current_backend().devices() if place.startswith(("cpu", "gpu"))])

    def default_dtypes(self, *, device: Any = None) -> dict[str, DataType]:
        """They are the same on every device."""
        return defaults()

    def dtypes(self, *, device: Any = None, kind: Any = None) -> dict[str, DataType]:
        kind = ("bool", "numeric") if kind is None else kind
        return {dtype.label: dtype for dtype in DataType if isdtype(dtype, kind) and not dtype.is_half}
