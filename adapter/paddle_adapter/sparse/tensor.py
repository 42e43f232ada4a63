"""A sparse tensor is a pattern and a dense tensor of values. Only the values are on the tape."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np

from paddle_adapter.core import DataType, Tensor, as_type, asserted, copy, differ, invalid, unsupported, wrong_type
from paddle_adapter.core.tensor import mixed_backends
from paddle_adapter.sparse.pattern import Pattern, grouped
from paddle_adapter.tensor.attribute.printing import values_text
from paddle_adapter.tensor.attribute.size import ElementCount, Size
from paddle_adapter.tensor.creation.from_data import tensor_on
from paddle_adapter.tensor.manipulation.positions import add_at_zeros, take_at, take_slices


def _refuse(*args: Any) -> NoReturn:
    raise unsupported(
        "A sparse tensor was given where only a dense one will do. "
        "Use the functions of paddle.sparse, or the tensor's to_dense() or values()."
    )


def _of_values(name: str) -> Callable[..., Any]:
    """A method that does its work on the values."""
    return lambda self, *args, **kwargs: getattr(self._values, name)(*args, **kwargs)


def _converting(name: str) -> Callable[..., Any]:
    """A method that gives the same pattern, with what the values' method of that name gives."""

    def method(self: SparseTensor, *args: Any, **kwargs: Any) -> SparseTensor:
        values, pattern = getattr(self._values, name)(*args, **kwargs), self._pattern
        if values is self._values:
            return self
        return SparseTensor(pattern if values._backend is pattern.b else replace(pattern, b=values._backend), values)

    return method


