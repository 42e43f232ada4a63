"""What Paddle's files hold in place of tensors."""

from __future__ import annotations

import math
import struct
import zlib
from typing import IO, Any

import numpy as np

from paddle_adapter.core import Tensor, as_dtype, to_host
from paddle_adapter.core.dtypes import VAR_TYPES, VarType, bfloat16
from paddle_adapter.core.generator import GeneratorState, new_stream
from paddle_adapter.core.host import host_dtype
from paddle_adapter.framework.io.source import Source

NAME_TABLE = "StructuredToParameterName@@"
SLICE_TABLE = "UnpackBigParamInfor@@"
SLICE_BYTES = 2**30 - 1
"""Under pickle protocols 2 and 3, larger arrays are stored in slices."""

_RAW_HEADER = struct.Struct("<IQIi")  # a version, the count of LoD levels, another version, the description's length
RAW_START = bytes(16)


def stored_form(x: Tensor) -> np.ndarray:
    """The values of `x` for reading only, in a dtype that NumPy itself has: bfloat16 goes as its bits."""
    if not x._backend.holds_data:
        raise ValueError(f"Cannot save {x.name}: it has no values, being a static variable or a lazy parameter")
    values = to_host(x)
    return values.view(np.uint16 if x.dtype is bfloat16 else np.int8) if values.dtype.isbuiltin == 2 else values


def with_slices(state: dict[Any, Any]) -> dict[Any, Any]:
    """`state`, with each array of over `SLICE_BYTES` in flat slices."""
    result, table = dict(state), {}
    for key, value in state.items():
        if isinstance(value, np.ndarray) and value.nbytes > SLICE_BYTES:
            flat, length = result.pop(key).ravel(), SLICE_BYTES // value.itemsize
            parts = {f"{key}@@.{at // length}": flat[at : at + length] for at in range(0, flat.size, length)}
            table[key] = {"OriginShape": value.shape, "slices": list(parts)}
            result.update(parts)
    return result | {SLICE_TABLE: table} if table else result


def join_slices(state: dict[Any, Any]) -> None:
    """Undo `with_slices`."""
    for key, entry in state.pop(SLICE_TABLE, {}).items():
        parts = [state.pop(name) for name in entry["slices"]]
        if not all([type(part) is np.ndarray for part in parts]) or len(set(map(id, parts))) < len(parts):
            raise ValueError(f"the slices of {key} are not separate arrays")
        state[key] = np.concatenate(parts).reshape(entry["OriginShape"])


class PaddleGeneratorState(list[Any]):
    """Paddle's generator is another algorithm, so its saved state seeds ours. This unpacks like our state."""

    def __setstate__(self, state: Any) -> None:
        _, seed, offset, engine = state
        self[:] = seed, new_stream([int(seed), int(offset), zlib.crc32(bytes(list.copy(engine)))]).bit_generator.state

    def __reduce__(self) -> tuple[Any, ...]:
        return GeneratorState, tuple(self)

    def current_seed(self) -> int:
        return self[0]


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def write_raw(file: IO[bytes], x: Tensor) -> None:
    """Write one tensor in the format of Paddle's C++ runtime: a header, a protobuf description, the bytes."""
    values = stored_form(x)
    description = b"\x08" + _varint(VAR_TYPES[x.dtype].value) + b"".join([b"\x10" + _varint(n) for n in values.shape])
    file.write(_RAW_HEADER.pack(0, 0, 0, len(description)) + description)
    file.write(values.ravel().view(np.uint8).data)


def read_raw(file: Source) -> np.ndarray:
    """Read what `write_raw` writes."""
    *zeros, length = _RAW_HEADER.unpack(file.read(_RAW_HEADER.size))
    if any(zeros) or not 2 <= length <= 1024:
        raise ValueError("the header of a raw tensor is not valid")
    numbers, number, shift = [], 0, 0
    for byte in file.read(length):
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            numbers.append(number)
            number = shift = 0
    dtype, shape = host_dtype(as_dtype(VarType(numbers[1]))), numbers[3::2]
    return np.frombuffer(file.read(math.prod(shape) * dtype.itemsize), dtype).reshape(shape).copy()
