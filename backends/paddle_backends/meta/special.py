"""Special functions on shapes."""

from paddle_backends.meta.backend import MetaBackend
from paddle_backends.protocol import Array


@MetaBackend.extra
def complex_from_parts(real: Array, imag: Array) -> Array:
    return real + imag * 1j
