"""Layers that normalise over the batch and keep running statistics."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import paddle_adapter.tensor as ops
from paddle_adapter.core import DTypeLike, Tensor, as_dtype, invalid
from paddle_adapter.core.blame import checked
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.norm import names_channels_last
from paddle_adapter.nn.initializer import Constant
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.layer.norm.sample import check_rank, scale_and_shift
from paddle_adapter.nn.parameter import ParamAttr

__all__ = ["BatchNorm", "BatchNorm1D", "BatchNorm2D", "BatchNorm3D", "SyncBatchNorm"]


def _storage_dtype(dtype: DTypeLike | None) -> str:
    """Statistics would stall in float16."""
    label = as_dtype(dtype).label
    return "float32" if label == "float16" else label


def _statistic(layer: Layer, channels: int, start: float, name: str | None, averaged: bool = True) -> Any:
    attr = ParamAttr(name, Constant(start), trainable=False, do_model_average=averaged)
    return layer.create_parameter([channels], attr, layer._dtype)


class _BatchNormBase(Layer):
    """`weight` and `bias` are learned; `_mean` and `_variance` follow the batches seen in training."""

    _ranks: ClassVar[tuple[int, ...]] = (2, 3, 4, 5)

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(dtype=_storage_dtype(None))
        self._num_features, self._momentum, self._epsilon, self._name = num_features, momentum, epsilon, name
        self._weight_attr, self._bias_attr = weight_attr, bias_attr
        self._data_format, self._use_global_stats = data_format, use_global_stats
        self.weight, self.bias = scale_and_shift(self, num_features, weight_attr, bias_attr)
        self._mean = _statistic(self, num_features, 0.0, name and f"{name}_mean")
        self._variance = _statistic(self, num_features, 1.0, name and f"{name}_variance")

    def _check_data_format(self, input: str) -> None:
        names_channels_last(type(self).__name__, input)

    def _check_input_dim(self, input: Tensor) -> None:
        check_rank(self, input, self._ranks)

    def forward(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        return F.batch_norm(
            input,
            self._mean,
            self._variance,
            self.weight,
            self.bias,
            self.training,
            self._momentum,
            self._epsilon,
            self._data_format,
            self._use_global_stats,
        )

    def extra_repr(self) -> str:
        layout = {} if self._data_format == "NCHW" else {"data_format": self._data_format}
        return self._describe(
            num_features=self._num_features, momentum=self._momentum, epsilon=self._epsilon, **layout, name=self._name
        )


class BatchNorm1D(_BatchNormBase):
    """Batch normalisation of vectors or sequences.

    The input is [batch, channels] or [batch, channels, length]. `momentum` is the share of the old statistics that is
    kept; see `BatchNorm2D`.

    >>> paddle.nn.BatchNorm1D(1)(paddle.to_tensor([[10.0], [12.0]])).tolist()
    [[-0.9999...], [0.9999...]]
    """

    _ranks = (2, 3)

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, use_global_stats, name)


class BatchNorm2D(_BatchNormBase):
    """Batch normalisation of images.

    Training uses the batch's statistics, and keeps `momentum * old + (1 - momentum) * batch` of the mean and the biased
    variance: 0.9 here is PyTorch's 0.1. After `eval()`, or with `use_global_stats`, it uses those kept. They are
    `_mean` and `_variance`, and are among `parameters()`, though they do not train.

    >>> norm = paddle.nn.BatchNorm2D(1, momentum=0.75)
    >>> y = norm(paddle.full([2, 1, 2, 2], 4.0))
    >>> norm._mean.tolist()
    [1.0]
    """

    _ranks = (4,)


class BatchNorm3D(_BatchNormBase):
    """Batch normalisation of volumes."""

    _ranks = (5,)

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, use_global_stats, name)


class SyncBatchNorm(_BatchNormBase):
    """Batch normalisation by the statistics of every process's batch.

    In one process, or after `eval()`, it is a plain batch norm; see `BatchNorm2D`. `convert_sync_batchnorm` puts it
    into a model.

    >>> net = paddle.nn.Sequential(paddle.nn.BatchNorm2D(3))
    >>> type(paddle.nn.SyncBatchNorm.convert_sync_batchnorm(net)[0]).__name__
    'SyncBatchNorm'
    """

    _across_ranks: ClassVar[Callable[[SyncBatchNorm, Tensor], Tensor] | None] = None
    """Set by `paddle.distributed` while there are several processes."""

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(num_features, momentum, epsilon, weight_attr, bias_attr, data_format, None, name)
        # Paddle's checkpoints of this layer hold both, even when they are not learned.
        if weight_attr is False:
            self.weight = _statistic(self, num_features, 1.0, None)
        if bias_attr is False:
            self.bias = _statistic(self, num_features, 0.0, None)

    def forward(self, x: Tensor) -> Tensor:
        if SyncBatchNorm._across_ranks is not None and self.training and not self._use_global_stats:
            return SyncBatchNorm._across_ranks(self, x)
        return super().forward(x)

    @classmethod
    def _replacement(cls, layer: Layer) -> type[SyncBatchNorm]:
        return cls

    @classmethod
    @checked
    def convert_sync_batchnorm(cls, layer: Layer) -> Layer:
        """`layer`, with every BatchNorm1D, 2D and 3D in it replaced by one of these on the same parameters."""
        converted = layer
        if isinstance(layer, _BatchNormBase):
            attrs = [False if parameter is None else None for parameter in (layer.weight, layer.bias)]
            converted = cls._replacement(layer)(
                layer._num_features, layer._momentum, layer._epsilon, attrs[0], attrs[1], layer._data_format
            )
            for key in ("training", "_name", "_use_global_stats", "weight", "bias", "_mean", "_variance"):
                if getattr(layer, key) is not None:
                    setattr(converted, key, getattr(layer, key))
        for name, child in list(layer.named_children()):
            converted.add_sublayer(name, cls.convert_sync_batchnorm(child))
        return converted


class BatchNorm(Layer):
    """Batch normalisation of any rank, then the activation named by `act`.

    This is the older form of `BatchNorm2D`, which explains the statistics. Its second argument is `act`, not
    `momentum`, and `param_attr` and `data_layout` stand for `weight_attr` and `data_format`.

    >>> paddle.nn.BatchNorm(1, act="relu")(paddle.to_tensor([[10.0], [12.0]])).tolist()
    [[0.0], [0.9999...]]
    """

    def __init__(
        self,
        num_channels: int,
        act: str | None = None,
        is_test: bool = False,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        param_attr: Any = None,
        bias_attr: Any = None,
        dtype: DTypeLike = "float32",
        data_layout: str = "NCHW",
        in_place: bool = False,
        moving_mean_name: str | None = None,
        moving_variance_name: str | None = None,
        do_model_average_for_mean_and_var: bool = True,
        use_global_stats: bool = False,
        trainable_statistics: bool = False,
    ) -> None:
        super().__init__(dtype=_storage_dtype(dtype))
        if act is not None and not hasattr(F, act) and not hasattr(ops, act):
            raise invalid(f"BatchNorm knows no activation named {act!r}")
        self._act, self._momentum, self._epsilon, self._data_layout = act, momentum, epsilon, data_layout
        self._param_attr, self._bias_attr, self._in_place = param_attr, bias_attr, in_place
        self._use_global_stats, self._trainable_statistics = use_global_stats, trainable_statistics
        self._is_test, self.training = is_test, not is_test
        self.weight, self.bias = scale_and_shift(self, num_channels, param_attr, bias_attr)
        self._mean = _statistic(self, num_channels, 0.0, moving_mean_name, do_model_average_for_mean_and_var)
        self._variance = _statistic(self, num_channels, 1.0, moving_variance_name, do_model_average_for_mean_and_var)

    def forward(self, input: Tensor) -> Tensor:
        fixed = True if self._use_global_stats else False if self._trainable_statistics else None
        parameters = self._mean, self._variance, self.weight, self.bias
        out = F.batch_norm(input, *parameters, self.training, self._momentum, self._epsilon, self._data_layout, fixed)
        return out if self._act is None else getattr(F if hasattr(F, self._act) else ops, self._act)(out)
