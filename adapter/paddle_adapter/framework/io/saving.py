"""`paddle.save`, and its background form."""

from __future__ import annotations

import importlib
import io
import os
import pickle
from collections.abc import Callable
from functools import partial
from typing import IO, Any, TypeAlias

import numpy as np

from paddle_adapter.core import Tensor, to_host, unsupported
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.framework.io import background
from paddle_adapter.framework.io.atomic import replacing
from paddle_adapter.framework.io.layout import NAME_TABLE, stored_form, with_slices, write_raw
from paddle_adapter.framework.io.sparse_records import as_record
from paddle_adapter.nn import Layer
from paddle_adapter.tensor.attribute.size import Size
from paddle_adapter.tensor.methods.construction import DenseTensor

Destination: TypeAlias = "str | os.PathLike[str] | IO[bytes]"

_LARGE = 1 << 14
_REBUILD_ARRAY = np.empty(0).__reduce__()[:2]


def _is_static(obj: Any, kind: str) -> bool:
    """By name, so that saving does not load static mode."""
    return type(obj).__name__ == kind and type(obj).__module__.startswith("paddle_adapter.graph")


def _unwrapped(obj: Any) -> Any:
    if _is_static(obj, "ScopeVariable"):
        return obj.get_tensor()._tensor
    return obj._tensor if isinstance(obj, DenseTensor) else obj


class _Output:
    """The file of a pickle, which gets `protocol` as its version number."""

    def __init__(self, file: IO[bytes], protocol: int) -> None:
        self._file, self._protocol, self._started = file, protocol, False

    def write(self, data: Any) -> None:
        data = memoryview(data)
        if not self._started:
            self._started, data = True, memoryview(pickle.PROTO + bytes([self._protocol]) + data[2:])
        while data:  # an unbuffered file may take only a part
            data = data[self._file.write(data) or len(data) :]


class _Pickler(pickle.Pickler):
    """Writes tensors as (name, array). Under protocol 4, large arrays go out straight from their memory.

    Python writes a buffer only under protocol 5, but as plain bytes, so just the version number has to change.
    """

    def __init__(self, file: IO[bytes], protocol: int) -> None:
        self._protocol = protocol
        super().__init__(_Output(file, protocol), 5 if protocol == 4 else protocol)

    def reducer_override(self, obj: Any) -> Any:
        if type(obj) is np.ndarray:
            if self._protocol < 4 or obj.nbytes < _LARGE or obj.dtype.kind not in "biufc":
                return obj.__reduce__()
            memory = obj.ravel().view(np.uint8)  # no memoryview: Python can crash on collecting one that is in use
            memory.flags.writeable = False
            return *_REBUILD_ARRAY, (1, obj.shape, obj.dtype, False, pickle.PickleBuffer(memory))  # type: ignore[arg-type]
        obj = _unwrapped(obj)
        if isinstance(obj, Tensor) and obj.is_sparse():
            return dict, (as_record(obj),)
        if isinstance(obj, TensorData):
            tensor: Any = obj  # perhaps a static Value, which is refused
            return tuple, ((tensor.name, stored_form(tensor)),)
        if type(obj) is Size:
            return list, (tuple(obj),)
        if isinstance(obj, Layer):
            raise ValueError(f"paddle.save cannot save a Layer ({type(obj).__name__}); save its state_dict()")
        if _is_static(obj, "Program"):
            raise unsupported("paddle.save cannot write a Program in Paddle's graph format; save its state_dict()")
        return NotImplemented


