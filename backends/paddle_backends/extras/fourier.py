"""Discrete Fourier transforms."""

from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend


@extra
def transform(b: Backend, kind: str, x: Array, sizes: tuple[int, ...], axes: tuple[int, ...], norm: str) -> Array:
    """The standard's fftn, ifftn, rfftn or irfftn of a non-empty array. Each of them takes real input."""
    xp = b.xp
    if kind != "rfftn":
        x = xp.astype(x, xp.result_type(x.dtype, xp.complex64), copy=False)
    return getattr(xp.fft, kind)(x, s=sizes, axes=axes, norm=norm)
