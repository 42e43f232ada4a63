"""What a graph is made of: nodes, the slots that they fill, and the graphs that branches and loops take."""

from __future__ import annotations

import reprlib
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor, Unknown
from paddle_adapter.core.nests import leaves, mapped, refilled
from paddle_adapter.core.primitive import Primitive


class Holds(Enum):
    """What a slot has in a run. The shape and dtype of a tensor array are those of its items."""

    TENSOR = auto()
    ARRAY = auto()
    EMPTY_ARRAY = auto()
    """Nothing was written to it, so its shape means nothing."""
    NUMBERS = auto()
    """Python's, as read from a tensor."""
    SAVED = auto()
    """What a forward node on arrays keeps for a backward one."""


def holds(x: object) -> Holds:
    return getattr(x, "_holds", Holds.TENSOR)


def is_array(x: object) -> bool:
    return holds(x) in (Holds.ARRAY, Holds.EMPTY_ARRAY)


class Slot:
    """One result of a run. It is assigned once: a write to a Value gives that Value another slot."""

    node: Node | None = None
    """None for a feed, or for an argument of a graph."""
    flag_was_set = False
    """Whether `stop_gradient` is the user's choice, which a replay must then impose."""
    stops_gradient = False
    """Whether gradients end here even if the node's inputs want them."""
    is_feed = False

    def __init__(self, name: str, like: Any) -> None:
        """`like` is a tensor, or describes one by the same attributes."""
        self.name, self.shape, self.dtype, self.stop_gradient = name, like._shape, like.dtype, like.stop_gradient
        self._holds = holds(like)

    def set_stop_gradient(self, flag: bool) -> None:
        self.stop_gradient = self.stops_gradient = flag
        self.flag_was_set = True

    def __repr__(self) -> str:
        return self.name

    def declaration(self) -> str:
        kind = "array of " if is_array(self) else ""
        return f"{self.name}: {kind}{self.dtype.label}{list(self.shape)}"


Source: TypeAlias = Slot | Tensor
"""What a node reads: a result of this run, or a real tensor such as a parameter."""


@dataclass(eq=False)
class Node:
    """`results = function(*args, **kwargs)`, with slots where the tensors of a run go.

    For a `primitive`, `args` are its inputs and `kwargs` its attributes. Any other node is a call, kept whole.
    """

    type: str
    """A label for people. Passes go by `primitive`."""
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any] = field(default_factory=dict)
    results: Any = None
    writes: dict[Slot, Slot] = field(default_factory=dict)
    """For each input that the function writes to, the slot of the copy that it gets instead."""
    has_effect: bool = False
    """It changes something outside the run, so it runs even if nothing reads its results."""
    grad_enabled: bool = True
    differentiates: bool = False
    """It reads the tape, so the nodes that lead to it must write one."""
    trains: bool = False
    """It computes or applies gradients, so a clone for testing leaves it out."""
    traceable: bool = False
    """The function is made of our ops, so it can run on tensors without data."""
    primitive: Primitive | None = None
    call: Node | None = None
    """The recorded call that lowering made it from."""
    line: str = ""
    """Where the user's code made that call."""

    def name(self) -> str:
        return self.type

    @cached_property
    def graphs(self) -> list[Graph]:
        return [] if self.traceable else leaves((self.args, self.kwargs), Graph)

    @cached_property
    def inputs(self) -> list[Source]:
        captured = [graph.captured for graph in self.graphs]
        return distinct(leaves([self.args, () if self.primitive else self.kwargs, captured], (Slot, Tensor)))

    @cached_property
    def outputs(self) -> list[Slot]:
        results = [self.results] if type(self.results) is Slot else leaves(self.results, Slot)
        return [*results, *self.writes.values()]

    @property
    def has_flat_results(self) -> bool:
        """Whether each item of the function's result goes into one slot, even an item that is a list."""
        is_sequence = isinstance(self.results, list | tuple)
        return is_sequence and not any([isinstance(item, list | tuple | dict) for item in self.results])

    def with_graphs(self, convert: Callable[[Graph], Any]) -> Node:
        """The node with `convert` of each of its graphs."""
        if not self.graphs:
            return self
        args, kwargs = refilled((self.args, self.kwargs), map(convert, self.graphs), Graph)
        return replace(self, args=args, kwargs=kwargs)

    def followed_by(self, function: Callable[..., Any], others: Mapping[Slot, Sequence[Any]]) -> list[Node]:
        """Nodes after which each slot in `others` has `function(what it would have had, *others[slot])`."""
        earlier = {slot: copy(slot) for slot in others}
        results = refilled(self.results, [earlier.get(slot, slot) for slot in self.outputs], Slot)
        writes = {source: earlier.get(target, target) for source, target in self.writes.items()}
        settings: dict[str, Any] = {"grad_enabled": self.grad_enabled, "traceable": True, "line": self.line}
        after = [Node(self.type, function, (earlier[x], *others[x]), results=x, **settings) for x in others]
        return [replace(self, results=results, writes=writes), *after]

    def __repr__(self) -> str:
        args, kwargs = mapped(_Shown, (self.args, self.kwargs))
        arguments = ", ".join([*map(repr, args), *[f"{key}={value!r}" for key, value in kwargs.items()]])
        call = f"{self.type}({arguments})"
        return f"{', '.join([slot.declaration() for slot in self.outputs])} = {call}" if self.outputs else call


