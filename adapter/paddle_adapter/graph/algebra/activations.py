"""Activations that a model spells out, such as `x * sigmoid(x)`, as one primitive."""

from __future__ import annotations

import math
from typing import Any

from paddle_adapter.core import same_shape
from paddle_adapter.graph.algebra.rewriting import Surroundings, instead_of, is_for_inference, leading_up_to, name_of
from paddle_adapter.graph.algebra.terms import Line, line_to, step_of
from paddle_adapter.graph.nodes import Node, Slot

_GATES: dict[tuple[str, str], tuple[str | None, list[float]]] = {
    ("sigmoid", "x"): ("silu", [1, 0, 1, 0]),
    ("ramp", "x"): ("hardswish", [1 / 6, 0.5, 1, 0]),
    ("erf", "x"): ("gelu", [math.sqrt(0.5), 0, 0.5, 0.5]),
    ("tanh", "cubic"): ("gelu_tanh", [math.sqrt(2 / math.pi), 0, 0.5, 0.5]),
}
"""Each activation is `x * (c * curve(a * u + b) + d)`. For a curve and its `u`: the activation, and a, b, c and d."""
_CURVES = ("sigmoid", "erf", "tanh", "hardsigmoid", "hardtanh", "between")


def _are_close(numbers: list[float], expected: list[float]) -> bool:
    """As close as the float32 of a model's file brings them."""
    return all([math.isclose(number, one, rel_tol=4e-7) for number, one in zip(numbers, expected)])


def _cubed(source: Any, around: Surroundings) -> Any:
    node = around.maker(source, "fixed_power", "multiply")
    if node is None or name_of(node) == "fixed_power":
        return node.args[0] if node and node.kwargs["exponent"] == 3 else None
    for x, other in (node.args, node.args[::-1]):
        if (square := around.maker(other, "multiply")) and square.args[0] is square.args[1] is x:
            return x
    return None


def _is_cubic(source: Any, x: Slot, around: Surroundings) -> bool:
    """Whether `source` is `x + 0.044715 * x ** 3`."""
    node = around.maker(source, "add")
    if node is None or not any([term is x for term in node.args]):
        return False
    cube = line_to(node.args[node.args[0] is x], around, offsets=False)
    return _are_close([cube.slope], [0.044715]) and _cubed(cube.x, around) is x


def _activation(x: Slot, gate: Line, around: Surroundings) -> str | None:
    """The activation that is `x * gate`."""
    if (node := around.maker(gate.x, *_CURVES)) is None:
        return None
    curve, (c, d) = name_of(node), gate[1:]
    u, a, b = Line(x) if node.args[0] is x else line_to(node.args[0], around)
    if curve == "hardsigmoid":
        slope, offset = node.kwargs["settings"]
        curve, a, b = "ramp", a * slope, b * slope + offset
    elif curve in ("hardtanh", "between"):
        if tuple(node.kwargs.get("settings") or (node.kwargs["low"], node.kwargs["high"])) != (0, 6):
            return None
        curve, a, b, c = "ramp", a / 6, b / 6, c * 6
    form = "x" if u is x else "cubic" if _is_cubic(u, x, around) else ""
    name, expected = _GATES.get((curve, form), (None, []))
    return name if _are_close([a, b, c, d], expected) else None


def as_activation(node: Node, around: Surroundings) -> list[Node] | None:
    if name_of(node) not in ("multiply", "divide") or not is_for_inference(node):
        return None
    product: Node | None = node
    scale = 1.0
    if last := step_of(node):
        before = line_to(last.x, around, offsets=False)
        product, scale = around.maker(before.x, "multiply"), last.slope * before.slope
    if product is None or name_of(product) != "multiply" or len(product.inputs) != 2:
        return None
    for first, second in (product.args, product.args[::-1]):
        factor, gate = line_to(first, around, offsets=False), line_to(second, around)
        if isinstance(factor.x, Slot):
            times = scale * factor.slope
            if name := _activation(factor.x, Line(gate.x, gate.slope * times, gate.offset * times), around):
                return [instead_of(node, name, factor.x)]
    return None


def with_gate_merged(node: Node, around: Surroundings) -> list[Node] | None:
    """`x + x * gate` is `x * (gate + 1)`, which saves a pass where the gate is smaller than `x`."""
    if name_of(node) != "add" or not is_for_inference(node):
        return None
    for x, other in (node.args, node.args[::-1]):
        if (product := around.maker(other, "multiply")) and any([factor is x for factor in product.args]):
            gate = product.args[product.args[0] is x]
            if isinstance(gate, Slot) and not same_shape(gate.shape, node.results.shape):
                raised = leading_up_to(node, gate.shape, "add", gate, 1.0)
                return [raised, instead_of(node, "multiply", x, raised.results)]
    return None
