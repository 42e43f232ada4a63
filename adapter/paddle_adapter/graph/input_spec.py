"""Describing the inputs of models."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from paddle_adapter.core import DTypeLike, Tensor, as_dtype, invalid, wrong_type
from paddle_adapter.core.tensor import TensorData


def declared_shape(shape: Any, what: str) -> tuple[int, ...]:
    if not isinstance(shape, list | tuple):
        raise wrong_type(f"The shape of {what} must be a list or tuple, not {type(shape).__name__}")
    if not all([size is None or isinstance(size, int | np.integer) for size in shape]):
        raise wrong_type(f"The shape of {what} must hold integers or None, but is {list(shape)}")
    return tuple([-1 if size is None else int(size) for size in shape])


class InputSpec:
    """The shape, dtype and name of a model's input. A size of -1 or None may vary.

    `jit.save` and `jit.to_static` take a list of these, one for each argument.

    >>> paddle.static.InputSpec([None, 3], "float32", name="points").shape
    (-1, 3)
    """

    def __init__(
        self,
        shape: Sequence[int | None],
        dtype: DTypeLike | None = "float32",
        name: str | None = None,
        stop_gradient: bool = False,
    ) -> None:
        self.shape = tuple([max(size, -1) for size in declared_shape(shape, "InputSpec")])
        self.dtype = None if dtype is None else as_dtype(dtype)
        self.name, self.stop_gradient = name, stop_gradient

    @classmethod
    def from_tensor(cls, tensor: Tensor, name: str | None = None) -> Self:
        if not isinstance(tensor, TensorData):
            raise wrong_type(f"InputSpec.from_tensor takes a Tensor, not {type(tensor).__name__}")
        return cls(tensor.shape, tensor.dtype, name or tensor.name)

    @classmethod
    def from_numpy(cls, ndarray: np.ndarray, name: str | None = None) -> Self:
        return cls(ndarray.shape, ndarray.dtype, name)

    def batch(self, batch_size: int | Sequence[int]) -> Self:
        """Put a size in front of the shape."""
        sizes = batch_size if isinstance(batch_size, list | tuple) else [batch_size]
        if len(sizes) != 1 or not isinstance(sizes[0], int):
            raise wrong_type(f"The batch size must be one integer, not {batch_size!r}")
        self.shape = (sizes[0], *self.shape)
        return self

    def unbatch(self) -> Self:
        """Drop the first size of the shape."""
        if not self.shape:
            raise invalid("An InputSpec without dimensions has no batch size to drop")
        self.shape = self.shape[1:]
        return self

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.shape, self.dtype, self.stop_gradient))

    def __repr__(self) -> str:
        fields = f"shape={self.shape}, dtype={self.dtype}, name={self.name}, stop_gradient={self.stop_gradient}"
        return f"{type(self).__name__}({fields})"
