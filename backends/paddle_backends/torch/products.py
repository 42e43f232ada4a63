"""Matrix products and Euclidean norms on torch."""

import torch

from paddle_backends.extras.products import Product
from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend


def _matmul(x: Array, y: Array) -> Array:
    if y.ndim == 2:
        if x.ndim == 2:
            return torch.mm(x, y)
        x = x.contiguous()  # only then does torch fold a batch into one product
    return torch.matmul(x, y)


@TorchBackend.extra
def float_matmul() -> Product:
    return _matmul


@TorchBackend.extra
def row_norms(x: Array) -> Array:
    return torch.linalg.vector_norm(x, 2, -1)
