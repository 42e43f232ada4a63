"""Memory formats and dtypes that torch's image kernels are fast with."""

import torch

from paddle_backends.protocol import Array

CHANNELS_LAST = {4: torch.channels_last, 5: torch.channels_last_3d}


def laid_out_like(g: Array, x: Array) -> Array:
    """`g` in the memory format of `x`. With mixed formats, torch's backward functions take a slow path."""
    if x.ndim in CHANNELS_LAST and not x.is_contiguous() and x.stride(1) == 1:
        return g.contiguous(memory_format=CHANNELS_LAST[x.ndim])
    return g.contiguous()


def is_slow_half(x: Array) -> bool:
    """Half types on the CPU, where most processors are faster, and all are more exact, in float32."""
    return x.element_size() == 2 and x.is_cpu
