"""Products and Euclidean norms on torch."""

import torch

from paddle_backends.extras.products import Product
from paddle_backends.protocol import Array
from paddle_backends.thresholds import FEW_ROWS, LARGE, LARGE_HALF_MATRIX, SMALL
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.few_rows import of_few_rows
from paddle_backends.torch.gemm import gemm


def _matmul(x: Array, y: Array) -> Array:
    if y.ndim == 2:
        is_small = x.numel() < SMALL and y.numel() < LARGE
        if x.ndim == 2:
            return torch.mm(x, y) if is_small else gemm(x, y)
        if x.ndim > 2 and not is_small:  # one large product in place of many small ones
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


def matmul_of_halves(x: Array, y: Array) -> Array:
    if not x.is_cpu:  # a GPU sums them in float32 by itself, and many times as fast as it would widened ones
        return torch.matmul(x, y)
    shape = x.shape
    is_few = y.ndim == 2 and shape and y.numel() >= LARGE_HALF_MATRIX and 0 < x.numel() < FEW_ROWS * shape[-1]
    if is_few and (out := of_few_rows(x.reshape(-1, shape[-1]), y)) is not None:
        return out.view(*shape[:-1], -1)
    return _matmul(x.float(), y.float()).to(x.dtype)


@TorchBackend.extra
def half_matmul() -> Product:
    return matmul_of_halves


@TorchBackend.extra
def row_norms(x: Array) -> Array:
    return torch.linalg.vector_norm(x, 2, -1)


@TorchBackend.extra
def cross(x: Array, y: Array, axis: int) -> Array:
    return torch.linalg.cross(x, y, dim=axis)
