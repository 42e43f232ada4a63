"""NAME.pdiparams: the values of a program's parameters, in order of name."""

from __future__ import annotations

import io
import math
import struct
from collections.abc import Iterator, Mapping
from typing import BinaryIO

import numpy as np

from paddle_adapter.core import invalid, is_known
from paddle_adapter.core.host import host_dtype
from paddle_adapter.inference.files.program import Declared

DTYPE_CODES = {0: "bool", 1: "int16", 2: "int32", 3: "int64", 4: "float16", 5: "float32", 6: "float64", 20: "uint8"}
DTYPE_CODES |= {21: "int8", 22: "bfloat16", 23: "complex64", 24: "complex128"}
HEADER = struct.Struct("<IQIi")
"""A version, the count of LoD levels, another version, and the length of the descriptor."""
_LONGEST_DESCRIPTOR = 256
DTYPE_TAG, SIZE_TAG = 0x08, 0x10


def _varints(data: bytes) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            yield number
            number = shift = 0


def _read_tensor(file: BinaryIO, end: int, name: str, expected: Declared) -> np.ndarray:
    header = file.read(HEADER.size)
    if len(header) < HEADER.size:
        raise ValueError(f"it ends before the parameter {name}, so it is truncated or belongs to another model")
    *zeros, length = HEADER.unpack(header)
    if any(zeros) or not 0 < length <= _LONGEST_DESCRIPTOR:
        raise ValueError(f"no tensor starts where {name} should, so it is damaged or is no .pdiparams file")
    numbers = list(_varints(file.read(length)))
    fields = list(zip(numbers[::2], numbers[1::2]))
    label = DTYPE_CODES.get(dict(fields).get(DTYPE_TAG, -1), "an unknown type")
    shape = [number for tag, number in fields if tag == SIZE_TAG]
    fits = len(shape) == len(expected.shape) and all([not is_known(e) or e == s for e, s in zip(expected.shape, shape)])
    if label != expected.dtype.label or not fits:
        raise ValueError(
            f"it has {label}{shape} where the program needs {name} as {expected.dtype.label}{list(expected.shape)}, "
            "so it is damaged or belongs to another model"
        )
    dtype = host_dtype(expected.dtype)
    if math.prod(shape) * dtype.itemsize > end - file.tell():
        raise ValueError(f"it is truncated: it ends inside the parameter {name}")
    values = np.empty(shape, dtype)
    file.readinto(values.reshape(-1).view(np.uint8))  # type: ignore[attr-defined]
    return values


def read_parameters(file: BinaryIO, source: str, expected: Mapping[str, Declared]) -> dict[str, np.ndarray]:
    """The values by name. It never allocates more than the file holds."""
    end = file.seek(0, io.SEEK_END)
    file.seek(0)
    try:
        values = {name: _read_tensor(file, end, name[:100], expected[name]) for name in sorted(expected)}
        if left := end - file.tell():
            raise ValueError(f"{left} bytes follow the program's last parameter, so it belongs to another model")
    except ValueError as error:
        raise invalid(f"Cannot read the parameters in {source}: {error}") from None
    return values
