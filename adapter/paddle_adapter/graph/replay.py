"""Turning nodes into one Python function, so that a run costs no more than the same calls made by hand.

The source holds only names that are made up here; every function and constant reaches it through its globals.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from keyword import iskeyword
from traceback import walk_tb
from typing import Any

from paddle_adapter.core import alias, copy
from paddle_adapter.core.graph import grad_mode
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.nodes import Graph, Node, Slot, leading_to


def _flagged(x: Any, stop_gradient: bool) -> Any:
    if type(x) is list:  # a tensor array, whose items keep their history unless it stops gradients
        return [_flagged(item, True) for item in x] if stop_gradient else x
    if x.stop_gradient == stop_gradient:
        return x
    twin = alias(x)
    twin.stop_gradient = stop_gradient
    return twin


class _Writer:
    def __init__(self) -> None:
        self.names: dict[str, Any] = {"copy": copy, "flagged": _flagged, "tape": grad_mode.set, "partial": partial}
        self.variables: dict[Slot, str] = {}
        self.lines: list[str] = []
        self.node_at_line: dict[int, Node] = {}

    def variable(self, slot: Slot) -> str:
        return self.variables.setdefault(slot, f"v{len(self.variables)}")

    def constant(self, value: Any) -> str:
        name = f"c{len(self.names)}"
        self.names[name] = value
        return name

    def expression(self, nest: Any, taped: bool, renamed: dict[Slot, Slot]) -> str:
        if isinstance(nest, Slot):
            return self.variable(renamed.get(nest, nest))
        if isinstance(nest, Graph):
            captured = [source for source in nest.captured if isinstance(source, Slot)]
            function = compiled(nest.nodes, [*captured, *nest.parameters], nest.results, nested=True, taped=taped)
            return f"partial({', '.join([self.constant(function), *map(self.variable, captured)])})"
        if not leaves(nest, Slot | Graph):
            return self.constant(nest)
        if isinstance(nest, dict):
            pairs = [f"{self.constant(key)}: {self.expression(item, taped, renamed)}" for key, item in nest.items()]
            return f"{{{', '.join(pairs)}}}"
        items = (nest.start, nest.stop, nest.step) if isinstance(nest, slice) else nest
        inside = "".join([f"{self.expression(item, taped, renamed)}, " for item in items])
        return (
            f"slice({inside})"
            if isinstance(nest, slice)
            else f"[{inside}]"
            if isinstance(nest, list)
            else f"({inside})"
        )

    def call(self, node: Node, taped: bool, extra: dict[str, Any]) -> None:
        for source, target in node.writes.items():
            self.lines.append(f"{self.variable(target)} = copy({self.variable(source)})")
        arguments = [self.expression(argument, taped, node.writes) for argument in node.args]
        for key, argument in (node.kwargs | extra).items():
            value = self.expression(argument, taped, node.writes)
            arguments.append(f"{key}={value}" if _is_plain_name(key) else f"**{{{self.constant(key)}: {value}}}")
        # The decorator's work was done when the call was recorded.
        function = node.function.__wrapped__ if hasattr(node.function, "mutates") else node.function  # type: ignore[attr-defined]
        text = f"{self.constant(function)}({', '.join(arguments)})"
        if isinstance(node.results, Slot):
            text = f"{self.variable(node.results)} = {text}"
        elif leaves(node.results, Slot):
            is_flat = isinstance(node.results, list | tuple) and len(leaves(node.results)) == len(node.results)
            is_flat = is_flat and not any([isinstance(item, list | tuple | dict) for item in node.results])
            targets = [self.variable(leaf) if isinstance(leaf, Slot) else "_" for leaf in leaves(node.results)]
            text = f"[{', '.join(targets)}] = {text if is_flat else f'{self.constant(leaves)}({text})'}"
        self.lines.append(text)
        self.node_at_line[len(self.lines) + 1] = node

    def impose_flags(self, slots: Sequence[Slot]) -> None:
        for slot in slots:
            if slot.flag_was_set:
                self.lines.append(f"{self.variable(slot)} = flagged({self.variable(slot)}, {slot.stop_gradient})")


def _is_plain_name(key: str) -> bool:
    return key.isascii() and key.isidentifier() and not iskeyword(key)


def compiled(
    nodes: Sequence[Node],
    parameters: Sequence[Slot],
    results: Sequence[Any],
    *,
    nested: bool = False,
    taped: bool = False,
) -> Callable[..., list[Any]]:
    """The function from `parameters` to `results`. It drops each value after its last use.

    It must be called with the tape on if `taped` and off otherwise, and leaves it so. Only the nodes whose
    history a later node reads write any.
    """
    readers = [node for node in nodes if node.differentiates]
    read = [*(leaves(results) if taped else ()), *[source for node in readers for source in node.inputs]]
    on_tape = set(leading_to(nodes, read, lambda node: False))
    last_use = {slot: node for node in nodes for slot in (*node.inputs, *node.outputs) if isinstance(slot, Slot)}
    kept = set(leaves(results, Slot))
    writer, tape_is_on = _Writer(), taped
    header = f"def run({', '.join(map(writer.variable, parameters))}):"
    if readers or taped:
        writer.impose_flags(parameters)
    for node in nodes:
        if tape_is_on != (node in on_tape and node.grad_enabled):
            tape_is_on = not tape_is_on
            writer.lines.append(f"tape({tape_is_on})")
        reads_directly = node.differentiates and not node.graphs
        is_last_reader = reads_directly and node is readers[-1] and not nested
        writer.call(node, tape_is_on, {"retain_graph": not is_last_reader} if reads_directly else {})
        if node in on_tape:
            writer.impose_flags(node.outputs)
        slots = [slot for slot in (*node.inputs, *node.outputs) if isinstance(slot, Slot)]
        if dead := [slot for slot in slots if last_use[slot] is node and slot not in kept]:
            writer.lines.append(f"del {', '.join(map(writer.variable, dead))}")
    if tape_is_on != taped:
        writer.lines.append(f"tape({taped})")
    writer.lines.append(f"return {writer.expression(list(results), taped, {})}")
    exec(compile("\n    ".join([header, *writer.lines]), "<program>", "exec"), writer.names)
    writer.names["node_at_line"] = writer.node_at_line
    return writer.names["run"]


def failed_node(error: BaseException) -> Node | None:
    """The innermost node that was running when `error` was raised."""
    node = None
    for frame, line in walk_tb(error.__traceback__):
        if frame.f_code.co_filename == "<program>":
            node = frame.f_globals["node_at_line"].get(line)
    return node
