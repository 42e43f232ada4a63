"""Penalties on weights, which optimizers add to the gradients."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.core.blame import checked_class
from paddle_adapter.tensor import sign

__all__ = ["L1Decay", "L2Decay"]


@checked_class()
class WeightDecayRegularizer:
    """Calling one gives the penalty's gradient for `param`."""

    def __call__(self, param: Tensor, grad: Tensor, block: Any = None) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define __call__")


class _Penalty(WeightDecayRegularizer):
    def __init__(self, coeff: float = 0.0) -> None:
        self._coeff = float(coeff)

    def __str__(self) -> str:
        return f"{type(self).__name__}, coeff={self._coeff:f}"


class L1Decay(_Penalty):
    """The penalty `coeff * sum(abs(x))`."""

    def __call__(self, param: Tensor, grad: Tensor, block: Any = None) -> Tensor:
        return sign(param) * self._coeff


class L2Decay(_Penalty):
    """The penalty `coeff / 2 * sum(x**2)`.

    Give it to an optimizer as `weight_decay`, or to a `ParamAttr`. It adds `coeff * x` to the gradient, and does not
    show in the loss.

    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> (w * 0).backward()
    >>> paddle.optimizer.SGD(1.0, parameters=[w], weight_decay=paddle.regularizer.L2Decay(0.25)).step()
    >>> w.item()
    0.75
    """

    def __call__(self, param: Tensor, grad: Tensor, block: Any = None) -> Tensor:
        return param * self._coeff
