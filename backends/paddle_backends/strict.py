"""array-api-strict: the proof that ops use only the standard."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import array_api_strict
import numpy as np

from paddle_backends.protocol import Array, Backend
from paddle_backends.quiet import quiet


class StrictBackend(Backend):
    name = "strict"

    def namespace(self) -> Any:
        return array_api_strict

    def devices(self) -> Mapping[str, Any]:
        return {"cpu": array_api_strict.Device("CPU_DEVICE"), "strict:0": array_api_strict.Device("device1")}

    def to_host(self, array: Array) -> np.ndarray:
        return np.from_dlpack(array.to_device(self.devices()["cpu"]))

    def scope(self) -> Any:
        return quiet()

    def elementwise(
        self, name: str, formula: Callable[..., Array] | None, dtype: str, result: str
    ) -> Callable[..., Array]:
        return partial(self._quietly, super().elementwise(name, formula, dtype, result))

    @staticmethod
    def _quietly(function: Callable[..., Array], *arrays: Array, **attrs: Any) -> Array:
        return quiet().run(function, *arrays, **attrs)
