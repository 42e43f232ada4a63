"""Tensor's methods from linear algebra."""

from paddle_adapter.tensor import linalg


class LinalgMethods:
    matmul = __matmul__ = linalg.matmul
