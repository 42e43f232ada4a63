"""Memory formats and dtypes that torch's image kernels are fast with."""

from collections.abc import Callable
from functools import partial

import torch

from paddle_backends.protocol import Array

CHANNELS_LAST = {4: torch.channels_last, 5: torch.channels_last_3d}


def format_of(x: Array) -> torch.memory_format:
    if x.is_contiguous() or x.ndim not in CHANNELS_LAST or x.stride(1) != 1:
        return torch.contiguous_format
    return CHANNELS_LAST[x.ndim]


def laid_out_like(g: Array, x: Array) -> Array:
    """`g` in the memory format of `x`. With mixed formats, torch's backward functions take a slow path."""
    return g.contiguous(memory_format=format_of(x))


def kept_if(is_read: bool, x: Array) -> Callable[[], Array]:
    """What gives `x` to a backward function; or, if that reads only its layout, an empty tensor like it."""
    if is_read:
        return lambda: x
    return partial(torch.empty_strided, x.shape, x.stride(), dtype=x.dtype, device=x.device)


def is_slow_half(x: Array) -> bool:
    """Half types on the CPU, where most processors are faster, and all are more exact, in float32."""
    return x.element_size() == 2 and x.is_cpu
