"""A tensor's shape and dtype, as an object."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import DataType, DTypeLike, Tensor, as_dtype, invalid, wrong_type
from paddle_adapter.graph.trial import shape_only

_MOST_DIMENSIONS = 9


class MetaTensor:
    """A shape, where -1 is an unknown size, and a dtype. `MetaTensor(other)` copies another."""

    __slots__ = ("_dtype", "_sizes")

    def __init__(self, dtype: DataType | MetaTensor | None = None, shape: Sequence[int] | None = None) -> None:
        self._sizes: tuple[int, ...] | None = None
        self._dtype = DataType.FLOAT32
        if isinstance(dtype, MetaTensor) and shape is None:
            self._sizes, self._dtype = dtype._sizes, dtype._dtype
        elif isinstance(dtype, DataType):
            self._dtype = dtype
        elif dtype is not None:
            raise RuntimeError(f"(InvalidType) The dtype of a MetaTensor is a paddle.dtype, not {dtype!r}")
        if shape is not None:
            self.set_shape(shape)

    @property
    def shape(self) -> list[int]:
        """`[0]` until a shape is set."""
        return [0] if self._sizes is None else list(self._sizes)

    @property
    def dtype(self) -> DataType:
        return self._dtype

    def set_shape(self, shape: Sequence[int]) -> None:
        if not isinstance(shape, list | tuple):
            raise wrong_type(f"The shape of a MetaTensor is a list or tuple, not {type(shape).__name__}")
        if len(shape) > _MOST_DIMENSIONS or not all([hasattr(size, "__index__") for size in shape]):
            raise RuntimeError(f"(InvalidType) A MetaTensor has up to {_MOST_DIMENSIONS} integer sizes, not {shape}")
        self._sizes = tuple(map(operator.index, shape))

    def set_dtype(self, dtype: DTypeLike) -> None:
        self._dtype = as_dtype(dtype)

    def copy(self) -> MetaTensor:
        return MetaTensor(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MetaTensor):
            raise TypeError(f"A MetaTensor can be compared only with another, not with {type(other).__name__}")
        return (self._sizes, self._dtype) == (other._sizes, other._dtype)

    def __repr__(self) -> str:
        return f"NativeMetaTensor(shape={list(self._sizes or ())}, dtype={self._dtype.label})"


def as_meta_tensor(x: Tensor) -> MetaTensor:
    return MetaTensor(x.dtype, x.shape)


def as_shape_only(described: Any) -> Tensor:
    """A tensor without data, from anything that has a shape and a dtype."""
    if any([size < -1 for size in described.shape]):
        raise invalid(f"Only -1 stands for an unknown size, but got the shape {list(described.shape)}")
    return shape_only(described.shape, described.dtype)
