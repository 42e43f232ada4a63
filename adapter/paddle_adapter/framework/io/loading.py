"""`paddle.load`."""

from __future__ import annotations

import importlib
import io
import os
import pickle
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable
from typing import IO, Any

import numpy as np

from paddle_adapter.core import current_backend, unsupported, wrap
from paddle_adapter.core.dtypes import bfloat16
from paddle_adapter.core.host import host_dtype
from paddle_adapter.framework.io.foreign import foreign_kind
from paddle_adapter.framework.io.layout import NAME_TABLE, RAW_START, join_slices, read_raw
from paddle_adapter.framework.io.source import Source
from paddle_adapter.framework.io.sparse_records import from_record, is_record
from paddle_adapter.framework.io.unpickler import Refused, Unpickler

_TENSOR_TYPES = {"b1", "u1", "i1", "u2", "i2", "i4", "i8", "f2", "f4", "f8", "c8", "c16"}
_STREAM = "the stream"
_MAPPINGS = (dict, OrderedDict, defaultdict)


class MissingCheckpoint(FileNotFoundError, ValueError):
    """Paddle raises ValueError for a missing file."""


class BadCheckpoint(pickle.UnpicklingError, ValueError):
    """The file is cut short, damaged or of another kind."""


def _as_tensor(values: np.ndarray, name: Any = None) -> Any:
    """A tensor that takes over the array's memory, or the array if it holds something else than a tensor can."""
    if values.dtype.isbuiltin != 2 and values.dtype.str[1:] not in _TENSOR_TYPES:
        return values
    if not (values.dtype.isnative and values.flags.carray):
        values = values.astype(values.dtype.newbyteorder("="), order="C")
    b = current_backend()
    tensor = wrap(b, b.from_host(values.view(host_dtype(bfloat16)) if values.dtype == np.uint16 else values))
    if isinstance(name, str):
        tensor.name = name
    return tensor


def _is_named_array(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is str and type(value[1]) is np.ndarray


def _converted(root: Any, matches: Callable[[Any], bool], convert: Callable[[Any], Any]) -> tuple[Any, bool]:
    """`root` with each matching value inside its containers converted, and whether there was one."""
    seen: dict[int, tuple[Any, Any]] = {}
    found = False

    def visit(value: Any) -> Any:
        nonlocal found
        if id(value) in seen:
            return seen[id(value)][1]
        if matches(value):
            found, seen[id(value)] = True, (value, convert(value))
        elif type(value) is tuple:
            seen[id(value)] = value, tuple(map(visit, value))
        elif type(value) is list or type(value) in _MAPPINGS:
            seen[id(value)] = value, value
            for key, item in list(enumerate(value) if type(value) is list else value.items()):
                value[key] = visit(item)
        else:
            return value
        return seen[id(value)][1]

    return visit(root), found


def _with_tensors(saved: Any, return_numpy: bool, keep_name_table: bool) -> Any:
    convert = (lambda values, name=None: values) if return_numpy else _as_tensor
    if not return_numpy:
        saved, _ = _converted(saved, is_record, lambda record: from_record(record, _as_tensor))
    if type(saved) in _MAPPINGS:
        join_slices(saved)
        if NAME_TABLE in saved:
            for key, name in (saved[NAME_TABLE] if keep_name_table else saved.pop(NAME_TABLE)).items():
                if type(saved.get(key)) is np.ndarray:
                    saved[key] = convert(saved[key], name)
            return saved
    saved, named = _converted(saved, _is_named_array, lambda pair: convert(pair[1], pair[0]))
    # Beside saved tensors, a bare array was an array. Without them, it is how older files hold tensors.
    return saved if named else _converted(saved, lambda value: type(value) is np.ndarray, convert)[0]


def _read_safetensors(file: IO[bytes]) -> dict[str, np.ndarray]:
    safetensors = importlib.import_module("safetensors")  # optional

    names = {"BOOL": "bool", "BF16": "uint16", "C64": "complex64", "F": "float", "I": "int", "U": "uint"}
    return {
        key: np.frombuffer(entry["data"], names.get(kind) or names[kind[0]] + kind[1:]).reshape(entry["shape"])
        for key, entry in safetensors.deserialize(file.read())
        for kind in [entry["dtype"]]
    }


def _read(
    file: IO[bytes],
    label: str,
    return_numpy: bool = False,
    keep_name_table: bool = False,
    safetensors: bool = False,
    trusted: Iterable[Any] = (),
    model_filename: str | None = None,
    params_filename: str | None = None,
    **unknown: Any,
) -> Any:
    if unknown:
        raise ValueError(f"paddle.load has no option {next(iter(unknown))!r}")
    if model_filename or params_filename:
        raise unsupported("paddle.load cannot read the parts of an exported inference model")
    source = Source(file)
    if not safetensors and (kind := foreign_kind(source.head)):
        raise BadCheckpoint(f"Cannot load {label}: it is {kind}.")
    is_raw = source.head.startswith(RAW_START)
    try:
        if safetensors:
            saved: Any = _read_safetensors(source.file)
        elif is_raw:
            saved = read_raw(source)
            if label != _STREAM and source.position < source.size:
                raise unsupported(f"{label} holds several unnamed tensors, as an exported inference model does")
        else:
            saved = Unpickler(source, trusted).load()
        return _with_tensors(saved, return_numpy, keep_name_table)
    except (OSError, MemoryError, ImportError, NotImplementedError):
        raise
    except Exception as error:
        if isinstance(error, Refused):
            reason = str(error)
        elif not (safetensors or is_raw or source.head.startswith(pickle.PROTO)):
            reason = f"it is not a Paddle checkpoint; it begins with {source.head[:24]!r}"
        elif isinstance(error, EOFError):
            reason = f"it is truncated, ending after {source.size} bytes; its save or download may have been cut short"
        else:
            reason = f"it is damaged near byte {source.position} ({type(error).__name__}: {str(error)[:200]})"
        raise BadCheckpoint(f"Cannot load {label}: {reason}.") from error


def load(path: str | os.PathLike[str] | IO[bytes], **configs: Any) -> Any:
    """Read what `paddle.save` wrote. No code from the file runs, except the classes listed in `trusted=`.

    `path` is a file's whole name, or a binary file. Arrays come back as tensors with `stop_gradient=True`, or with
    `return_numpy=True` as arrays. For an exported model, use `jit.load`.

    >>> paddle.save({"weight": paddle.ones([2])}, "model.pdparams")
    >>> paddle.load("model.pdparams")["weight"].tolist()
    [1.0, 1.0]
    """
    if not isinstance(path, str | os.PathLike):
        if not hasattr(path, "read") or isinstance(path, io.TextIOBase):
            raise ValueError(f"paddle.load needs a path or a file opened as binary, not {type(path).__name__}")
        return _read(path, _STREAM, **configs)
    path = os.fspath(path)
    if os.path.isdir(path):
        raise ValueError(f"Cannot load {path!r}: it is a folder. Name the .pdparams or .pdopt file in it.")
    if not os.path.exists(path):
        if os.path.exists(f"{path}.pdiparams"):
            raise unsupported(f"{path!r} is an exported inference model, which paddle.load cannot read here")
        hint = f" Did you mean {path + '.pdparams'!r}?" if os.path.exists(f"{path}.pdparams") else ""
        raise MissingCheckpoint(f"Cannot load {path!r}: there is no such file.{hint}")
    with open(path, "rb") as file:
        return _read(file, repr(path), **configs)
