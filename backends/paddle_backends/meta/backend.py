"""Shape inference as a backend."""

from collections.abc import Callable
from typing import Any

import numpy as np

from paddle_backends.meta import namespace
from paddle_backends.meta.array import MetaArray
from paddle_backends.meta.sizes import broadcast_shapes
from paddle_backends.protocol import Array, Backend
from paddle_backends.registry import load_backend


class MetaBackend(Backend):
    name = "meta"
    half_types = True
    strided_views = negative_strides = True
    holds_data = False

    assign = staticmethod(MetaArray.__setitem__)  # type: ignore[assignment]

    def namespace(self) -> Any:
        return namespace

    def native_dtype(self, name: str) -> Any:
        return load_backend("numpy").native_dtype(name)

    def to_host(self, array: Array) -> np.ndarray:
        return np.asarray(array)  # raises NeedsValue

    def elementwise(
        self, name: str, formula: Callable[..., Array] | None, dtype: str, result: str
    ) -> Callable[..., Array]:
        native = self.native_dtype(result)
        return lambda *arrays, **attrs: MetaArray(broadcast_shapes(*[x.shape for x in arrays]), native)
