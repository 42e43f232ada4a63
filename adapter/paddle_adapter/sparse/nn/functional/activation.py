"""Activations of the stored values."""

from __future__ import annotations

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_axis, as_type, untracked
from paddle_adapter.geometric.pooling import pooled
from paddle_adapter.nn import functional as F
from paddle_adapter.sparse.calls import sparse, sparse_op, widened
from paddle_adapter.sparse.conversion import coalesced
from paddle_adapter.sparse.pattern import Pattern, grouped, raveled
from paddle_adapter.sparse.unary import on_values
from paddle_adapter.tensor.manipulation.positions import take_slices

__all__ = ["leaky_relu", "relu", "relu6", "softmax"]

relu, relu6 = on_values(F.relu), on_values(F.relu6)


@sparse_op
def leaky_relu(x: Tensor, negative_slope: float = 0.01, name: str | None = None) -> Tensor:
    """`leaky_relu` of each stored value."""
    x = sparse("leaky_relu", x)
    return x._like(F.leaky_relu(x._values, negative_slope))


def softmax_along(pattern: Pattern, values: Tensor, axis: int) -> Tensor:
    """Over the values whose positions differ only on one sparse axis."""
    coordinates = [np.zeros(len(pattern), np.int64), *pattern.coordinates[:axis], *pattern.coordinates[axis + 1 :]]
    keys, slots, _ = grouped(raveled(coordinates, (1, *pattern.sizes[:axis], *pattern.sizes[axis + 1 :])))
    lines = pattern.tensor(slots)
    powers = ops.exp(values - take_slices(pooled(untracked(values), lines, len(keys), "max"), lines, 0))
    return powers / take_slices(pooled(powers, lines, len(keys), "sum"), lines, 0)


@sparse_op
def softmax(x: Tensor, axis: int = -1, name: str | None = None) -> Tensor:
    """Softmax over the stored values, as if the others were -inf."""
    x = sparse("softmax", x)
    x, axis = x if x.is_sparse_csr() else coalesced(x), as_axis(axis, x.ndim, "softmax")
    dtype, (values,) = widened("softmax", x._values)
    rank = len(x._pattern.sizes)
    out = F.softmax(values, axis - rank + 1) if axis >= rank else softmax_along(x._pattern, values, axis)
    return x._like(as_type(out, dtype))
