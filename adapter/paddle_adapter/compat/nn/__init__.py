"""PyTorch's forms of layers."""

from paddle_adapter.compat.nn import functional
from paddle_adapter.compat.nn.layers import AvgPool1D, AvgPool2D, AvgPool3D, Linear, Softmax, Unfold
from paddle_adapter.compat.nn.transformer import MultiheadAttention

AvgPool1d, AvgPool2d, AvgPool3d = AvgPool1D, AvgPool2D, AvgPool3D
