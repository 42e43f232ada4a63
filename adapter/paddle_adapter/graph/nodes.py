"""What a graph is made of: nodes, the slots that they fill, and the graphs that branches and loops take."""

from __future__ import annotations

import reprlib
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor
from paddle_adapter.core.nests import leaves, mapped


class Holds(Enum):
    """What a slot has in a run. The shape and dtype of a tensor array are those of its items."""

    TENSOR = auto()
    ARRAY = auto()
    EMPTY_ARRAY = auto()
    """Nothing was written to it, so its shape means nothing."""


def holds(x: object) -> Holds:
    return getattr(x, "_holds", Holds.TENSOR)


class Slot:
    """One result of a run. It is assigned once: a write to a Value gives that Value another slot."""

    node: Node | None = None
    """None for a feed, or for an argument of a graph."""
    flag_was_set = False
    """Whether `stop_gradient` is the user's choice, which a replay must then impose."""
    stops_gradient = False
    """Whether gradients end here even if the node's inputs want them."""
    is_feed = False

    def __init__(self, name: str, like: Tensor) -> None:
        self.name, self.shape, self.dtype, self.stop_gradient = name, like._shape, like.dtype, like.stop_gradient
        self._holds = holds(like)

    def set_stop_gradient(self, flag: bool) -> None:
        self.stop_gradient = self.stops_gradient = flag
        self.flag_was_set = True

    def __repr__(self) -> str:
        return self.name

    def declaration(self) -> str:
        kind = "" if self._holds is Holds.TENSOR else "array of "
        return f"{self.name}: {kind}{self.dtype.label}{list(self.shape)}"


Source: TypeAlias = Slot | Tensor
"""What a node reads: a result of this run, or a real tensor such as a parameter."""


@dataclass(eq=False)
class Node:
    """`results = function(*args, **kwargs)`, with slots where the tensors of a run go."""

    type: str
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

    def name(self) -> str:
        return self.type

    @cached_property
    def graphs(self) -> list[Graph]:
        return leaves((self.args, self.kwargs), Graph)

    @cached_property
    def inputs(self) -> list[Source]:
        captured = [source for graph in self.graphs for source in graph.captured]
        return distinct([*leaves((self.args, self.kwargs), Slot | Tensor), *captured])

    @cached_property
    def outputs(self) -> list[Slot]:
        return [*leaves(self.results, Slot), *self.writes.values()]

    def __repr__(self) -> str:
        args, kwargs = mapped(_Shown, (self.args, self.kwargs))
        arguments = ", ".join([*map(repr, args), *[f"{key}={value!r}" for key, value in kwargs.items()]])
        call = f"{self.type}({arguments})"
        return f"{', '.join([slot.declaration() for slot in self.outputs])} = {call}" if self.outputs else call


@dataclass(eq=False)
class Graph:
    """A branch or a loop's body. A node's function gets it as a function from `parameters` to `results`."""

    nodes: list[Node]
    parameters: list[Slot]
    results: list[Any]

    @cached_property
    def captured(self) -> list[Source]:
        """What it reads from outside."""
        own = {id(slot) for slot in (*self.parameters, *[slot for node in self.nodes for slot in node.outputs])}
        read = [*[source for node in self.nodes for source in node.inputs], *leaves(self.results, Slot | Tensor)]
        return distinct([source for source in read if id(source) not in own])

    def __repr__(self) -> str:
        body = "\n".join([*map(repr, self.nodes), f"return {mapped(_Shown, self.results)}"])
        return f"{self.parameters} {{\n{textwrap.indent(body, '    ')}\n}}"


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


def leading_to(nodes: Sequence[Node], wanted: Iterable[Any], keep: Callable[[Node], bool]) -> list[Node]:
    """The nodes that `keep` accepts, and all that these or the `wanted` slots depend on, in order."""
    read, kept = set(map(id, wanted)), []
    for node in reversed(nodes):
        if keep(node) or not read.isdisjoint(map(id, node.outputs)):
            kept.append(node)
            read.update(map(id, node.inputs))
    return kept[::-1]
