"""Reductions on shapes. The portable ones ask whether there are elements, which changes no shape."""

from paddle_backends.meta import sizes
from paddle_backends.meta.backend import MetaBackend
from paddle_backends.protocol import Array


@MetaBackend.extra
def reduce_mean(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return x.like(sizes.reduced(x.shape, axes, keepdim))


@MetaBackend.extra
def reduce_logsumexp(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return reduce_mean(x, axes, keepdim)
