"""Sharing memory with other backends and other libraries."""

from __future__ import annotations

import os
from functools import cache
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    DTypeLike,
    PlaceLike,
    Tensor,
    as_dtype,
    backend_at,
    current_backend,
    invalid,
    unsupported,
    wrap,
    wrong_type,
)
from paddle_adapter.core import copy as copied
from paddle_adapter.core.dtypes import bfloat16
from paddle_adapter.core.host import host_dtype
from paddle_adapter.core.primitive import Primitive, link, tracer
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.core.tensor import shared_storage, storage_of
from paddle_backends import available_backends, load_backend
from paddle_backends.numpy_versions import Capsule, writable
from paddle_backends.numpy_versions import from_dlpack as host_from_dlpack

__all__ = ["MmapStorage", "from_dlpack", "from_native", "to_dlpack"]


class _Move(Primitive):
    def apply(self, b: Backend, inputs: tuple[Any, ...], attrs: tuple[Any, ...], result: Any) -> Any:
        (x,), (source, target) = inputs, attrs
        if not source.holds_data and (trace := tracer.get()):
            return trace(self, inputs, {"source": source, "target": target})
        storage = shared_storage(x) if target.place == source.place else None
        out = wrap(target, self.forward(source, x._array, source, target))
        out._storage = storage
        if grad_enabled():
            self.record(out, inputs, (source, target))
            if storage is not None and source.strided_views and target.strided_views:
                link(out, x, self, (source, target))
        return out


_move = _Move(
    "move",
    lambda b, x, source, target: target.from_host(b.to_host(x)),
    [lambda g, source: moved(g, source)],
    inputs=["x"],
).call


def moved(x: Tensor, b: Backend) -> Tensor:
    """`x` on another backend or place, with its history, sharing memory where it can."""
    return x if b is x._backend else _move(x, x._backend, b)


@cache
def _backend_named_like(array_type: type) -> Backend | None:
    libraries = {base.__module__.partition(".")[0] for base in array_type.__mro__}
    return next((load_backend(name) for name in available_backends() if name in libraries), None)


def owner_of(array: Any) -> Backend | None:
    """The backend whose library made `array`, on the array's place."""
    b = current_backend()
    if not b.holds_data or not b.owns(array):
        named = load_backend("numpy") if isinstance(array, np.ndarray) else _backend_named_like(type(array))  # type: ignore[arg-type]
        if named is None or not named.owns(array):
            return None
        b = named
    own = getattr(array, "device", None)  # NumPy 1's arrays have none
    return b.on(next((place for place, device in b.devices().items() if device == own), "cpu"))


def _borrowing(b: Backend, array: Array) -> Tensor:
    out = wrap(b, array)
    storage_of(out).is_shared = True  # shared from the start, in its owner's layout
    return out


def from_native(array: Array) -> Tensor:
    """A tensor that shares the memory of a NumPy array, a torch tensor or another backend's array, on that backend."""
    b = owner_of(array)
    if b is None:
        raise wrong_type(f"from_native needs an array of an installed backend, not {type(array).__name__}")
    return _borrowing(b, np.asarray(array) if isinstance(array, np.ndarray) else b.adopt(array))


def to_native(x: Tensor) -> Array:
    """The backend's own array, which shares the memory of `x` and has no history."""
    shared_storage(x)
    return x._backend.adopt(x._array)[...]  # a view, so that reshaping it in place leaves `x` alone


def to_dlpack(x: Tensor) -> Any:
    """A DLPack capsule that shares the memory of `x`."""
    if not isinstance(x, Tensor):
        raise wrong_type(f"to_dlpack needs a Tensor, not {type(x).__name__}")
    return to_native(x).__dlpack__()


def shared_with(b: Backend, array: np.ndarray) -> Tensor:
    """A tensor on `b` in the memory of a host array, or in a copy if that is read-only. uint16 is bfloat16's bits."""
    if array.dtype == np.uint16:
        array = array.view(host_dtype(bfloat16))
    return _borrowing(b, b.from_host(array if array.flags.writeable else array.copy()))


def from_dlpack(dlpack: Any, *, device: PlaceLike | None = None, copy: bool | None = None) -> Tensor:
    """A tensor on the current backend that shares the memory of a DLPack capsule or of an array that gives one."""
    b = backend_at(device)
    if type(dlpack).__name__ == "PyCapsule":
        states_access = "dltensor_versioned" in repr(dlpack)
        host = b.to_host(b.xp.from_dlpack(Capsule(dlpack)))
        if not host.flags.writeable and not states_access:
            host = writable(host)
    elif not hasattr(dlpack, "__dlpack__"):
        raise wrong_type(f"from_dlpack needs a capsule or an object with __dlpack__, not {type(dlpack).__name__}")
    elif isinstance(dlpack, Tensor) or (not isinstance(dlpack, np.ndarray) and owner_of(dlpack)):
        source = dlpack.detach() if isinstance(dlpack, Tensor) else from_native(dlpack)
        out = moved(source, b if device or b.name != source._backend.name else source._backend)
        if copy is False and out._backend.place != source._backend.place:
            raise BufferError(f"Moving from {source._backend.place} to {b.place} needs a copy, but copy is False")
        return copied(out) if copy else out
    else:
        host = dlpack if isinstance(dlpack, np.ndarray) else host_from_dlpack(dlpack)
    out = shared_with(b, host)
    if copy is False and host.size and not np.may_share_memory(host, b.to_host(out._array)):
        raise BufferError(f"{b} cannot share this read-only, reversed or distant memory, but copy is False")
    return copied(out) if copy else out


class MmapStorage:
    """The first `nbytes` of a file, mapped into memory. Writes to its tensors never reach the file."""

    def __init__(self, filename: str | os.PathLike[str], nbytes: int) -> None:
        if not 0 < nbytes <= (size := os.path.getsize(filename)):
            raise invalid(f"Cannot map {nbytes} bytes of {os.fspath(filename)!r}, which has {size}")
        self._bytes = np.asarray(np.memmap(filename, np.uint8, "c", shape=nbytes))

    def get_slice(self, dtype: DTypeLike = "uint8", start: int = 0, stop: int = -1, step: int = 1) -> Tensor:
        """As in Paddle, `stop - start` values from the byte offset `start`. A `stop` of -1 gives all the rest."""
        if step != 1:
            raise unsupported(f"get_slice takes only a step of 1, not {step}")
        target, rest = as_dtype(dtype), self._bytes[start:]
        available = rest.size // target.itemsize
        count = available if stop == -1 else stop - start
        if not 0 <= count <= available:
            raise invalid(f"get_slice wants {count} {target.label} values, but {available} follow byte {start}")
        values = rest[: count * target.itemsize].view(host_dtype(target))
        return shared_with(current_backend(), np.require(values, requirements="A"))
