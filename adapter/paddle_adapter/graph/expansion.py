"""Running one call on tensors without data, to see the primitives that it is made of."""

from __future__ import annotations

from enum import Enum
from types import EllipsisType, FunctionType, NoneType
from typing import TYPE_CHECKING, Any

import numpy as np

from paddle_adapter.core import Tensor, Unknown, invalid
from paddle_adapter.core.basic import same
from paddle_adapter.core.dtypes import dtype_of, native
from paddle_adapter.core.keeping import keeping, keeping_calls
from paddle_adapter.core.primitive import Primitive, tracer
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.graph.attributes import parts
from paddle_adapter.graph.nodes import Node, primitive_node
from paddle_adapter.graph.trial import META

if TYPE_CHECKING:
    from paddle_adapter.graph.lowering import Lowering

_PLAIN = (int, float, str, NoneType, complex, EllipsisType, Enum, range, np.generic, np.dtype)


def refuse_any(condition: Tensor) -> None:
    """A check on values. When it fails, the call is run again for its own message."""
    if condition:
        raise invalid("A check on the values of an input failed")


def _is_plain(part: Any) -> bool:
    """Whether a run can take this part of an attribute as it is: nothing in it belongs to the trace."""
    if isinstance(part, np.ndarray):
        return part.dtype != object
    return isinstance(part, _PLAIN) or (type(part) is FunctionType and not part.__closure__)


class Expansion:
    """The tracer for one call. Its checks on values pass, but for the one with the number `failing`."""

    def __init__(self, lowering: Lowering, call: Node, *, keeps_nodes: bool = True, failing: int = 0) -> None:
        self.lowering, self.call, self.failing, self.checks = lowering, call, failing, 0
        self.nodes: list[Node] = []
        self.tensors: list[Tensor] = []
        """What the primitives gave."""
        self.is_whole = keeps_nodes and not call.has_effect
        """Whether the nodes do all that the call does. If not, it runs on for the shapes of its results."""

    def __call__(self, primitive: Primitive, inputs: tuple[Any, ...], attributes: dict[str, Any]) -> Any:
        inputs = tuple([self.lowering.stand_in(x) if _has_data(x) else x for x in inputs])
        token = tracer.set(None)
        try:
            result = primitive.call(*(inputs or [META]), **attributes)
        finally:
            tracer.reset(token)
        likes = list(result) if type(result) is tuple else [result]
        for like in likes:
            like._array.written = False  # a forward may fill its own result
        self.tensors += likes
        if self.is_whole:
            self._add(primitive, inputs, attributes, result, likes)
        return result

    def _add(self, primitive: Primitive, inputs: Any, attributes: Any, result: Any, likes: list[Tensor]) -> None:
        node = primitive_node(primitive, list(map(self.source, inputs)), self._for_the_run(attributes), self.call)
        node.grad_enabled = grad_enabled()
        if keeping_calls:
            node.function = keeping(node.function)
        settings = parts([*attributes.values(), *[x for x in inputs if not isinstance(x, Tensor)]])
        sizes = [part for part in settings if not _is_plain(part)]
        if not all([isinstance(size, Unknown) and self.lowering.knows(size) for size in sizes]):
            self.is_whole = False
        if not self.is_whole:
            return
        values: Any = None if sizes else self.lowering.folder.results_of(node, likes)
        if values is None:
            values = [self.lowering.new_slot(primitive.name, like) for like in likes]
            node.results = (*values,) if type(result) is tuple else values[0]
            self.nodes.append(node)
            values[0].node = node
        for like, value in zip(likes, values):
            self.lowering.pair(value, like)

    def _for_the_run(self, attributes: dict[str, Any]) -> dict[str, Any]:
        """A cast names its dtype as its backend does."""
        if isinstance(dtype := attributes.get("dtype"), np.dtype):
            return attributes | {"dtype": native(self.lowering.folder.b, dtype_of(META, dtype))}
        return attributes

    def source(self, x: Any) -> Any:
        """What stands for `x` in the graph. An array or a history that no primitive made has nothing there."""
        if not isinstance(x, Tensor):
            self.is_whole &= not isinstance(x, Unknown) or self.lowering.knows(x)
            return x
        if _has_data(x):
            return x
        source, history = self.lowering.origin_of(x)
        if source is None or not (x.stop_gradient or (history is not None and x._node is history)):
            self.is_whole = False
        elif x.stop_gradient and history is not None:
            node = primitive_node(same.primitive, [source], {}, self.call)  # type: ignore[attr-defined]
            node.grad_enabled = False
            source = node.results = self.lowering.new_slot("detach", x)
            self.nodes.append(node)
        return source

    def result(self, x: Any) -> Any:
        """What stands in the graph for one of the call's results."""
        return self.source(x)

    def check(self, condition: Unknown) -> bool | None:
        """Answer a question of `any_true`, and add a node that refuses True. For any other about values, None."""
        array: Any = condition.atom and condition.atom.source and condition.atom.source[0]
        if array is None or array.dtype != bool or not any([x._array is array for x in self.tensors]):
            return None
        check = Node("check", refuse_any, (self.lowering.origin_of_array(array)[0],), has_effect=True, call=self.call)
        check.grad_enabled, check.line = self.call.grad_enabled, self.call.line
        self.nodes.append(check)
        self.checks += 1
        return self.checks == self.failing


def _has_data(x: Any) -> bool:
    return isinstance(x, Tensor) and x._backend.holds_data
