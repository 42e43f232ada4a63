"""Collectives on NumPy arrays.

Each opens with an exchange of headers. Ranks that disagree then get an error, where gloo would abort or hang.
"""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from paddle_adapter.core import Tensor, as_dtype, invalid, to_host, unsupported, wrap, wrong_type
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.host import host_dtype
from paddle_adapter.core.memory import mark_written, prepare_write
from paddle_adapter.distributed.groups import Group
from paddle_backends.dtype_names import numpy_dtype_name
from paddle_backends.quiet import quiet

_HEADER_BYTES = 256


class ReduceOp:
    """The ways to combine the ranks' values: `SUM`, `MAX`, `MIN`, `PROD` and `AVG`.

    >>> loss = paddle.to_tensor([0.5])
    >>> task = paddle.distributed.all_reduce(loss, op=paddle.distributed.ReduceOp.AVG)
    >>> loss.tolist()
    [0.5]
    """

    SUM, MAX, MIN, PROD, AVG = range(5)


_OPERATIONS = dict(enumerate(["SUM", "MAX", "MIN", "PRODUCT", "SUM"]))


class _Header(NamedTuple):
    call: str
    dtype: str | None = None
    shape: Sequence[int] = ()

    @classmethod
    def of(cls, call: str, array: np.ndarray | None) -> _Header:
        return cls(call) if array is None else cls(call, numpy_dtype_name(array.dtype), array.shape)

    @classmethod
    def decode(cls, data: np.ndarray) -> _Header:
        return cls(*json.loads(data.tobytes()))

    def encode(self) -> np.ndarray:
        return np.frombuffer(bytearray(json.dumps(self).ljust(_HEADER_BYTES), "ascii"), np.uint8)

    def byte_count(self) -> int:
        return 0 if self.dtype is None else math.prod(self.shape) * host_dtype(as_dtype(self.dtype)).itemsize

    def array(self, data: np.ndarray) -> Any:
        return None if self.dtype is None else data.view(host_dtype(as_dtype(self.dtype))).reshape(self.shape)


def values(call: str, tensor: Tensor) -> np.ndarray:
    """The values of a collective's argument, for reading only."""
    if is_recording():
        raise unsupported(f"{call} cannot be part of a static program")
    if not isinstance(tensor, Tensor):
        raise wrong_type(f"{call} needs a Tensor, not {type(tensor).__name__}")
    return to_host(tensor)


def as_tensor(array: np.ndarray, like: Tensor) -> Tensor:
    return wrap(like._backend, like._backend.from_host(array))


def fill(call: str, tensor: Tensor, array: np.ndarray) -> None:
    """Give `tensor` the values that have arrived. Its history stays."""
    own = values(call, tensor)
    if own.size != array.size or own.dtype != array.dtype:
        raise invalid(
            f"{call} cannot put {numpy_dtype_name(array.dtype)} values of shape {list(array.shape)} into a "
            f"{own.dtype} tensor of shape {list(own.shape)}"
        )
    prepare_write(tensor)
    tensor._backend.assign(tensor._array, ..., tensor._backend.from_host(array.reshape(own.shape)))
    mark_written(tensor)


def _bytes(array: np.ndarray | None) -> np.ndarray:
    return np.empty(0, np.uint8) if array is None else np.ascontiguousarray(array).reshape(-1).view(np.uint8)


def _exchange_headers(group: Group, headers: Sequence[_Header]) -> list[_Header]:
    lengths = [_HEADER_BYTES] * group.nranks
    data = group.transport.all_to_all(np.concatenate([header.encode() for header in headers]), lengths, lengths)
    received = [_Header.decode(row) for row in data.reshape(group.nranks, -1)]
    for rank, header in zip(group.ranks, received):
        if header.call != headers[0].call:
            raise RuntimeError(
                f"(PreconditionNotMet) The ranks are out of step: rank {group.ranks[group.rank]} is in "
                f"{headers[0].call}, and rank {rank} is in {header.call}"
            )
    return received


def agree(call: str, group: Group, array: np.ndarray | None = None) -> None:
    """Wait for every member to make this call, with an array of this dtype and size."""
    own = _Header.of(call, array)
    for rank, header in zip(group.ranks, _exchange_headers(group, [own] * group.nranks)):
        if header.dtype != own.dtype or math.prod(header.shape) != math.prod(own.shape):
            raise invalid(
                f"{call} got {own.dtype} values of shape {list(own.shape)} here, but {header.dtype} values of shape "
                f"{header.shape} on rank {rank}"
            )


def exchange(call: str, group: Group, parts: Sequence[np.ndarray | None]) -> list[Any]:
    """Send each member its part, or nothing for None; give the part from each."""
    if len(parts) != group.nranks:
        raise invalid(f"{call} needs one entry for each of the group's {group.nranks} ranks, but got {len(parts)}")
    headers = _exchange_headers(group, [_Header.of(call, part) for part in parts])
    sent, lengths = [_bytes(part) for part in parts], [header.byte_count() for header in headers]
    data = group.transport.all_to_all(np.concatenate(sent), [part.size for part in sent], lengths)
    return [
        header.array(run.copy()) for header, run in zip(headers, np.split(data, np.cumsum(lengths[:-1], dtype=int)))
    ]


def summing_dtype(dtype: np.dtype) -> np.dtype:
    """One that gloo has, and that loses nothing."""
    kind = as_dtype(dtype)
    return np.dtype(np.int64) if kind.kind not in "fc" else np.dtype(np.float32) if dtype.itemsize < 4 else dtype


def as_real(flat: np.ndarray) -> np.ndarray:
    return flat.view(flat.real.dtype)


def reduced(call: str, group: Group, array: np.ndarray, op: int) -> np.ndarray:
    """The members' arrays, combined."""
    if op not in _OPERATIONS or (array.dtype.kind == "c" and _OPERATIONS[op] != "SUM"):
        raise invalid(f"{call} cannot combine {numpy_dtype_name(array.dtype)} values by the ReduceOp {op!r}")
    agree(f"{call} by ReduceOp {op}", group, array)
    total = array.astype(summing_dtype(array.dtype), "C").reshape(-1)
    group.transport.start_all_reduce(as_real(total), _OPERATIONS[op])()
    if op == ReduceOp.AVG:
        total = total // group.nranks if total.dtype.kind == "i" else total / group.nranks
    return quiet().run(total.astype, array.dtype, copy=False).reshape(array.shape)


def broadcast(call: str, group: Group, array: np.ndarray, source: int) -> np.ndarray:
    """The array of the member at position `source`."""
    agree(f"{call} from rank {group.ranks[source]}", group, array)
    result = array.copy() if group.rank == source else np.empty(array.shape, array.dtype)
    group.transport.broadcast(_bytes(result), source)
    return result


def send(group: Group, array: np.ndarray, peer: int) -> None:
    group.transport.send(_Header.of("send", array).encode(), peer)
    if array.size:
        group.transport.send(_bytes(array), peer)


def receive(group: Group, peer: int) -> np.ndarray:
    data = np.empty(_HEADER_BYTES, np.uint8)
    group.transport.receive(data, peer)
    header = _Header.decode(data)
    data = np.empty(header.byte_count(), np.uint8)
    if data.size:
        group.transport.receive(data, peer)
    return header.array(data)
