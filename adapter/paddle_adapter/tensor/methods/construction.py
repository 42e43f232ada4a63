"""Making a tensor, copying one, and giving one new values."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from paddle_adapter.core import (
    DTypeLike,
    IntsLike,
    Number,
    PlaceLike,
    Tensor,
    alias,
    as_dtype,
    as_shape,
    as_type,
    asserted,
    backend_at,
    constant,
    copy,
    current_backend,
    differ,
    empty_on,
    full_on,
    op,
    replace,
    to_host,
    wrap,
    write,
    wrong_type,
)
from paddle_adapter.core.memory import mark_written, overwrite, prepare_write
from paddle_adapter.core.naming import generate
from paddle_adapter.core.places import Place
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.core.tensor import TensorData, shared_storage
from paddle_adapter.core.views import become
from paddle_adapter.tensor import creation, random
from paddle_adapter.tensor.creation.exchange import moved, shared_with
from paddle_adapter.tensor.creation.filled import fill_number
from paddle_adapter.tensor.creation.from_data import tensor_on
from paddle_adapter.tensor.creation.options import destination, leaf
from paddle_adapter.tensor.creation.typed import constructed


def _initialise(x: Tensor, source: Tensor, stop_gradient: bool) -> Tensor:
    become(x, source)
    x._node, x.stop_gradient = None, stop_gradient
    return x


def _users_attributes(x: Tensor) -> dict[str, Any]:
    return {key: value for key, value in vars(x).items() if key not in vars(TensorData)}


def _unpickle(cls: type[Tensor], values: np.ndarray, stop_gradient: bool) -> Tensor:
    return _initialise(object.__new__(cls), constant(current_backend(), values), stop_gradient)


@op(aliases={"shape": "size"})
def new_full(
    var: Tensor,
    size: IntsLike,
    fill_value: Number | Tensor,
    dtype: DTypeLike | None = None,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor of one value, by default with this one's dtype and place."""
    b, target = destination(device, pin_memory, var._backend), as_dtype(dtype, var.dtype)
    return leaf(full_on(b, as_shape(size, "new_full"), fill_number(fill_value), target), requires_grad)


def _new_filled(name: str, value: int | None) -> Callable[..., Tensor]:
    def new(
        var: Tensor,
        size: IntsLike,
        *more_sizes: int,
        dtype: DTypeLike | None = None,
        device: PlaceLike | None = None,
        requires_grad: bool = False,
        pin_memory: bool = False,
    ) -> Tensor:
        """A new tensor, by default with this one's dtype and place."""
        b, target = destination(device, pin_memory, var._backend), as_dtype(dtype, var.dtype)
        shape = as_shape((size, *more_sizes) if more_sizes else size, name)
        return leaf(empty_on(b, shape, target) if value is None else full_on(b, shape, value, target), requires_grad)

    return op(name=name, aliases={"shape": "size"})(new)


@op(aliases={"src": "other", "non_blocking": "blocking"}, mutates=True)
def copy_(x: Tensor, other: Tensor, blocking: bool = True) -> Tensor:
    """Take the values and shape of `other`, without its history. A trainable leaf may be written so."""
    b = x._backend
    is_plain = x._node is None and b.holds_data and other._backend is b
    if is_plain and x.dtype is other.dtype and x._array.shape == other._array.shape:
        prepare_write(x)
        b.assign(x._array, ..., other._array)
        mark_written(x)
        return x
    source = moved(wrap(other._backend, other._array), b)
    if x._shape != (0,):  # `Tensor()` has no dtype of its own yet
        source = as_type(source, x.dtype)
    fits = source.dtype is x.dtype and not differ(x._shape, other._shape)
    mode = grad_mode.set(grad_mode.get() and x._node is not None)
    try:
        return write(x, source) if fits else replace(x, copy(source))
    finally:
        grad_mode.reset(mode)


class DenseTensor:
    """What `get_tensor` gives: a tensor's values behind Paddle's older interface."""

    def __init__(self, x: Tensor) -> None:
        self._tensor = x

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return self._tensor.__array__(dtype, copy)

    def shape(self) -> list[int]:
        return list(self._tensor.shape)

    def set(self, array: np.ndarray, place: PlaceLike | None = None, zero_copy: bool = False) -> None:
        """Give the tensor a copy of `array`, or else its memory, whatever its shape and dtype."""
        b = backend_at(place, self._tensor._backend)
        self._tensor.data = shared_with(b, array) if zero_copy else tensor_on(b, array, None)

    def _share_data_with(self, other: DenseTensor) -> None:
        self._tensor.data = other._tensor

    def _clear(self) -> None:
        """Let go of the memory; the tensor becomes empty."""
        self._tensor.data = self._tensor.new_empty([0])