@dataclass(eq=False)
class ArrayNode(Node):
    """Its function takes and gives the backend's arrays in place of tensors, so it knows nothing of the tape."""

    grad_enabled: bool = False
    traceable: bool = True
    is_shielded: bool = False
    """Whether a run must call it in the backend's `scope`."""


@dataclass(eq=False)
class Graph:
    """A function from `inputs` to `outputs`. As an argument of a node, it is a branch or the body of a loop."""

    nodes: list[Node]
    inputs: Sequence[Any]
    outputs: list[Any]
    guards: Sequence[Unknown] = ()
    """Comparisons of sizes that lowering took to hold. For other sizes, the calls raise or run other primitives."""
    measured: Sequence[Slot] = ()
    """Slots whose sizes no input has, and that later nodes may need without reading the slots."""

    @cached_property
    def captured(self) -> list[Source]:
        """What it reads from outside."""
        own = {id(slot) for slot in (*self.inputs, *[slot for node in self.nodes for slot in node.outputs])}
        read = [*[source for node in self.nodes for source in node.inputs], *leaves(self.outputs, Slot | Tensor)]
        return distinct([source for source in read if id(source) not in own])

    def walk(self) -> Iterator[Node]:
        """Every node, those of its branches and loops too."""
        for node in self.nodes:
            yield node
            for graph in node.graphs:
                yield from graph.walk()

    def __repr__(self) -> str:
        body = "\n".join([*map(repr, self.nodes), f"return {mapped(_Shown, self.outputs)}"])
        return f"{mapped(_Shown, self.inputs)} {{\n{textwrap.indent(body, '    ')}\n}}"


def primitive_node(primitive: Primitive, inputs: Sequence[Any], attributes: dict[str, Any], call: Node) -> Node:
    """A node without results yet, which comes from `call`."""
    node = Node(primitive.name, primitive.call, (*inputs,), attributes, primitive=primitive, call=call, line=call.line)
    node.grad_enabled, node.traceable = call.grad_enabled, True
    return node


class _Shown:
    def __init__(self, leaf: Any) -> None:
        self.leaf = leaf

    def __repr__(self) -> str:
        if isinstance(self.leaf, Slot | Tensor):
            return self.leaf.name
        return repr(self.leaf) if isinstance(self.leaf, Graph) else " ".join(reprlib.repr(self.leaf).split())


def distinct(items: Iterable[Any]) -> list[Any]:
    """By identity, since `==` on tensors is an op."""
    return list({id(item): item for item in items}.values())


def has_effect(node: Node) -> bool:
    return node.has_effect


def leading_to(nodes: Sequence[Node], wanted: Iterable[Any], keep: Callable[[Node], bool] = has_effect) -> list[Node]:
    """Pruning: the nodes that `keep` accepts, and all that these or the `wanted` slots depend on, in order."""
    read, kept = set(map(id, wanted)), []
    for node in reversed(nodes):
        if keep(node) or not read.isdisjoint(map(id, node.outputs)):
            kept.append(node)
            read.update(map(id, node.inputs))
    return kept[::-1]
