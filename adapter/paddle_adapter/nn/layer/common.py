"""Linear maps, embeddings and reshaping as layers."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DTypeLike, IntsLike, PlaceLike, Tensor, full_on, invalid
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.aliases import attribute, keywords
from paddle_adapter.nn.layer.dropout import Dropout as Dropout  # clients import it from here
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.parameter import Parameter

__all__ = ["Bilinear", "Embedding", "Flatten", "Identity", "Linear", "Unflatten"]


class Identity(Layer):
    """Gives back its input. It stands in for any layer, so it takes any arguments.

    >>> x = paddle.ones([2])
    >>> paddle.nn.Identity()(x) is x
    True
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Any) -> Any:
        return input


class Linear(Layer):
    """`input @ weight + bias`, where `weight` is [in_features, out_features].

    That is the transpose of PyTorch's weight. It starts Xavier uniform, and the bias at 0. `weight_attr` and
    `bias_attr` take a `ParamAttr` or an initializer; `bias_attr=False` leaves the bias out.

    >>> layer = paddle.nn.Linear(3, 5)
    >>> layer.weight.shape, layer(paddle.ones([8, 3])).shape
    (paddle.Size([3, 5]), paddle.Size([8, 5]))
    """

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._dtype = self._helper.get_default_dtype()
        self._weight_attr, self._bias_attr, self.name = weight_attr, bias_attr, name
        self.weight = self.create_parameter([in_features, out_features], weight_attr, self._dtype)
        self.bias = self.create_parameter([out_features], bias_attr, self._dtype, is_bias=True)

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        inputs, outputs = self.weight.shape
        return self._describe(in_features=inputs, out_features=outputs, dtype=self._dtype, name=self.name)


class Bilinear(Layer):
    """`x1 @ weight[k] @ x2 + bias[k]` for each output feature `k`."""

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._dtype = self._helper.get_default_dtype()
        self._weight_attr, self._bias_attr, self._name = weight_attr, bias_attr, name
        self.weight = self.create_parameter([out_features, in1_features, in2_features], weight_attr)
        self.bias = self.create_parameter([1, out_features], bias_attr, is_bias=True)

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        return F.bilinear(x1, x2, self.weight, self.bias)

    def extra_repr(self) -> str:
        sizes = dict(zip(("in1_features", "in2_features"), self.weight.shape[1:]), out_features=self.weight.shape[0])
        return self._describe(**sizes, dtype=self._dtype, name=self._name)


class Embedding(Layer):
    """A table with one learned vector for each id; see `functional.embedding`.

    `weight` is [num_embeddings, embedding_dim] and starts Xavier uniform, where PyTorch's is normal. The id
    `padding_idx` gives zeros, and its row gets no gradient.

    >>> table = paddle.nn.Embedding(10, 2, padding_idx=0)
    >>> vectors = table(paddle.to_tensor([[4, 7, 0]]))
    >>> vectors.shape, vectors[0, 2].tolist()
    (paddle.Size([1, 3, 2]), [0.0, 0.0])
    """

    padding_idx = attribute("_padding_idx")
    num_embeddings, embedding_dim = attribute("_num_embeddings"), attribute("_embedding_dim")

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        padding_idx: int | None = None,
        max_norm: float | None = None,
        norm_type: float = 2.0,
        *,
        scale_grad_by_freq: bool = False,
        sparse: bool = False,
        _weight: Tensor | None = None,
        _freeze: bool = False,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        weight_attr: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self._size = [num_embeddings, embedding_dim]
        if min(self._size) <= 0:
            raise invalid(f"Embedding needs sizes above 0, but got {self._size}")
        if padding_idx is not None and not -num_embeddings <= padding_idx < num_embeddings:
            raise invalid(f"The padding_idx of Embedding is {padding_idx}, but there are {num_embeddings} rows")
        if _weight is not None and _weight.shape != self._size:
            raise AssertionError(f"Embedding needs a _weight of shape {self._size}, not {list(_weight.shape)}")
        self._num_embeddings, self._embedding_dim, self._padding_idx = num_embeddings, embedding_dim, padding_idx
        self._max_norm, self._norm_type, self._scale_grad_by_freq = max_norm, norm_type, scale_grad_by_freq
        self._sparse, self._weight_attr, self._name = sparse, weight_attr, name
        self._dtype = dtype or self._helper.get_default_dtype()
        if _weight is None:
            self.weight = self.create_parameter(self._size, weight_attr, dtype, device=device)
        else:
            self.weight = _weight if isinstance(_weight, Parameter) else Parameter(_weight)
        if _freeze or _weight is not None:
            self.weight.stop_gradient = _freeze
        if padding_idx is not None:
            b = self.weight._backend
            b.assign(self.weight._array, (padding_idx, ...), full_on(b, (), 0, self.weight.dtype)._array)

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.embedding(
            x, self.weight, self._padding_idx, self._max_norm, self._norm_type, self._sparse, self._scale_grad_by_freq
        )

    def extra_repr(self) -> str:
        padding = {} if self._padding_idx is None else {"padding_idx": self._padding_idx}
        rest = self._describe(
            **padding, sparse=self._sparse, scale_grad_by_freq=self._scale_grad_by_freq, name=self._name
        )
        return f"{self._num_embeddings}, {self._embedding_dim}, {rest}"


class Flatten(Layer):
    """Merges the axes from `start_axis` to `stop_axis`.

    By default it keeps the batch axis, unlike `paddle.flatten`.

    >>> paddle.nn.Flatten()(paddle.zeros([2, 3, 4])).shape
    paddle.Size([2, 12])
    """

    def __init__(self, start_axis: int = 1, stop_axis: int = -1) -> None:
        super().__init__()
        self.start_axis, self.stop_axis = start_axis, stop_axis

    def forward(self, input: Tensor) -> Tensor:
        return ops.flatten(input, self.start_axis, self.stop_axis)


class Unflatten(Layer):
    """Splits one axis into `shape`."""

    def __init__(self, axis: int, shape: IntsLike, name: str | None = None) -> None:
        super().__init__()
        self.axis, self.shape, self.name = axis, shape, name

    def forward(self, input: Tensor) -> Tensor:
        return ops.unflatten(input, self.axis, self.shape)

    def extra_repr(self) -> str:
        return self._describe(axis=self.axis, shape=self.shape, name=self.name)
