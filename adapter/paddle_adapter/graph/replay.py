"""Turning a lowered graph into one Python function, so that a run costs less than the same calls made by hand.

The source holds only names that are made up here; every function and constant reaches it through its globals.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from keyword import iskeyword
from traceback import walk_tb
from typing import Any

from paddle_adapter.core import Backend, Unknown, copy, wrap
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.graph.attributes import sizes_in, with_sizes
from paddle_adapter.graph.bare import on_arrays
from paddle_adapter.graph.nodes import ArrayNode, Graph, Holds, Node, Slot, holds
from paddle_backends.unknown import Atom, evaluate


class Replay:
    """`run(self.sized(sizes), *inputs)` gives the graph's outputs, and drops each value after its last use.

    It must be called with the tape on if `taped` and off otherwise, and leaves it so.
    """

    def __init__(self, graph: Graph, b: Backend, taped: bool, has_sizes: bool) -> None:
        writer = _Writer(b, has_sizes)
        header = f"def run(sized, {', '.join(map(writer.variable, graph.inputs))}):"
        writer.body(on_arrays(graph, b), taped)
        exec(compile("\n    ".join([header, *writer.lines]), "<program>", "exec"), writer.names)
        self.run: Callable[..., list[Any]] = writer.names.pop("run")
        self._sized = writer.sized

    def sized(self, sizes: Mapping[Atom, int]) -> list[Any]:
        """The arguments that depend on sizes, for these."""
        known: dict[Any, Any] = {}

        def value_of(size: Unknown) -> Any:
            key = size.key
            return known[key] if key in known else known.setdefault(key, evaluate(size, sizes))

        return with_sizes(self._sized, value_of)


class _Writer:
    def __init__(self, b: Backend, has_sizes: bool) -> None:
        self.node_at_line: dict[int, Node] = {}
        self.names: dict[str, Any] = {"copy": copy, "wrap": wrap, "tape": grad_mode.set, "b": b}
        self.names["node_at_line"] = self.node_at_line
        self.has_sizes = has_sizes
        self.sized: list[Any] = []
        self.variables: dict[Slot, str] = {}
        self.bare: set[Slot] = set()
        """The slots whose variables hold arrays so far."""
        self.lines = ["shielded = b.scope().run"]

    def variable(self, slot: Slot) -> str:
        return self.variables.setdefault(slot, f"v{len(self.variables)}")

    def constant(self, value: Any) -> str:
        if self.has_sizes and sizes_in(value):
            self.sized.append(value)
            return f"sized[{len(self.sized) - 1}]"
        name = f"c{len(self.names)}"
        self.names[name] = value
        return name

    def array(self, slot: Slot) -> str:
        return self.variable(slot) + "._array" * (slot not in self.bare and holds(slot) is not Holds.SAVED)

    def wrap(self, sources: Iterable[Any]) -> None:
        for slot in sources:
            if isinstance(slot, Slot) and slot in self.bare:
                self.bare.remove(slot)
                self.lines.append(f"{self.variable(slot)} = wrap(b, {self.variable(slot)})")

    def expression(self, nest: Any, name: Callable[[Slot], str]) -> str:
        if isinstance(nest, Slot):
            return name(nest)
        if not isinstance(nest, (list, tuple, dict, slice)) or not leaves(nest, Slot):
            return self.constant(nest)
        if isinstance(nest, dict):
            pairs = [f"{self.constant(key)}: {self.expression(item, name)}" for key, item in nest.items()]
            return f"{{{', '.join(pairs)}}}"
        items = (nest.start, nest.stop, nest.step) if isinstance(nest, slice) else nest
        inside = "".join([f"{self.expression(item, name)}, " for item in items])
        return f"[{inside}]" if isinstance(nest, list) else f"{'slice' * isinstance(nest, slice)}({inside})"

    def call(self, node: Node) -> None:
        is_bare = isinstance(node, ArrayNode)

        def name(slot: Slot) -> str:
            return self.array(slot) if is_bare else self.variable(node.writes.get(slot, slot))

        if is_bare:
            self.bare.update([slot for slot in node.outputs if holds(slot) is not Holds.SAVED])
        else:
            self.wrap(node.inputs)
        for source, target in node.writes.items():
            self.lines.append(f"{self.variable(target)} = copy({self.variable(source)})")
        arguments = [self.expression(argument, name) for argument in node.args] or ["b"] * bool(node.primitive)
        for key, argument in node.kwargs.items():
            value = self.expression(argument, name)
            arguments.append(f"{key}={value}" if _is_plain_name(key) else f"**{{{self.constant(key)}: {value}}}")
        # The decorator's work was done when the call was recorded.
        function = node.function.__wrapped__ if hasattr(node.function, "mutates") else node.function  # type: ignore[attr-defined]
        if isinstance(node, ArrayNode) and node.is_shielded:
            text = f"shielded({', '.join([self.constant(function), *arguments])})"
        else:
            text = f"{self.constant(function)}({', '.join(arguments)})"
        if isinstance(node.results, Slot):
            text = f"{self.variable(node.results)} = {text}"
        elif leaves(node.results, Slot):
            targets = [self.variable(leaf) if isinstance(leaf, Slot) else "_" for leaf in leaves(node.results)]
            text = f"[{', '.join(targets)}] = {text if node.has_flat_results else f'{self.constant(leaves)}({text})'}"
        self.lines.append(text)
        self.node_at_line[len(self.lines) + 1] = node

    def body(self, graph: Graph, taped: bool) -> None:
        last_use = {slot: node for node in graph.nodes for slot in _slots(node)}
        kept, tape_is_on = set(leaves(graph.outputs, Slot)), taped
        for node in graph.nodes:
            if tape_is_on != node.grad_enabled and not isinstance(node, ArrayNode):
                tape_is_on = node.grad_enabled
                self.lines.append(f"tape({tape_is_on})")
            self.call(node)
            if dead := [slot for slot in _slots(node) if last_use[slot] is node and slot not in kept]:
                self.lines.append(f"del {', '.join(map(self.variable, dead))}")
        if tape_is_on != taped:
            self.lines.append(f"tape({taped})")
        self.wrap(leaves(graph.outputs))
        self.lines.append(f"return [{', '.join([self.expression(output, self.variable) for output in graph.outputs])}]")


def _slots(node: Node) -> list[Slot]:
    return [slot for slot in (*node.inputs, *node.outputs) if isinstance(slot, Slot)]


@cache
def _is_plain_name(key: str) -> bool:
    return key.isascii() and key.isidentifier() and not iskeyword(key)


def failed_nodes(error: BaseException) -> list[Node]:
    """The nodes that were running when `error` was raised, the outermost first."""
    places = [place for place in walk_tb(error.__traceback__) if place[0].f_code.co_filename == "<program>"]
    return [node for frame, line in places if (node := frame.f_globals["node_at_line"].get(line))]
