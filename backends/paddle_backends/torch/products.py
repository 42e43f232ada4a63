"""Products and Euclidean norms on torch."""

import torch

from paddle_backends.extras.products import Product
from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend


def _matmul(x: Array, y: Array) -> Array:
    if y.ndim == 2:
        if x.ndim == 2:
            return torch.mm(x, y)
        x = x.contiguous()  # only then does torch fold a batch into one product
    elif x.ndim > 2 < y.ndim:
        left, right = x.shape, y.shape
        # torch's batched product is slow at outer and inner products of vectors.
        if left[-1] == 1 == right[-2]:
            return x * y
        if left[-2] == 1 == right[-1] and left[-1] == right[-2]:
            return (x * y.mT).sum(-1, True)
    return torch.matmul(x, y)


@TorchBackend.extra
def float_matmul() -> Product:
    return _matmul


@TorchBackend.extra
def row_norms(x: Array) -> Array:
    return torch.linalg.vector_norm(x, 2, -1)


@TorchBackend.extra
def cross(x: Array, y: Array, axis: int) -> Array:
    return torch.linalg.cross(x, y, dim=axis)