class SparseTensor(Tensor):
    """Every dense op reads `_array`, and optimizers `_grad`. Here those raise, so dense code needs no check."""

    __slots__ = ("_pattern", "_values")
    _pattern: Pattern
    _values: Tensor
    """One row for each position. No other object holds this very tensor."""

    def __init__(self, pattern: Pattern, values: Tensor) -> None:
        self._pattern, self._values, self._backend, self.dtype = pattern, values, pattern.b, values.dtype
        self._node = self._storage = None

    _array: Any = property(_refuse, _refuse)
    _grad: Any = property(_refuse, _refuse)
    type: Any = None

    def _like(self, values: Tensor) -> SparseTensor:
        return SparseTensor(self._pattern, copy(values) if values is self._values else values)

    def _follow_values(self) -> None:
        """After a Layer has given them another backend or dtype."""
        self._backend, self.dtype = self._values._backend, self._values.dtype
        self._pattern = replace(self._pattern, b=self._backend)

    def _values_of(self, other: Tensor) -> Tensor:
        """What a dense or sparse tensor of this shape has at these positions."""
        pattern = self._pattern
        if differ(self._shape, other._shape):
            raise invalid(
                f"A sparse tensor of shape {list(self._shape)} does not fit one of shape {list(other._shape)}"
            )
        if other._backend is not pattern.b:
            raise mixed_backends("A sparse op", pattern.b, other._backend)
        if not isinstance(other, SparseTensor):
            return take_at(other, *map(pattern.tensor, pattern.coordinates))
        if pattern.equals(other._pattern):
            return copy(other._values)
        if pattern.sizes != other._pattern.sizes:
            raise invalid(f"Tensors with {len(pattern.sizes)} and {other.sparse_dim()} sparse axes do not fit")
        keys, slots, _ = grouped(np.concatenate([pattern.keys, other._pattern.keys]))
        ours, theirs = map(pattern.tensor, np.split(slots, [len(pattern)]))
        return take_slices(add_at_zeros(other._values, theirs, shape=(len(keys), *other._values._shape[1:])), ours, 0)

    def _index(self, index: np.ndarray) -> Tensor:
        """A copy for users. An op such as `reshape` may have outgrown the dtype that they chose."""
        dtype = self._pattern.index_dtype
        fits = dtype is DataType.INT64 or index.max(initial=0) < 1 << (8 * dtype.itemsize - 1)
        return as_type(self._pattern.tensor(index.copy()), dtype if fits else DataType.INT64)

    @property
    def _shape(self) -> tuple[int, ...]:
        return self._pattern.sizes + self._values._array.shape[1:]

    @property
    def shape(self) -> Size:
        return Size(self._shape)

    @property
    def size(self) -> ElementCount:
        count = ElementCount(self._numel())
        count.sizes = self.shape
        return count

    def _numel(self) -> int:
        return math.prod(self._shape)

    def dim(self) -> int:
        return len(self._shape)

    ndimension = dim
    ndim: Any = property(dim)

    def __len__(self) -> int:
        return self._pattern.sizes[0]

    def is_sparse(self) -> bool:
        return True

    def is_dense(self) -> bool:
        return False

    def is_sparse_coo(self) -> bool:
        return not self._pattern.is_csr

    def is_sparse_csr(self) -> bool:
        return self._pattern.is_csr

    def is_coalesced(self) -> bool:
        if self._pattern.is_csr:
            raise wrong_type("is_coalesced needs a COO tensor, not a CSR one")
        return self._pattern.is_coalesced

    def sparse_dim(self) -> int:
        return 2 if self._pattern.is_csr else len(self._pattern.sizes)

    def dense_dim(self) -> int:
        return self._values.ndim - 1

    def _parts(self) -> dict[str, Tensor]:
        """The arguments from which the constructor of its layout makes it."""
        index = {"crows": self.crows(), "cols": self.cols()} if self._pattern.is_csr else {"indices": self.indices()}
        return index | {"values": self._values}

    def __repr__(self) -> str:
        head = f"Tensor(shape={list(self._shape)}, dtype={self.dtype}, place={self.place}"
        parts = [f"{name}={values_text(part, len(name) + 8)}" for name, part in self._parts().items()]
        return ", \n       ".join([f"{head}, stop_gradient={self.stop_gradient}", *parts]) + ")"

    __str__ = __repr__

    astype, cast, clone, detach = map(_converting, ["astype", "cast", "clone", "detach"])
    to, to_backend, cpu, cuda, _copy_to = map(_converting, ["to", "to_backend", "cpu", "cuda", "_copy_to"])
    __deepcopy__ = _converting("__deepcopy__")

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        pattern = self._pattern
        return _unpickle, (self._values, pattern.sizes, pattern.coordinates, pattern.is_csr, pattern.index_dtype)

    def set_value(self, value: Any) -> None:
        """Take the positions and values of a sparse tensor of this layout, shape and dtype."""
        if not isinstance(value, SparseTensor) or value._pattern.is_csr != self._pattern.is_csr:
            raise wrong_type("set_value of a sparse tensor needs a sparse tensor of the same layout")
        if value._shape != self._shape or value.dtype is not self.dtype:
            raise asserted(
                f"set_value cannot give a sparse {self.dtype.label}{list(self._shape)} the values of a "
                f"{value.dtype.label}{list(value._shape)}: shape and dtype must match"
            )
        if self._pattern.equals(value._pattern):
            self._values.set_value(value._values)
        else:
            source = tensor_on(self._backend, value._values, None)
            source.stop_gradient = self.stop_gradient
            vars(self._values)["_is_replaced"] = True  # so `to_static` records again
            self._pattern, self._values = replace(value._pattern, b=self._backend), source

    @property
    def stop_gradient(self) -> bool:
        return self._values.stop_gradient

    @stop_gradient.setter
    def stop_gradient(self, value: bool) -> None:
        self._values.stop_gradient = value

    @property
    def grad(self) -> Tensor | None:
        """The accumulated gradient, at this tensor's positions."""
        grad = self._values.grad
        return None if grad is None else self._like(grad)

    @grad.setter
    def grad(self, value: Tensor | None) -> None:
        self._values.grad = None if value is None else self._values_of(value)

    grad_ = grad
    is_leaf: Any = property(lambda self: self._values.is_leaf)
    grad_fn: Any = property(lambda self: self._values.grad_fn)
    inplace_version: Any = property(lambda self: self._values.inplace_version)
    clear_gradient, clear_grad = _of_values("clear_gradient"), _of_values("clear_grad")
    retain_grads = retain_grad = _of_values("retain_grads")
    detach_ = _converting("detach_")

    def backward(self, grad_tensor: Tensor | None = None, retain_graph: bool = False, **options: Any) -> None:
        seed = self._values_of(grad_tensor) if isinstance(grad_tensor, Tensor) else grad_tensor
        self._values.backward(seed, retain_graph, **options)

    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> Any:
        pattern = self._pattern  # and not this tensor, which would then be in a cycle

        def on_values(grad: Tensor) -> Tensor | None:
            result = hook(given := SparseTensor(pattern, grad))
            return given._values_of(result) if isinstance(result, Tensor) else result

        return self._values.register_hook(on_values)


def _unpickle(values: Tensor, *pattern: Any) -> SparseTensor:
    return SparseTensor(Pattern(values._backend, *pattern), values)
