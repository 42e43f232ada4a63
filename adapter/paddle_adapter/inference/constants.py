"""Values that are known at load, and computing with them within a budget."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from paddle_adapter.core import Backend, DataType, Tensor, as_int, as_ints, as_number, constant, full_on
from paddle_adapter.core.nests import mapped
from paddle_adapter.core.selection import use_backend
from paddle_adapter.graph.nodes import Node
from paddle_adapter.graph.trial import META, shape_only

SPARE_ELEMENTS = 1 << 24
"""How much folding may read and write beyond four times the parameters. What needs more is left to each run."""
LONGEST_LITERAL = 64
_CHEAP = """abs add arange assign_value cast clip concat cos cumsum divide elementwise_pow equal exp expand expand_as
flatten flip floor floor_divide full full_like full_with_tensor gather greater_equal greater_than index_select
less_equal less_than linspace log logical_not maximum minimum multiply not_equal pow reciprocal remainder reshape roll
rsqrt scale set_value set_value_with_tensor shape shape64 share_data sigmoid sin slice softmax sqrt squeeze
stack strided_slice subtract sum tile transpose tril triu unsqueeze where"""
_FOLDED = frozenset(_CHEAP.split())
"""Ops that draw no random numbers, and whose work is in proportion to their inputs and their one result."""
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


def is_short(x: Tensor) -> bool:
    return _cost(x) <= LONGEST_LITERAL


def _cost(x: Tensor) -> int:
    return math.prod([size or 1 for size in x._shape])  # an op may make a mask or a table even for an empty tensor


class Folder:
    """Computes at load until its budget is spent, since a few bytes of a program can ask for any amount of work."""

    def __init__(self, parameter_elements: int) -> None:
        self.budget = 4 * parameter_elements + SPARE_ELEMENTS

    def affords(self, *tensors: Tensor) -> bool:
        """Whether the budget covers a pass over these. If so, it pays."""
        cost = sum(map(_cost, tensors))
        if not cost <= self.budget:
            return False
        self.budget -= cost
        return True

    def result_of(self, node: Node) -> Tensor | None:
        """What the node gives in every run, or None."""
        if node.type not in _FOLDED or not all(map(is_constant, node.inputs)):
            return None
        try:
            with use_backend(META):
                args, kwargs = mapped(_outline, (node.args, node.kwargs))
                like = node.function(*args, **kwargs)
            return node.function(*node.args, **node.kwargs) if self.affords(like, *node.inputs) else None  # type: ignore[arg-type]
        except Exception:  # the node may lie in a branch that never runs; if it does run, it fails again
            return None


def _outline(leaf: Any) -> Any:
    return shape_only(leaf._shape, leaf.dtype) if isinstance(leaf, Tensor) else leaf
