"""Descriptions of how a tensor would lie on a mesh of ranks. Libraries make them at import; no tensor takes one."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from paddle_adapter.core import invalid

ReduceType = Enum("ReduceType", "kRedSum kRedMax kRedMin kRedProd kRedAvg kRedAny kRedAll", start=0)
_mesh: ProcessMesh | None = None


class Placement:
    """What one axis of the mesh does to a tensor."""

    def is_shard(self, dim: int | None = None) -> bool:
        return isinstance(self, Shard) and dim in (None, self.dim)

    def is_replicated(self) -> bool:
        return isinstance(self, Replicate)

    def is_partial(self) -> bool:
        return isinstance(self, Partial)


@dataclass(frozen=True)
class Replicate(Placement):
    """Each rank has all of it."""


@dataclass(frozen=True)
class Shard(Placement):
    """Each rank has a part along `dim`."""

    dim: int
    split_factor: int = 1

    def get_dim(self) -> int:
        return self.dim

    def get_split_factor(self) -> int:
        return self.split_factor


@dataclass(unsafe_hash=True)
class Partial(Placement):
    """The tensor is a reduction of what the ranks have."""

    _reduce_type: ReduceType

    def __init__(self, reduce_type: ReduceType = ReduceType.kRedSum) -> None:
        self._reduce_type = reduce_type

    def reduce_type(self) -> ReduceType:
        return self._reduce_type


class ProcessMesh:
    """Ranks on named axes."""

    def __init__(
        self, mesh: Any = None, dim_names: list[str] | None = None, shape: Any = None, process_ids: Any = None
    ) -> None:
        self.mesh = np.reshape(process_ids, shape) if mesh is None else np.array(mesh)
        self.shape, self.ndim, self.process_ids = list(self.mesh.shape), self.mesh.ndim, self.mesh.ravel().tolist()
        self.dim_names = [f"d{axis}" for axis in range(self.ndim)] if dim_names is None else list(dim_names)
        if self.mesh.dtype.kind not in "iu" or self.mesh.min() < 0 or len(set(self.process_ids)) < self.mesh.size:
            raise invalid(f"A mesh holds distinct ranks, not {self.process_ids}")
        if not len(set(self.dim_names)) == len(self.dim_names) == self.ndim:
            raise invalid(f"A mesh of the shape {self.shape} needs a name for each axis, not {self.dim_names}")

    def get_dim_size(self, dim: str | int) -> int:
        return self.shape[self.dim_names.index(dim) if isinstance(dim, str) else dim]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProcessMesh) and np.array_equal(self.mesh, other.mesh)

    def __hash__(self) -> int:
        return hash(tuple(self.process_ids))

    def __repr__(self) -> str:
        return f"ProcessMesh({self.mesh.tolist()}, dim_names={self.dim_names})"


def get_mesh() -> ProcessMesh | None:
    return _mesh


def set_mesh(mesh: ProcessMesh | None) -> None:
    global _mesh
    _mesh = mesh


def in_auto_parallel_align_mode() -> bool:
    """False: there is no automatic parallelism to compare with."""
    return False
