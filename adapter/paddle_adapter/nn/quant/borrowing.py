"""Computing what a layer does, with its parameters and settings but with another weight."""

from __future__ import annotations

from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.layers import Layer

_SETTINGS = "name _stride _padding _padding_mode _reversed_padding_repeated_twice _dilation _groups _data_format"


def take_over(heir: Layer, source: Layer) -> None:
    """Give `heir` the parameters and settings of a linear map or a convolution."""
    if "weight" not in source._parameters:
        raise unsupported(f"The weight of {source.full_name()} is computed, as by weight_norm; remove that first")
    heir.weight, heir.bias = source.weight, source.bias
    for setting in _SETTINGS.split():
        if hasattr(source, setting):
            setattr(heir, setting, getattr(source, setting))


def convolved(layer: Layer, x: Tensor, weight: Tensor) -> Tensor:
    padding = layer._padding
    if layer._padding_mode != "zeros":
        x = F.pad(x, layer._reversed_padding_repeated_twice, layer._padding_mode, data_format=layer._data_format)
        padding = 0
    return F.conv2d(x, weight, layer.bias, layer._stride, padding, layer._dilation, layer._groups, layer._data_format)
