"""Computing once what is the same in every run, within a budget."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable
from typing import Any, TypeGuard

from paddle_adapter.core import Backend, Tensor, is_known
from paddle_adapter.core.tensor import storage_of
from paddle_adapter.graph.nodes import Node, Slot

SPARE_ELEMENTS = 1 << 24
"""How much folding may make beyond four times the graph's own constants. What needs more is left to each run."""


def is_constant(source: Any) -> TypeGuard[Tensor]:
    """Parameters that users can change are slots or are persistable, so they are not."""
    return isinstance(source, Tensor) and not source.persistable and source.stop_gradient


def cost(x: Tensor) -> int:
    return math.prod([size or 1 for size in x._shape])  # an op may make a mask or a table even for an empty tensor


class Folder:
    """Folds until its budget is spent, since a few bytes of a program can ask for any amount of memory."""

    def __init__(self, b: Backend, constants: Iterable[Tensor], spared: Container[str] = ()) -> None:
        """The primitives named in `spared` are never folded."""
        self.spared = spared
        self.b, self.budget = b, 4 * sum(map(cost, constants)) + SPARE_ELEMENTS

    def affords(self, *tensors: Tensor) -> bool:
        """Whether the budget covers tensors like these. If so, it pays."""
        if not all([is_known(*x._shape) for x in tensors]) or (total := sum(map(cost, tensors))) > self.budget:
            return False
        self.budget -= total
        return True

    def results_of(self, node: Node, likes: list[Tensor]) -> list[Tensor] | None:
        """What a primitive's node, whose attributes are all known, gives in every run; or None."""
        assert node.primitive is not None
        varies = [x for x in node.args if isinstance(x, Slot) or (isinstance(x, Tensor) and not is_constant(x))]
        if varies or node.primitive.draws or node.primitive.name in self.spared or not self.affords(*likes):
            return None
        try:
            result = node.function(*(node.args or [self.b]), **node.kwargs)
        except Exception:  # it fails again if it runs, and then the error names its call
            return None
        results = list(result) if type(result) is tuple else [result]
        for x in results:
            storage_of(x)  # so that nothing takes it for a temporary that it may keep or overwrite
        return results
