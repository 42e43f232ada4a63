"""Batch normalisation, where the batch is the stored sites."""

from __future__ import annotations

from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import Tensor, invalid
from paddle_adapter.sparse.calls import refuse_recording, sparse
from paddle_adapter.sparse.tensor import SparseTensor

__all__ = ["BatchNorm", "SyncBatchNorm"]


def _with_dense_channels(name: str, x: Tensor) -> SparseTensor:
    refuse_recording(name)
    x = sparse(name, x, "COO")
    if x.dense_dim() != 1:
        raise invalid(f"sparse {name} needs one dense axis, for the channels, but got {x.dense_dim()}")
    return x


class BatchNorm(nn.BatchNorm1D):
    """Normalises each channel by the statistics of the stored sites."""

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NDHWC",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, use_global_stats, name)

    def forward(self, input: Tensor) -> Tensor:
        if self._data_format not in ("NDHWC", "NHWC"):
            raise invalid(f"sparse BatchNorm needs the data_format 'NDHWC' or 'NHWC', not {self._data_format!r}")
        x = _with_dense_channels("BatchNorm", input)
        return x._like(super().forward(x._values))


class SyncBatchNorm(nn.SyncBatchNorm):
    """The same, by the stored sites of every process."""

    def forward(self, x: Tensor) -> Tensor:
        x = _with_dense_channels("SyncBatchNorm", x)
        return x._like(super().forward(x._values))

    @classmethod
    def _replacement(cls, layer: nn.Layer) -> type[nn.SyncBatchNorm]:
        return cls if isinstance(layer, BatchNorm | SyncBatchNorm) else nn.SyncBatchNorm
