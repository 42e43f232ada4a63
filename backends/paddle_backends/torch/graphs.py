"""Reductions over the edges of a graph on torch."""

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def extreme_rows(rows: Array, index: Array, size: int, largest: bool) -> Array:
    spread = index.view(len(index), *[1] * (rows.ndim - 1)).expand_as(rows)
    out = rows.new_zeros((size, *rows.shape[1:]))
    return out.scatter_reduce_(0, spread, rows, "amax" if largest else "amin", include_self=False)
