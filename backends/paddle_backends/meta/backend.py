"""Shape inference as a backend."""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from paddle_backends.meta import namespace
from paddle_backends.meta.array import MetaArray, carrying
from paddle_backends.meta.sizes import broadcast_shapes
from paddle_backends.protocol import Array, Backend
from paddle_backends.registry import load_backend
from paddle_backends.unknown import largest, smallest

_ON_SIZES: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "floor_divide": operator.floordiv,
    "remainder": operator.mod,
    "maximum": largest,
    "minimum": smallest,
}
"""The elementwise ops that programs compute shapes with."""


def _combined(function: Callable[..., Any], first: np.ndarray, second: np.ndarray) -> np.ndarray:
    out = np.empty(np.broadcast_shapes(first.shape, second.shape), object)
    for at, pair in enumerate(np.broadcast(first, second)):
        with suppress(ZeroDivisionError):  # the run will report it
            out.flat[at] = function(*pair)
    return out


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

        def on_shapes(*arrays: MetaArray, **attrs: Any) -> MetaArray:
            out = MetaArray(broadcast_shapes(*[x.shape for x in arrays]), native)
            return carrying(out, partial(_combined, _ON_SIZES[name]), *arrays) if name in _ON_SIZES else out

        return on_shapes
