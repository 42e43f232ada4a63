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
    """An array on some backend, with its place in the tape."""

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
