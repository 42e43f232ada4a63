"""Searching on torch."""

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def insertion_points(ordered: Array, values: Array, right: bool) -> Array:
    if ordered[..., -1:].isnan().any():  # torch bisects wrongly at NaN
        return NotImplemented
    return torch.searchsorted(ordered.contiguous(), values.contiguous(), right=right)
