"""The methods that make sparse tensors and take them apart. `paddle.sparse` loads when one is first called."""

from __future__ import annotations

from functools import cache
from typing import Any

from paddle_adapter.core import Tensor


@cache
def _conversion() -> Any:
    from paddle_adapter.sparse import conversion

    return conversion


class SparseMethods:
    def to_sparse_coo(self, sparse_dim: int) -> Tensor:
        """The parts that are not all zero, indexed by the first `sparse_dim` axes. A sparse tensor keeps its axes."""
        return _conversion().to_sparse_coo(self, sparse_dim)

    def to_sparse_csr(self) -> Tensor:
        """A matrix, or a batch of them, in CSR form."""
        return _conversion().to_sparse_csr(self)

    def to_dense(self) -> Tensor:
        """A sparse tensor with zeros at its empty positions. Values that share a position are added."""
        return _conversion().to_dense(self)

    def coalesce(self, name: str | None = None) -> Tensor:
        """A COO tensor with its positions in order, and the values that share one added up."""
        return _conversion().coalesce(self)

    def values(self) -> Tensor:
        """A view of the stored values."""
        return _conversion().values(self)

    def nnz(self) -> int:
        """The number of stored positions."""
        return _conversion().nnz(self)

    def indices(self) -> Tensor:
        """A copy of a COO tensor's positions, with a row for each sparse axis."""
        return _conversion().indices(self)

    def crows(self) -> Tensor:
        """Where each row of a CSR tensor starts among its matrix's values, and where the last one ends."""
        return _conversion().crows(self)

    def cols(self) -> Tensor:
        """A copy of the column of each value of a CSR tensor."""
        return _conversion().cols(self)