class ConstructionMethods:
    clone, copy_ = creation.clone, copy_
    new_full, new_empty = new_full, _new_filled("new_empty", None)
    new_zeros, new_ones = _new_filled("new_zeros", 0), _new_filled("new_ones", 1)
    bernoulli, bernoulli_, multinomial = random.bernoulli, random.bernoulli_, random.multinomial
    cauchy_, exponential_, geometric_ = random.cauchy_, random.exponential_, random.geometric_
    log_normal_, normal_, random_, uniform_ = random.log_normal_, random.normal_, random.random_, random.uniform_
    create_tensor = staticmethod(creation.create_tensor)

    def __init__(
        self: Any,
        *args: Any,
        data: Any = None,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        value: Any = None,
        place: PlaceLike | None = None,
        persistable: bool = False,
        zero_copy: bool = False,
        name: str | None = None,
        stop_gradient: bool | None = None,
    ) -> None:
        """From sizes (values not set), a list (float32), an array (copied) or a tensor (shared)."""
        if len(args) > 2 and isinstance(args[1], Place):  # the settings follow the place, in the order of Paddle's C++
            order = ("name",) if isinstance(args[0], Tensor) else ("persistable", "zero_copy", "name", "stop_gradient")
            named = {"persistable": persistable, "zero_copy": zero_copy, "name": name, "stop_gradient": stop_gradient}
            if len(args) - 2 <= len(order):
                settings: dict[str, Any] = named | dict(zip(order, args[2:]))
                return ConstructionMethods.__init__(self, *args[:2], dtype=dtype, **settings)
        args = (*args, *[given for given in (data, value) if given is not None])
        source = constructed(args, None if dtype is None else as_dtype(dtype), device or place, zero_copy)
        _initialise(self, source, stop_gradient is None or stop_gradient)
        if persistable:
            self.persistable = True
        if name:
            vars(self)["name"] = name

    def __deepcopy__(self: Any, memo: dict[int, Any]) -> Tensor:
        b = self._backend
        twin = _initialise(object.__new__(type(self)), wrap(b, b.copy(self._array)), self.stop_gradient)
        memo[id(self)] = twin
        vars(twin).update(deepcopy(_users_attributes(self), memo), name=self.name + generate("_deepcopy"))
        return twin

    def __reduce_ex__(self: Any, protocol: Any) -> tuple[Any, ...]:
        return _unpickle, (type(self), self.numpy(), self.stop_gradient), _users_attributes(self)

    def set_value(self: Any, value: np.ndarray | Tensor) -> None:
        """Overwrite the values with others of the same shape and dtype. A pending backward pass keeps the old."""
        b = self._backend
        if isinstance(value, Tensor):
            source = value if value._backend is b else wrap(b, b.from_host(to_host(value)))
        elif isinstance(value, np.ndarray | np.generic):
            source = tensor_on(b, value, None)
        else:
            raise wrong_type(f"set_value needs a Tensor or a numpy.ndarray, not {type(value).__name__}")
        if source._shape != self._shape or source.dtype is not self.dtype:
            raise asserted(
                f"set_value cannot give {self.name}, a {self.dtype.label}{list(self._shape)}, the values of a "
                f"{source.dtype.label}{list(source._shape)}: shape and dtype must match"
            )
        overwrite(self, source._array)

    @property
    def data(self: Any) -> Tensor:
        """The same memory, without the history. Setting it points this tensor at another's memory."""
        return alias(self)

    @data.setter
    def data(self: Any, source: Tensor) -> None:
        if not isinstance(source, Tensor):
            raise wrong_type(f"data must be a Tensor, not {type(source).__name__}")
        shared_storage(source)
        become(self, source)

    def reconstruct_from_(self: Any, other: Tensor) -> None:
        """Take the memory of `other`, whatever its shape and dtype."""
        self.data = other

    set_tensor = reconstruct_from_

    def value(self: Any) -> Tensor:
        return self

    def get_tensor(self: Any) -> DenseTensor:
        return DenseTensor(self)

    def _clear(self: Any) -> None:
        DenseTensor(self)._clear()

    _clear_data = _clear

    def _share_buffer_to(self: Any, other: Tensor) -> None:
        other.data = self

    def _is_shared_buffer_with(self: Any, other: Tensor) -> bool:
        return (self._storage is not None and self._storage is other._storage) or self is other

    _share_underline_tensor_to = _share_buffer_to
