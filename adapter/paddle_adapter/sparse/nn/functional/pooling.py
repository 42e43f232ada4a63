"""Pooling over stored sites."""

from __future__ import annotations

from paddle_adapter.core import Tensor, check_kind
from paddle_adapter.geometric.pooling import pooled_neighbours
from paddle_adapter.nn.functional.sliding import Padding, Sizes, per_axis, read_padding, window_over
from paddle_adapter.sparse.calls import sparse_op
from paddle_adapter.sparse.nn.functional.rulebooks import sites, sliding_rules
from paddle_adapter.sparse.tensor import SparseTensor

__all__ = ["max_pool3d"]


@sparse_op
def max_pool3d(
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    ceil_mode: bool = False,
    data_format: str = "NDHWC",
    name: str | None = None,
) -> Tensor:
    """The largest stored value in each window that has one. Empty sites do not count as zeros."""
    x = sites("max_pool3d", x, 3, data_format)
    check_kind("max_pool3d", x, "fi")
    kernel = per_axis("max_pool3d", "kernel_size", kernel_size, 3)
    strides = kernel if stride is None else per_axis("max_pool3d", "stride", stride, 3)
    pads = read_padding("max_pool3d", padding, 3, True)
    window = window_over("max_pool3d", x._pattern.sizes[1:], kernel, strides, (1, 1, 1), pads, ceil_mode)
    pattern, rules = sliding_rules(x._pattern, window)
    return SparseTensor(pattern, pooled_neighbours(x._values, rules.sources, rules.targets, len(pattern), "max"))
