"""Pooling over stored sites, as a layer."""

from __future__ import annotations

from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.nn import Layer
from paddle_adapter.nn.functional.sliding import Padding, Sizes
from paddle_adapter.sparse.nn import functional as F

__all__ = ["MaxPool3D"]


class MaxPool3D(Layer):
    """The largest stored value in each window that has one."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NDHWC",
        name: str | None = None,
    ) -> None:
        super().__init__()
        if return_mask:
            raise unsupported("sparse MaxPool3D cannot return a mask; Paddle's takes return_mask, but gives none")
        self.ksize, self.stride, self.padding, self.return_mask = kernel_size, stride, padding, return_mask
        self.ceil_mode, self.data_format, self.name = ceil_mode, data_format, name

    def forward(self, x: Tensor) -> Tensor:
        return F.max_pool3d(x, self.ksize, self.stride, self.padding, self.ceil_mode, self.data_format)

    def extra_repr(self) -> str:
        return f"kernel_size={self.ksize}, stride={self.stride}, padding={self.padding}"
