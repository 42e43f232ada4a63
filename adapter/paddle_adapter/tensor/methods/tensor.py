"""The Tensor class, put together from its groups of methods."""

from __future__ import annotations

from paddle_adapter.core import tensor as core
from paddle_adapter.tensor.methods.arithmetic import ArithmeticMethods
from paddle_adapter.tensor.methods.attributes import AttributeMethods
from paddle_adapter.tensor.methods.casts import CastMethods
from paddle_adapter.tensor.methods.construction import ConstructionMethods
from paddle_adapter.tensor.methods.conversion import ConversionMethods
from paddle_adapter.tensor.methods.gradients import GradientMethods
from paddle_adapter.tensor.methods.linalg import LinalgMethods
from paddle_adapter.tensor.methods.manipulation import ManipulationMethods
from paddle_adapter.tensor.methods.protocols import ProtocolMethods
from paddle_adapter.tensor.methods.sparse import SparseMethods


class Tensor(
    ArithmeticMethods,
    ManipulationMethods,
    LinalgMethods,
    AttributeMethods,
    CastMethods,
    ConstructionMethods,
    ConversionMethods,
    GradientMethods,
    SparseMethods,
    ProtocolMethods,
    core.TensorData,
):
    """An array on some backend, with its place in the tape. Make one with `to_tensor`.

    A leaf gets a `grad` from `backward()` only if `stop_gradient` is False. Most functions are methods too, and those
    that end in `_` write in place. `x += 1` does not: it binds `x` to a new tensor. `numpy()` gives a copy, and `size`
    is the number of elements. `Tensor(2, 3)` has that shape and unset values.

    >>> x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    >>> (x * x).sum().backward()
    >>> x.grad.tolist()
    [2.0, 4.0]
    """

    __array_priority__ = 100  # NumPy then leaves `array + tensor` to us


def _extend(target: type) -> None:
    """Ops create and test for the core's class, and methods are ops, so the methods join that class.

    Type checkers see the class above in its place.
    """
    for group in reversed(Tensor.__mro__[:-2]):
        for name, member in vars(group).items():
            if name not in ("__dict__", "__weakref__", "__module__", "__annotations__"):
                setattr(target, name, member)
    target.__module__ = "paddle_adapter"
    # Defining __eq__ took the hash away.
    target.__hash__ = object.__hash__  # type: ignore[method-assign, assignment]


_extend(core.Tensor)
