"""Values that are known at load, and computing with them within a budget."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from paddle_adapter.core import Backend, DataType, Tensor, as_int, as_ints, as_number, constant, full_on
from paddle_adapter.core.selection import use_backend
from paddle_adapter.static.steps import Step
from paddle_adapter.static.structure import leaves, mapped
from paddle_adapter.static.value import META, Slot, shape_only

SPARE_ELEMENTS = 1 << 24
"""How much folding may allocate beyond twice the parameters. What would need more is left to each run."""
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
        numbers = list(map({"b": bool, "i": int, "u": int, "f": float, "c": complex}[self.dtype.kind], numbers))
        return READERS[kind](numbers[0] if kind != "ints" and len(numbers) == 1 else numbers)

    def on(self, b: Backend) -> Tensor:
        if isinstance(self.data, list):
            return constant(b, self.data, self.dtype)
        return full_on(b, self.shape, self.data, self.dtype)


def is_constant(source: Any) -> bool:
    """Parameters that users can change are slots or are persistable, so they are not."""
    return isinstance(source, Tensor) and not source.persistable


class Folder:
    def __init__(self, parameter_elements: int) -> None:
        self.budget = 2 * parameter_elements + SPARE_ELEMENTS

    def result_of(self, step: Step) -> Any:
        """What the step gives in every run, or None."""
        if not all(map(is_constant, step.inputs)):
            return None
        try:
            # Shapes first, since a few bytes of a program can ask for any amount of memory.
            with use_backend(META):
                args, kwargs = mapped(_outline, (step.args, step.kwargs))
                likes = leaves(step.function(*args, **kwargs), Tensor)
            size = sum([math.prod(x._shape) for x in likes])
            if not size <= self.budget or len(likes) != len(leaves(step.results, Slot)):
                return None
            self.budget -= size
            return step.function(*step.args, **step.kwargs)
        except Exception:  # the step may lie in a branch that never runs; if it does run, it fails again
            return None


def _outline(leaf: Any) -> Any:
    return shape_only(leaf._shape, leaf.dtype) if isinstance(leaf, Tensor) else leaf
