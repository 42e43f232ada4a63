"""Layers that normalise each sample by itself."""

from __future__ import annotations

import math
from typing import Any, ClassVar

from paddle_adapter.core import DTypeLike, IntsLike, PlaceLike, Tensor, as_ints, invalid
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.norm import names_channels_last
from paddle_adapter.nn.initializer import Constant
from paddle_adapter.nn.layer.aliases import keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["GroupNorm", "InstanceNorm1D", "InstanceNorm2D", "InstanceNorm3D", "LayerNorm", "LocalResponseNorm"]


def scale_and_shift(
    layer: Layer, length: int, weight_attr: Any, bias_attr: Any, device: PlaceLike | None = None
) -> tuple[Any, Any]:
    """A weight of ones and a bias of zeros; None for one whose attr is False."""
    return (
        layer.create_parameter([length], weight_attr, layer._dtype, False, Constant(1.0), device),
        layer.create_parameter([length], bias_attr, layer._dtype, True, Constant(0.0), device),
    )


def check_rank(layer: Layer, x: Tensor, ranks: tuple[int, ...]) -> None:
    if isinstance(x, TensorData) and x.ndim not in ranks:
        wanted = " or ".join(f"{rank}-D" for rank in ranks)
        raise invalid(f"{type(layer).__name__} needs a {wanted} input, but got the shape {list(x._shape)}")


class LayerNorm(Layer):
    """Standardises over the last axes. Its weight and bias are flat.

    `normalized_shape` holds the sizes of those axes, or is the size of the last. It uses the biased variance, keeps no
    running statistics, and acts the same after `eval()`.

    >>> paddle.nn.LayerNorm(2)(paddle.to_tensor([[10.0, 12.0]])).tolist()
    [[-0.9999..., 0.9999...]]
    """

    @keywords(eps="epsilon")
    def __init__(
        self,
        normalized_shape: IntsLike,
        epsilon: float = 1e-05,
        *,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._normalized_shape = list(as_ints(normalized_shape, "normalized_shape"))
        self._epsilon, self._device, self._dtype = epsilon, device, dtype or self._helper.get_default_dtype()
        self._weight_attr = weight_attr if elementwise_affine else False
        self._bias_attr = bias_attr if elementwise_affine and bias else False
        length = math.prod(self._normalized_shape)
        self.weight, self.bias = scale_and_shift(self, length, self._weight_attr, self._bias_attr, device)

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self._normalized_shape, self.weight, self.bias, self._epsilon)

    def extra_repr(self) -> str:
        return self._describe(normalized_shape=self._normalized_shape, epsilon=self._epsilon)


class GroupNorm(Layer):
    """Standardises each group of channels.

    `num_groups` must divide `num_channels`. Each sample has its own statistics, so the batch size and `eval()` change
    nothing. The weight and bias have one value for each channel.

    >>> paddle.nn.GroupNorm(1, 2)(paddle.to_tensor([[[10.0], [12.0]]])).tolist()
    [[[-0.9999...], [0.9999...]]]
    """

    @keywords(eps="epsilon")
    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        epsilon: float = 1e-05,
        *,
        affine: bool = True,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._num_groups, self._num_channels, self._epsilon = num_groups, num_channels, epsilon
        self._data_format = "NHWC" if names_channels_last("GroupNorm", data_format) else "NCHW"
        self._device, self._dtype = device, dtype or self._helper.get_default_dtype()
        self._weight_attr = weight_attr if affine else False
        self._bias_attr = bias_attr if affine else False
        self.weight, self.bias = scale_and_shift(self, num_channels, self._weight_attr, self._bias_attr, device)
        for parameter, attr in ((self.weight, self._weight_attr), (self.bias, self._bias_attr)):
            if getattr(attr, "learning_rate", None) == 0:
                parameter.stop_gradient = True

    def forward(self, input: Tensor) -> Tensor:
        return F.group_norm(input, self._num_groups, self._epsilon, self.weight, self.bias, self._data_format)

    def extra_repr(self) -> str:
        return self._describe(num_groups=self._num_groups, num_channels=self._num_channels, epsilon=self._epsilon)


class _InstanceNormBase(Layer):
    """Standardises each channel of each sample. It keeps no running statistics, so `momentum` moves nothing."""

    _ranks: ClassVar[tuple[int, ...]] = (2, 3, 4, 5)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        if (weight_attr is False) != (bias_attr is False):
            raise AssertionError(f"{type(self).__name__} needs weight_attr and bias_attr both False, or neither")
        self._num_features, self._epsilon, self._momentum = num_features, epsilon, momentum
        self._weight_attr, self._bias_attr, self._data_format = weight_attr, bias_attr, data_format
        self._dtype = self._helper.get_default_dtype()
        self.scale, self.bias = scale_and_shift(self, num_features, weight_attr, bias_attr)

    def _check_input_dim(self, input: Tensor) -> None:
        check_rank(self, input, self._ranks)

    def forward(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        return F.instance_norm(
            input, weight=self.scale, bias=self.bias, eps=self._epsilon, data_format=self._data_format
        )

    def extra_repr(self) -> str:
        return self._describe(num_features=self._num_features, epsilon=self._epsilon)


class InstanceNorm1D(_InstanceNormBase):
    """Instance normalisation of sequences."""

    _ranks = (2, 3)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, epsilon, momentum, weight_attr, bias_attr, data_format, name)


class InstanceNorm2D(_InstanceNormBase):
    """Instance normalisation of images."""

    _ranks = (4,)


class InstanceNorm3D(_InstanceNormBase):
    """Instance normalisation of volumes."""

    _ranks = (5,)

    def __init__(
        self,
        num_features: int,
        epsilon: float = 1e-05,
        momentum: float = 0.9,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, epsilon, momentum, weight_attr, bias_attr, data_format, name)


class LocalResponseNorm(Layer):
    """Damps each value by the energy of `size` neighbouring channels."""

    def __init__(
        self,
        size: int,
        alpha: float = 0.0001,
        beta: float = 0.75,
        k: float = 1.0,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size, self.alpha, self.beta, self.k, self.data_format, self.name = size, alpha, beta, k, data_format, name

    def forward(self, input: Tensor) -> Tensor:
        return F.local_response_norm(input, self.size, self.alpha, self.beta, self.k, self.data_format)

    def extra_repr(self) -> str:
        layout = {} if self.data_format == "NCHW" else {"data_format": self.data_format}
        return self._describe(size=self.size, alpha=self.alpha, beta=self.beta, k=self.k, **layout, name=self.name)
