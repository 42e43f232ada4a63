"""Products and Euclidean norms on torch."""

import torch

from paddle_backends.extras.products import Product
from paddle_backends.protocol import Array
from paddle_backends.thresholds import SMALL
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.gemm import gemm


def _matmul(x: Array, y: Array) -> Array:
    if y.ndim == 2:
        if x.ndim == 2:
            return torch.mm(x, y) if x.numel() < SMALL else gemm(x, y)
        if x.ndim > 2 and x.numel() >= SMALL:  # one large product in place of many small ones
            return gemm(x.flatten(0, -2), y).unflatten(0, x.shape[:-1])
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