def _holds_tensors(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return any(map(_holds_tensors, value.values() if isinstance(value, dict) else value))
    return isinstance(value, Tensor)


def _is_state_dict(obj: Any) -> bool:
    """Whether `obj` maps keys to tensors, with at most some dicts of other things among them."""
    return isinstance(obj, dict) and all(
        isinstance(value, Tensor) or (isinstance(value, dict) and not _holds_tensors(value)) for value in obj.values()
    )


def _write_pickle(file: IO[bytes], obj: Any, protocol: int) -> None:
    if _is_state_dict(obj):
        tensors = {key: value for key, value in obj.items() if isinstance(value, Tensor) and not value.is_sparse()}
        # A view for each key, so that tied weights come back as separate arrays, as from Paddle.
        arrays = {key: stored_form(value).view() for key, value in tensors.items()}
        obj = {**obj, **arrays, NAME_TABLE: {key: value.name for key, value in tensors.items()}}
        if protocol < 4:
            obj = with_slices(obj)
    _Pickler(file, protocol).dump(obj)


def _write_safetensors(file: IO[bytes], state: dict[str, Tensor]) -> None:
    safetensors = importlib.import_module("safetensors.numpy")  # optional
    file.write(safetensors.save({key: np.asarray(to_host(x), order="C") for key, x in state.items()}))


def _writer(
    obj: Any,
    protocol: int,
    use_binary_format: bool = False,
    pickle_protocol: int | None = None,
    safetensors: bool = False,
    **unknown: Any,
) -> Callable[[IO[bytes]], None]:
    protocol = protocol if pickle_protocol is None else pickle_protocol
    if unknown:
        raise ValueError(f"paddle.save has no option {next(iter(unknown))!r}")
    if type(protocol) is not int or not 2 <= protocol <= 4:
        raise ValueError(f"paddle.save needs a protocol of 2, 3 or 4, not {protocol!r}")
    if use_binary_format:
        obj = _unwrapped(obj)
        if not isinstance(obj, Tensor):
            raise unsupported(f"use_binary_format saves one Tensor, not a {type(obj).__name__}")
        return partial(write_raw, x=obj)
    if safetensors:
        if not isinstance(obj, dict) or not all([isinstance(value, Tensor) for value in obj.values()]):
            raise ValueError("The safetensors format holds only a flat dict of Tensors")
        return partial(_write_safetensors, state=obj)
    return partial(_write_pickle, obj=obj, protocol=protocol)


def _checked(path: Any) -> Any:
    """An absolute path, or a binary file."""
    if isinstance(path, str | os.PathLike):
        if not os.path.basename(path) or os.path.isdir(path):
            raise ValueError(f"paddle.save needs the name of a file, but {os.fspath(path)!r} names a folder")
        return os.path.join(os.getcwd(), path)
    if not hasattr(path, "write") or isinstance(path, io.TextIOBase):
        raise ValueError(f"paddle.save needs a path or a file opened as binary, not {type(path).__name__}")
    return path


def _deliver(write: Callable[[IO[bytes]], object], path: Any) -> None:
    if isinstance(path, str):
        with replacing(path) as file:
            write(file)
    else:
        write(path)


def save(obj: Any, path: Destination, protocol: int = 4, **configs: Any) -> None:
    """Write a state dict, a tensor, or any nest of them and of plain values. A failure leaves an earlier file whole.

    Missing folders are made. A Layer itself is refused: save its `state_dict()`, or export it with `jit.save`. Real
    Paddle reads the file.

    >>> paddle.save(paddle.nn.Linear(2, 2).state_dict(), "run/model.pdparams")
    >>> list(paddle.load("run/model.pdparams"))
    ['weight', 'bias']
    """
    write, path = _writer(obj, protocol, **configs), _checked(path)
    background.wait()  # or an older state could land on top of this one
    _deliver(write, path)


def _deliver_snapshot(snapshot: io.BytesIO, path: Any) -> None:
    with snapshot:
        _deliver(lambda file: file.write(snapshot.getvalue()), path)


def async_save(obj: Any, path: Destination, protocol: int = 4, sync_other_task: bool = False, **configs: Any) -> None:
    """Take a snapshot of `obj` now, and write it in the background, after earlier ones."""
    write, path, snapshot = _writer(obj, protocol, **configs), _checked(path), io.BytesIO()
    if sync_other_task:
        clear_async_save_task_queue()
    write(snapshot)
    background.submit(partial(_deliver_snapshot, snapshot, path))


def clear_async_save_task_queue() -> None:
    """Wait for every `async_save`, and raise the error of the first that failed."""
    background.wait()
    background.raise_first_error()
