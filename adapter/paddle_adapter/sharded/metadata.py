"""The records in a sharded checkpoint's `.metadata` file. Their fields are those of Paddle's."""

from __future__ import annotations

import pickle
from dataclasses import dataclass
from typing import IO, Any

PADDLES_MODULE = "paddle.distributed.flex_checkpoint.dcp.metadata"


@dataclass(frozen=True)
class LocalTensorMetadata:
    """One piece of a weight."""

    global_offset: tuple[int, ...]
    local_shape: tuple[int, ...]
    dtype: str
    global_shape: tuple[int, ...] | None = None
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None


@dataclass(frozen=True)
class LocalTensorIndex:
    """The key under which a piece's file is listed."""

    tensor_key: str
    global_offset: tuple[int, ...]
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None
    replica_id: int | None = None
    local_shape: tuple[int, ...] | None = None


@dataclass
class Metadata:
    """The pieces of each key, the file of each piece, and the path of each key in the nested dicts."""

    state_dict_metadata: Any = None
    storage_metadata: Any = None
    flat_mapping: Any = None


RECORDS = (LocalTensorMetadata, LocalTensorIndex, Metadata)


class _Pickler(pickle._Pickler):
    """Names the records as Paddle does. The C pickler would import that name, which may be real Paddle's."""

    def save_global(self, obj: Any, name: str | None = None) -> None:
        self.write(pickle.GLOBAL + f"{PADDLES_MODULE}\n{obj.__name__}\n".encode())  # type: ignore[attr-defined]
        self.memoize(obj)  # type: ignore[attr-defined]


def write_metadata(metadata: Metadata, file: IO[bytes]) -> None:
    _Pickler(file, protocol=4).dump(metadata)
