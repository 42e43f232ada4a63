"""Bags of rows, through torch's embedding bags."""

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def bag_sums(table: Array, weights: Array, index: Array, starts: Array) -> Array:
    if not (table.numel() and index.numel()):
        return table.new_zeros((len(starts) - 1, table.shape[1]))
    return torch.nn.functional.embedding_bag(
        index, table.contiguous(), starts, mode="sum", per_sample_weights=weights, include_last_offset=True
    )


@TorchBackend.extra
def bag_spread(values: Array, weights: Array, index: Array, starts: Array, rows: int) -> Array:
    order, owners = index.argsort(stable=True), torch.repeat_interleave(starts.diff())
    row_starts = torch.bincount(index + 1, minlength=rows + 1).cumsum(0)
    return bag_sums(values, weights[order], owners[order], row_starts)


@TorchBackend.extra
def bag_dots(values: Array, table: Array, index: Array, starts: Array) -> Array:
    if not (table.numel() and index.numel()):
        return table.new_zeros(index.shape)
    if private.bag_dots is None:
        return NotImplemented
    owners = torch.repeat_interleave(starts.diff(), output_size=len(index))
    return private.bag_dots(values.contiguous(), table.contiguous(), index.contiguous(), starts[:-1], owners, 0)
