"""What `Tensor.shape` and `Tensor.size` give."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from paddle_adapter.core import out_of_range, wrong_type

__all__ = ["Size"]


class Size(list[int]):
    """A shape. It is a list that also equals, and joins with, tuples."""

    __slots__ = ()

    def __init__(self, sizes: Iterable[Any] = ()) -> None:
        try:
            self.extend(map(int, sizes.tolist()) if hasattr(sizes, "tolist") else sizes)
        except TypeError:
            raise wrong_type(f"Size takes a sequence of integers, not {type(sizes).__name__}") from None

    def __repr__(self) -> str:
        return f"paddle.Size({list(self)})"

    def __eq__(self, other: object) -> bool:
        return list.__eq__(self, list(other) if isinstance(other, tuple) else other)

    def __ne__(self, other: object) -> bool:
        return list.__ne__(self, list(other) if isinstance(other, tuple) else other)

    def __hash__(self) -> int:  # type: ignore[override]
        """Paddle's has none, but libraries that follow the array-API standard keep shapes in sets."""
        return hash(tuple(self))

    def __getitem__(self, key: Any) -> Any:
        return Size(list.__getitem__(self, key)) if type(key) is slice else list.__getitem__(self, key)

    def __add__(self, other: Iterable[Any]) -> Size:  # type: ignore[override]
        return Size([*self, *other]) if isinstance(other, (list, tuple)) else NotImplemented

    def __radd__(self, other: Iterable[Any]) -> Size:
        return Size([*other, *self]) if isinstance(other, (list, tuple)) else NotImplemented

    def __mul__(self, times: Any) -> Size:
        return Size(list(self) * times)

    __rmul__ = __mul__

    def numel(self) -> int:
        return math.prod(self)


class ElementCount(int):
    """Paddle's `x.size` is the number of elements, and PyTorch's `x.size()` the shape. This is both."""

    sizes: Size

    def __call__(self, dim: int | None = None) -> Any:
        if dim is None:
            return self.sizes
        try:
            return list.__getitem__(self.sizes, dim)
        except IndexError:
            raise out_of_range(f"size got dim {dim} for the shape {list(self.sizes)}") from None
        except TypeError:
            raise wrong_type(f"The dim of size must be an integer, not {dim!r}") from None

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return int, (int(self),)
