"""The tensors of a program that is being built."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NoReturn

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, is_known
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.graph.nodes import Holds, Node, Slot
from paddle_adapter.graph.trial import META, shape_only

if TYPE_CHECKING:
    from paddle_adapter.graph.programs.program import Block


if TYPE_CHECKING:
    AnyTensor = Tensor
    _Methods = Tensor
else:
    AnyTensor = TensorData
    """For `isinstance`: a Tensor or a Value. As in Paddle, a Value has the methods of a Tensor but is none."""
    _Methods = type("Methods", (TensorData,), {key: item for key, item in vars(Tensor).items() if key != "__new__"})


def traced_shape(x: Tensor) -> Any:
    """The shape, with a 0-D Value for each size that is unknown."""
    shape: Any = ops.Size(x._shape)
    if not is_known(*shape):
        measured = ops.shape(x)
        for axis, size in enumerate(shape):
            if not is_known(size):
                shape[axis] = measured[axis]
                vars(shape[axis])["is_size"] = True
    return shape


class Value(_Methods):
    """A tensor of a Program. It has a shape and a dtype now, and values only while the program runs."""

    _slot: Slot
    persistable = False
    lod_level = 0
    block: Any = None

    def __init__(self, slot: Slot, block: Block) -> None:
        self._backend, self._node, self._storage, self.block = META, None, None, block
        self._bind(slot)

    def _bind(self, slot: Slot) -> None:
        self._slot, self.dtype, self._array = slot, slot.dtype, shape_only(slot.shape, slot.dtype)._array
        self._holds = slot._holds

    @property
    def name(self) -> str:
        return self._slot.name

    @name.setter
    def name(self, name: str) -> None:
        self._slot.name = name

    @property
    def stop_gradient(self) -> bool:
        return self._slot.stop_gradient

    @stop_gradient.setter
    def stop_gradient(self, flag: bool) -> None:
        self._slot.set_stop_gradient(bool(flag))
        self.block.program.plans.clear()

    @property
    def shape(self) -> Any:
        is_for_user = not sys._getframe(1).f_globals.get("__name__", "").startswith("paddle_adapter.")
        return traced_shape(self) if self.block.program.traces_sizes and is_for_user else super().shape

    @property
    def size(self) -> Any:
        return ops.numel(self) if not is_known(*self._shape) else super().size

    @property  # type: ignore[misc]
    def data(self) -> Tensor:
        return self.detach()

    def is_same(self, other: object) -> bool:
        return isinstance(other, Value) and other._slot is self._slot

    def is_dense_tensor_array_type(self) -> bool:
        return self._holds is not Holds.TENSOR

    def is_dense_tensor_type(self) -> bool:
        return self._holds is Holds.TENSOR

    def get_defining_op(self) -> Node | None:
        return self._slot.node

    def _has_no_values(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(
            f"{self._slot.declaration()} has no values until its program runs. Fetch it with Executor.run, "
            "or branch on it with static.nn.cond."
        )

    numpy = tolist = item = __array__ = __bool__ = __int__ = __index__ = __float__ = __complex__ = _has_no_values

    def __deepcopy__(self, memo: object = None) -> Value:
        return self  # it only names a result of its program

    __copy__ = __deepcopy__

    def __len__(self) -> int:
        if not is_known(*self._shape[:1]):
            raise TypeError(f"The length of {self._slot.declaration()} is not known until the program runs")
        return super().__len__()

    def __iter__(self) -> Iterator[Tensor]:
        return map(self.__getitem__, range(len(self)))

    set_value = register_hook = data_ptr = _has_no_values

    def backward(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A program's gradients come from static.gradients or static.append_backward, not backward()")

    def __repr__(self) -> str:
        return f"Value({self._slot.declaration()}, stop_gradient={self.stop_gradient})"

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)


class _AdmitsTensors(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, TensorData)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return subclass is not Tensor and issubclass(subclass, TensorData)


class Variable(Value, metaclass=_AdmitsTensors):
    """Paddle's older class for the tensors of a program. As there, an eager Tensor passes for one in `isinstance`.

    `static.data` makes one, and so does any op in static mode. An `Executor` fetches its values.

    >>> paddle.enable_static()
    >>> with paddle.static.program_guard(paddle.static.Program()):
    ...     y = paddle.static.data("x", [None, 3]) * 2
    >>> paddle.disable_static()
    >>> isinstance(y, paddle.static.Variable), list(y.shape)
    (True, [-1, 3])
    """
