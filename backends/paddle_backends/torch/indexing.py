"""Integer-position extras on torch."""

from collections.abc import Sequence

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend, writing


@TorchBackend.extra
def take_at(x: Array, indices: Sequence[Array]) -> Array:
    taken = x[tuple(indices)]
    return taken if any(index.ndim for index in indices) else taken.clone()  # 0-D indices give a view


@TorchBackend.extra
def put_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    writing(target, target.index_put_, tuple(indices), values)


@TorchBackend.extra
def add_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    writing(target, target.index_put_, tuple(indices), values, accumulate=True)
