"""Fourier transforms on NumPy, by SciPy: it works on several rows at once, and on several threads."""

from collections.abc import Callable
from functools import cache

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.threads import thread_count
from paddle_backends.protocol import Array
from paddle_backends.quiet import imported, is_present
from paddle_backends.thresholds import FFT_THREADS


@cache
def _function(name: str) -> Callable[..., Array]:
    return getattr(imported("scipy.fft"), name)


@NumpyBackend.extra
def transform(kind: str, x: Array, sizes: tuple[int, ...], axes: tuple[int, ...], norm: str) -> Array:
    if not is_present("scipy.fft"):
        return NotImplemented
    workers = thread_count() if x.size > FFT_THREADS else 1
    if len(axes) == 1:
        return _function(kind[:-1])(x, sizes[0], axes[0], norm, False, workers)
    return _function(kind)(x, sizes, axes, norm, False, workers)
