"""Nodes whose gradient is a function of the user's, and not that of their ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, NoReturn

from paddle_adapter.core import Tensor, alias, filled_like, invalid, unsupported
from paddle_adapter.core.tape import Node as TapeNode
from paddle_adapter.core.tape import attach_all, edge, grad_enabled, grad_mode
from paddle_adapter.graph.nodes import Graph, Node, Slot, has_effect


def with_own_gradient(
    name: str,
    inputs: Sequence[Tensor],
    outputs: Sequence[Tensor],
    backward: Callable[..., Sequence[Tensor | None]] | None,
) -> list[Tensor]:
    """Twins of `outputs` whose history is only `backward`: from a gradient for each to one for each input."""
    plain = list(map(alias, outputs))

    def pullback(grads: dict[int, Tensor], wanted: Sequence[bool]) -> Sequence[Tensor | None]:
        assert backward is not None
        token = grad_mode.set(grad_enabled())  # a graph may switch the tape
        try:
            found = backward(*[grads[at] if at in grads else filled_like(out, 0) for at, out in enumerate(plain)])
        finally:
            grad_mode.reset(token)
        if len(found) != len(inputs):
            raise invalid(f"The backward function of {name} gave {len(found)} gradients for {len(inputs)} inputs")
        return found

    twins, edges = list(map(alias, outputs)), list(map(edge, inputs))
    if backward is not None and grad_enabled() and any([source is not None for source in edges]):
        attach_all(twins, TapeNode(name, edges, pullback))
    return twins


def py_layer(forward: Callable[..., Any], backward: Callable[..., Any] | None, *inputs: Tensor) -> list[Tensor]:
    return with_own_gradient("static_pylayer", inputs, forward(*map(alias, inputs)), backward)


def lost_backward(*grads: Tensor) -> NoReturn:
    raise unsupported(
        "The gradient cannot pass a PyLayer of an exported model, since the files do not hold its backward. "
        "Set stop_gradient on the inputs and parameters that come before it."
    )


def py_layer_node(function: Callable[..., Any], forward: Graph, backward: Any, inputs: Sequence[Any]) -> Node:
    """For a `forward` that reads the inputs from outside, as a branch does, and so ignores its own."""
    ignored = [copy(x) if isinstance(x, Slot) else Slot("argument", x) for x in inputs]
    node = Node("static_pylayer", function, (Graph(forward.nodes, ignored, forward.outputs), backward, *inputs))
    node.has_effect = any(map(has_effect, forward.nodes))
    return node
