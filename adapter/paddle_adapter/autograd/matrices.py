"""Jacobians and Hessians, computed a row at a time as they are read."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd.gradients import grad
from paddle_adapter.autograd.modes import enable_grad
from paddle_adapter.core import Tensor, filled_like, full_on, invalid, out_of_range, wrong_type
from paddle_adapter.core.blame import checked


def _on_whole_matrix(name: str) -> Callable[..., Any]:
    def operator(self: Jacobian, *others: Any) -> Any:
        return getattr(self._whole(), name)(*[x._whole() if isinstance(x, Jacobian) else x for x in others])

    return operator


class Jacobian:
    """The derivatives of `ys` by `xs`. Index it like a tensor; it also has the tensor's methods and operators."""

    def __init__(self, ys: Tensor, xs: Tensor, is_batched: bool = False) -> None:
        self._axis = int(is_batched)
        for name, x in (("ys", ys), ("xs", xs)):
            if not isinstance(x, Tensor):
                raise wrong_type(f"{name} must hold tensors, not {type(x).__name__}")
            if not self._axis <= x.ndim <= self._axis + 1:
                raise invalid(f"{name} must have {self._axis} or {self._axis + 1} axes, but has shape {list(x.shape)}")
        if is_batched and ys._shape[0] != xs._shape[0]:
            raise invalid(f"ys and xs must have one batch size, but have shapes {list(ys.shape)} and {list(xs.shape)}")
        self._ys, self._xs = ys, xs
        self._rows: dict[int | None, Tensor] = {}
        self.shape = [*ys.shape, *xs.shape[self._axis :]]

    def _row(self, index: int | None) -> Tensor:
        if index not in self._rows:
            with enable_grad():
                y = self._ys if index is None else self._ys[..., index]
                (row,) = grad(y, self._xs, create_graph=True, allow_unused=True)
            self._rows[index] = filled_like(self._xs, 0) if row is None else row
        return self._rows[index]

    def _stacked(self, indices: range) -> Tensor:
        if not indices:
            xs, axis = self._xs, self._axis
            return full_on(xs._backend, (*xs._shape[:axis], 0, *xs._shape[axis:]), 0, xs.dtype)
        return ops.stack([self._row(index) for index in indices], self._axis)

    def _whole(self) -> Tensor:
        return self._row(None) if self._ys.ndim == self._axis else self._stacked(range(self.shape[self._axis]))

    def __getitem__(self, key: Any) -> Tensor:
        keys, axis = key if isinstance(key, tuple) else (key,), self._axis
        if self._ys.ndim == axis or len(keys) <= axis or not all([type(item) in (int, slice) for item in keys]):
            return self._whole()[key]
        before, rows, after, count = keys[:axis], keys[axis], keys[axis + 1 :], self.shape[axis]
        if type(rows) is slice:
            return self._stacked(range(count)[rows])[(*before, slice(None), *after)]
        if not -count <= rows < count:
            raise out_of_range(f"A Jacobian of shape {self.shape} has no row {rows}")
        return self._row(rows % count)[(*before, *after)]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._whole(), name)

    __add__, __sub__, __mul__, __truediv__ = map(_on_whole_matrix, ["__add__", "__sub__", "__mul__", "__truediv__"])
    __pow__, __mod__, __floordiv__ = map(_on_whole_matrix, ["__pow__", "__mod__", "__floordiv__"])
    __matmul__, __neg__, __array__ = map(_on_whole_matrix, ["__matmul__", "__neg__", "__array__"])
    __eq__, __ne__, __lt__ = map(_on_whole_matrix, ["__eq__", "__ne__", "__lt__"])
    __le__, __gt__, __ge__ = map(_on_whole_matrix, ["__le__", "__gt__", "__ge__"])


class Hessian(Jacobian):
    """The Jacobian of a gradient."""


def _is_batched(batch_axis: int | None) -> bool:
    if batch_axis not in (None, 0):
        raise invalid(f"batch_axis must be None or 0, not {batch_axis!r}")
    return batch_axis is not None


def _each(function: Callable[[Tensor], Any], tensors: Tensor | Sequence[Tensor]) -> Any:
    return tuple(map(function, tensors)) if isinstance(tensors, Sequence) else function(tensors)


@checked
def jacobian(ys: Tensor | Sequence[Tensor], xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any:
    """A `Jacobian` for each of `ys` and, inside that, for each of `xs`. Those are scalars or vectors, or batches."""
    is_batched = _is_batched(batch_axis)
    return _each(lambda y: _each(lambda x: Jacobian(y, x, is_batched), xs), ys)


@checked
def hessian(ys: Tensor, xs: Tensor | Sequence[Tensor], batch_axis: int | None = None) -> Any:
    """The second derivatives of one number, or of one for each sample, by each pair of `xs`."""
    is_batched = _is_batched(batch_axis)
    if math.prod(ys._shape[is_batched:]) != 1:
        raise invalid(f"hessian needs one number{' a sample' * is_batched}, but ys has shape {list(ys.shape)}")

    def block_row(first: Tensor) -> Any:
        with enable_grad():
            slope = Jacobian(ys.reshape(ys._shape[:is_batched]), first, is_batched)._whole()
        return _each(lambda second: Hessian(slope, second, is_batched), xs)

    return _each(block_row, xs)
