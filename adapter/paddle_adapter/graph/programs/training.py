"""Adding an optimizer's step to a program."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.graph.nodes import Node
from paddle_adapter.graph.programs.backward import append_backward
from paddle_adapter.graph.programs.program import Program, default_main_program, program_guard
from paddle_adapter.graph.programs.recording import append, keep_memory


def accumulators(optimizer: Any) -> dict[str, Any]:
    """What it remembers, under Paddle's names."""
    saved = optimizer._saved_state()
    return {master.name: master for master in saved.pop("master_weights", {}).values()} | saved


def apply_gradients(optimizer: Any, params_grads: Sequence[tuple[Tensor, Tensor | None]]) -> list[Node]:
    """Have each run update the parameters with these gradients."""
    pairs = [(parameter, grad) for parameter, grad in params_grads if grad is not None]
    node = Node(type(optimizer).__name__.lower(), optimizer._apply_gradients, (pairs,), has_effect=True, trains=True)
    append(node)
    remember(optimizer, [parameter for parameter, _ in node.args[0]])
    return [node]


def remember(optimizer: Any, parameters: list[Tensor]) -> None:
    """Make an optimizer's accumulators a part of the program's state."""
    default_main_program().optimizers.append((optimizer, parameters))
    keep_memory(optimizer, lambda: optimizer._start_afresh(parameters), lambda: accumulators(optimizer))


def minimize(
    optimizer: Any,
    loss: Any,
    startup_program: Program | None,
    parameters: Sequence[Tensor | str] | None,
    no_grad_set: Collection[Tensor | str] | None,
) -> tuple[list[Node], list[tuple[Tensor, Tensor]]]:
    """`Optimizer.minimize` in static mode."""
    pairs = append_backward(loss, parameters, no_grad_set)
    with program_guard(loss.block.program, startup_program):
        return apply_gradients(optimizer, pairs), pairs
