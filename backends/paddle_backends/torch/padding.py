"""Padding with a tensor's own values on torch."""

from paddle_backends.protocol import Array
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged_linear
from paddle_backends.torch.layouts import is_slow_half


@TorchBackend.kernel
@bridged_linear
def pad_from_inside(x: Array, *, widths: tuple[tuple[int, int], ...], mode: str) -> Array:
    if mode == "circular" or x.ndim not in (3, 4, 5) or widths[:2] != ((0, 0), (0, 0)):
        return NotImplemented
    if not x.is_floating_point() or (x.requires_grad and is_slow_half(x)) or not x.numel():
        return NotImplemented
    return private.pad(x, [width for pair in widths[:1:-1] for width in pair], mode)
