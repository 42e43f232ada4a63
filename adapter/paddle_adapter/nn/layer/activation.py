"""Activation functions as layers."""

from __future__ import annotations

import inspect
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.activation import SELU_ALPHA, SELU_SCALE
from paddle_adapter.nn.initializer import Constant
from paddle_adapter.nn.layer.aliases import attribute, keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = [
    "CELU",
    "ELU",
    "GELU",
    "GLU",
    "SELU",
    "Hardshrink",
    "Hardsigmoid",
    "Hardswish",
    "Hardtanh",
    "LeakyReLU",
    "LogSigmoid",
    "LogSoftmax",
    "Maxout",
    "Mish",
    "PReLU",
    "RReLU",
    "ReLU",
    "ReLU6",
    "SiLU",
    "Sigmoid",
    "Silu",
    "Softmax",
    "Softmax2D",
    "Softplus",
    "Softshrink",
    "Softsign",
    "Swish",
    "Tanh",
    "Tanhshrink",
    "ThresholdedReLU",
]  # fmt: skip


class _Activation(Layer):
    """As in Paddle, each argument of the constructor is kept under its name with an underscore before it."""

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._name = name

    def extra_repr(self) -> str:
        own = vars(self)
        names = [name for name in inspect.signature(type(self)).parameters if name not in ("weight_attr", "inplace")]
        return self._describe(**{name: own[f"_{name}"] for name in names if f"_{name}" in own})


class ReLU(_Activation):
    """`max(x, 0)`, by `functional.relu`.

    >>> paddle.nn.ReLU()(paddle.to_tensor([-1.0, 2.0])).tolist()
    [0.0, 2.0]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x)


class ReLU6(_Activation):
    """`x` limited to [0, 6], by `functional.relu6`.

    >>> paddle.nn.ReLU6()(paddle.to_tensor([-1.0, 3.0, 9.0])).tolist()
    [0.0, 3.0, 6.0]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.relu6(x)


class LeakyReLU(_Activation):
    """`x`, times `negative_slope` where it is negative, by `functional.leaky_relu`.

    >>> paddle.nn.LeakyReLU(0.25)(paddle.to_tensor([-2.0, 2.0])).tolist()
    [-0.5, 2.0]
    """

    def __init__(self, negative_slope: float = 0.01, name: str | None = None) -> None:
        super().__init__(name)
        self._negative_slope = negative_slope

    def forward(self, x: Tensor) -> Tensor:
        return F.leaky_relu(x, self._negative_slope)


class ThresholdedReLU(_Activation):
    """Applies `functional.thresholded_relu`."""

    def __init__(self, threshold: float = 1.0, value: float = 0.0, name: str | None = None) -> None:
        super().__init__(name)
        self._threshold, self._value = threshold, value

    def forward(self, x: Tensor) -> Tensor:
        return F.thresholded_relu(x, self._threshold, self._value)


class ELU(_Activation):
    """`x` where it is positive, and `alpha * (exp(x) - 1)` elsewhere, by `functional.elu`.

    >>> paddle.nn.ELU()(paddle.to_tensor([-1.0, 2.0])).tolist()
    [-0.6321..., 2.0]
    """

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__(name)
        self._alpha = alpha

    def forward(self, x: Tensor) -> Tensor:
        return F.elu(x, self._alpha)


class CELU(_Activation):
    """Applies `functional.celu`."""

    def __init__(self, alpha: float = 1.0, name: str | None = None) -> None:
        super().__init__(name)
        self._alpha = alpha

    def forward(self, x: Tensor) -> Tensor:
        return F.celu(x, self._alpha)


class SELU(_Activation):
    """Applies `functional.selu`."""

    def __init__(self, scale: float = SELU_SCALE, alpha: float = SELU_ALPHA, name: str | None = None) -> None:
        super().__init__(name)
        self._scale, self._alpha = scale, alpha

    def forward(self, x: Tensor) -> Tensor:
        return F.selu(x, self._scale, self._alpha)


class GELU(_Activation):
    """`x` times the normal distribution function of `x`, by `functional.gelu`. It is exact unless `approximate`.

    >>> paddle.nn.GELU()(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.8413...]
    """

    def __init__(self, approximate: bool | str = False, name: str | None = None) -> None:
        super().__init__(name)
        self._approximate = approximate

    def forward(self, x: Tensor) -> Tensor:
        return F.gelu(x, self._approximate)


class Silu(_Activation):
    """`x * sigmoid(x)`, by `functional.silu`.

    >>> paddle.nn.Silu()(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.7310...]
    """

    def __init__(self, inplace: bool = False, name: str | None = None) -> None:
        super().__init__(name)
        self._inplace = inplace

    def forward(self, x: Tensor) -> Tensor:
        return F.silu(x, self._inplace)


class Swish(_Activation):
    """Applies `functional.swish`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.swish(x)


class Mish(_Activation):
    """Applies `functional.mish`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.mish(x)


class Sigmoid(_Activation):
    """`1 / (1 + exp(-x))`. For a loss, give the logits to `BCEWithLogitsLoss` instead.

    >>> paddle.nn.Sigmoid()(paddle.to_tensor([0.0, 2.0])).tolist()
    [0.5, 0.8807...]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.sigmoid(x)


class LogSigmoid(_Activation):
    """Applies `functional.log_sigmoid`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.log_sigmoid(x)


