"""Numbers in a program's text, and reading tensors as numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from paddle_adapter.core import Backend, DataType, Tensor, as_int, as_ints, as_number, constant, full_on

LONGEST_LITERAL = 64
READERS: dict[str, Callable[[Any], Any]] = {
    "int": lambda x: as_int(x, "An integer input"),
    "ints": lambda x: list(as_ints(x, "A list of integers")),
    "number": lambda x: as_number(x, "A scalar input"),
}


@dataclass(slots=True)
class Literal:
    """A few numbers from the program's text. Most serve as a shape, an axis or a factor, and never as a tensor."""

    data: Any
    dtype: DataType
    shape: tuple[int, ...]

    def read(self, kind: str) -> Any:
        numbers = self.data if isinstance(self.data, list) else [self.data] * math.prod(self.shape)
        types = {"b": bool, "i": int, "u": int, "f": float if kind == "number" else int, "c": complex}
        numbers = list(map(types[self.dtype.kind], numbers))
        return READERS[kind](numbers[0] if kind != "ints" and len(numbers) == 1 else numbers)

    def on(self, b: Backend) -> Tensor:
        if isinstance(self.data, list):
            return constant(b, self.data, self.dtype)
        return full_on(b, self.shape, self.data, self.dtype)
