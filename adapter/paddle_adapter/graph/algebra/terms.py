"""Reading arithmetic with numbers off a graph, in whatever order the model spelt it."""

from __future__ import annotations

from typing import Any, NamedTuple

from paddle_adapter.graph.algebra.rewriting import Surroundings, name_of, number_in, shape_of
from paddle_adapter.graph.nodes import Node, Slot

ARITHMETIC = ("add", "subtract", "multiply", "divide")
_LONGEST_CHAIN = 8
"""Of steps that are read as one line. Each node of a longer chain would read it all again."""


def as_scale_and_offset(name: str, constant: Any, is_first: bool) -> tuple[Any, Any] | None:
    """What an op of `ARITHMETIC` does to its other operand, where `constant` is its first one or its second."""
    if name == "subtract":
        return (-1, constant) if is_first else (1, -constant)
    if name == "divide":
        return None if is_first or (type(constant) in (int, float) and not constant) else (1 / constant, 0)
    return (1, constant) if name == "add" else (constant, 0)


class Line(NamedTuple):
    """`slope * x + offset`."""

    x: Any
    slope: float = 1
    offset: float = 0


def step_of(node: Node) -> Line | None:
    """The line that `node` computes, if it is arithmetic with a number."""
    for at in (1, 0) if name_of(node) in ARITHMETIC else ():
        x, number = node.args[1 - at], number_in(node.args[at])
        if number is not None and isinstance(x, Slot) and len(x.shape) == len(shape_of(node.results)):
            return (both := as_scale_and_offset(name_of(node), number, at == 0)) and Line(x, *both)
    return None


def line_to(source: Any, around: Surroundings, *, offsets: bool = True) -> Line:
    """`source` as a line of the earliest slot that only numbers, and no other reader, separate it from."""
    line = Line(source)
    for _ in range(_LONGEST_CHAIN):
        step = (node := around.maker(line.x, *ARITHMETIC)) and step_of(node)
        if not step or (step.offset and not offsets):
            break
        line = Line(step.x, line.slope * step.slope, line.slope * step.offset + line.offset)
    return line
