"""Integer-position extras on shapes."""

from collections.abc import Sequence

from paddle_backends.meta.backend import MetaBackend
from paddle_backends.protocol import Array


@MetaBackend.extra
def take_at(x: Array, indices: Sequence[Array]) -> Array:
    return x[tuple(indices)]


@MetaBackend.extra
def put_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    target[tuple(indices)] = values


@MetaBackend.extra
def add_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    target[tuple(indices)] = values


@MetaBackend.extra
def reduce_at(target: Array, indices: Sequence[Array], values: Array, how: str) -> None:
    target[tuple(indices)] = values
