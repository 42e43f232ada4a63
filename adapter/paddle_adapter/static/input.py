"""Describing the inputs of programs and models."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from paddle_adapter.core import DTypeLike, Tensor, as_dtype, copy, invalid, op, wrong_type
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.graph.programs.mode import require_static_mode


def _declared_shape(shape: Any, what: str) -> tuple[int, ...]:
    if not isinstance(shape, list | tuple):
        raise wrong_type(f"The shape of {what} must be a list or tuple, not {type(shape).__name__}")
    if not all([size is None or isinstance(size, int | np.integer) for size in shape]):
        raise wrong_type(f"The shape of {what} must hold integers or None, but is {list(shape)}")
    return tuple([-1 if size is None else int(size) for size in shape])


def data(name: str, shape: Sequence[int | None], dtype: DTypeLike | None = None, lod_level: int = 0) -> Tensor:
    """An input of the program, which each run is fed by name. A size of -1 or None may differ between runs."""
    from paddle_adapter.graph.programs.program import default_main_program
    from paddle_adapter.graph.trial import shape_only

    require_static_mode("static.data")
    if not isinstance(name, str):
        raise wrong_type(f"The name of data must be a str, not {type(name).__name__}")
    sizes = _declared_shape(shape, name)
    if min(sizes, default=0) < -1:
        raise invalid(f"Only -1 and None stand for an unknown size, but {name} has the shape {list(sizes)}")
    value = default_main_program().global_block().new_value(shape_only(sizes, as_dtype(dtype)), name)
    value._slot.is_feed, value.stop_gradient, value.lod_level = True, True, lod_level
    return value


@op
def setitem(x: Tensor, index: Any, value: Any) -> Tensor:
    """A copy of `x` that has `value` at `index`."""
    out = copy(x)
    out[index] = value
    return out


class InputSpec:
    """The shape, dtype and name of a model's input. A size of -1 or None may vary."""

    def __init__(
        self,
        shape: Sequence[int | None],
        dtype: DTypeLike | None = "float32",
        name: str | None = None,
        stop_gradient: bool = False,
    ) -> None:
        self.shape = tuple([max(size, -1) for size in _declared_shape(shape, "InputSpec")])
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