class Tanh(_Activation):
    """The hyperbolic tangent of each element.

    >>> paddle.nn.Tanh()(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.7615...]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.tanh(x)


class Softplus(_Activation):
    """Applies `functional.softplus`."""

    def __init__(self, beta: float = 1, threshold: float = 20, name: str | None = None) -> None:
        super().__init__(name)
        self._beta, self._threshold = beta, threshold

    def forward(self, x: Tensor) -> Tensor:
        return F.softplus(x, self._beta, self._threshold)


class Softsign(_Activation):
    """Applies `functional.softsign`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.softsign(x)


class Hardtanh(_Activation):
    """Applies `functional.hardtanh`."""

    def __init__(self, min: float = -1.0, max: float = 1.0, name: str | None = None) -> None:
        super().__init__(name)
        self._min, self._max = min, max

    def forward(self, x: Tensor) -> Tensor:
        return F.hardtanh(x, self._min, self._max)


class Hardsigmoid(_Activation):
    """Applies `functional.hardsigmoid`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.hardsigmoid(x)


class Hardswish(_Activation):
    """`x * clip(x + 3, 0, 6) / 6`, by `functional.hardswish`.

    >>> paddle.nn.Hardswish()(paddle.to_tensor([-1.0, 1.0])).tolist()
    [-0.3333..., 0.6666...]
    """

    def forward(self, x: Tensor) -> Tensor:
        return F.hardswish(x)


class Hardshrink(_Activation):
    """Applies `functional.hardshrink`."""

    lambd = attribute("_threshold")

    @keywords(lambd="threshold")
    def __init__(self, threshold: float = 0.5, name: str | None = None) -> None:
        super().__init__(name)
        self._threshold = threshold

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.hardshrink(x, self._threshold)


class Softshrink(_Activation):
    """Applies `functional.softshrink`."""

    lambd = attribute("_threshold")

    @keywords(lambd="threshold")
    def __init__(self, threshold: float = 0.5, name: str | None = None) -> None:
        super().__init__(name)
        self._threshold = threshold

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.softshrink(x, self._threshold)


class Tanhshrink(_Activation):
    """Applies `functional.tanhshrink`."""

    def forward(self, x: Tensor) -> Tensor:
        return F.tanhshrink(x)


class Softmax(_Activation):
    """Exponentials that sum to 1 along `axis`, by `functional.softmax`. `CrossEntropyLoss` applies its own.

    >>> paddle.nn.Softmax()(paddle.zeros([1, 4])).tolist()
    [[0.25, 0.25, 0.25, 0.25]]
    """

    dim = attribute("_axis")

    @keywords(dim="axis")
    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name)
        self._axis = axis

    def forward(self, x: Tensor) -> Tensor:
        return F.softmax(x, self._axis)


class LogSoftmax(_Activation):
    """Applies `functional.log_softmax`."""

    dim = attribute("_axis")

    @keywords(dim="axis")
    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name)
        self._axis = axis

    def forward(self, x: Tensor) -> Tensor:
        return F.log_softmax(x, self._axis)


class Maxout(_Activation):
    """Applies `functional.maxout`."""

    def __init__(self, groups: int, axis: int = 1, name: str | None = None) -> None:
        super().__init__(name)
        self._groups, self._axis = groups, axis

    def forward(self, x: Tensor) -> Tensor:
        return F.maxout(x, self._groups, self._axis)


class GLU(_Activation):
    """Applies `functional.glu`."""

    dim = attribute("_axis")

    @keywords(dim="axis")
    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name)
        self._axis = axis

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.glu(x, self._axis)


class RReLU(_Activation):
    """Applies `functional.rrelu`: random slopes in training, and their mean in evaluation."""

    def __init__(self, lower: float = 1.0 / 8.0, upper: float = 1.0 / 3.0, name: str | None = None) -> None:
        super().__init__(name)
        self._lower, self._upper = lower, upper

    def forward(self, x: Tensor) -> Tensor:
        return F.rrelu(x, self._lower, self._upper, self.training)


class PReLU(_Activation):
    """A leaky ReLU whose slopes are learned: one in all, or one for each channel.

    `num_parameters` is 1 or the number of channels, and `init` is each slope's first value. The key in `state_dict` is
    "_weight".

    >>> paddle.nn.PReLU(init=0.25)(paddle.to_tensor([-2.0, 2.0])).tolist()
    [-0.5, 2.0]
    """

    def __init__(
        self,
        num_parameters: int = 1,
        init: float = 0.25,
        weight_attr: Any = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(name)
        self._num_parameters, self._init, self._data_format = num_parameters, init, data_format
        self._weight_attr = weight_attr
        self._weight = self.create_parameter([num_parameters], weight_attr, default_initializer=Constant(init))

    def forward(self, x: Tensor) -> Tensor:
        return F.prelu(x, self._weight, self._data_format)


class Softmax2D(_Activation):
    """The softmax over the channels of [C, H, W] or [N, C, H, W]."""

    def forward(self, x: Tensor) -> Tensor:
        if x.ndim not in (3, 4):
            raise AssertionError(f"Softmax2D needs 3 or 4 dimensions, but got the shape {list(x.shape)}")
        return F.softmax(x, -3)


SiLU = Silu
