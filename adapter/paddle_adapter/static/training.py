"""Adding an optimizer's step to a program."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.static.backward import append_backward
from paddle_adapter.static.program import Program, default_main_program, program_guard
from paddle_adapter.static.recording import append, keep_memory
from paddle_adapter.static.steps import Step


def accumulators(optimizer: Any) -> dict[str, Any]:
    """What it remembers, under Paddle's names."""
    saved = optimizer._saved_state()
    return {master.name: master for master in saved.pop("master_weights", {}).values()} | saved


def apply_gradients(optimizer: Any, params_grads: Sequence[tuple[Tensor, Tensor | None]]) -> list[Step]:
    """Have each run update the parameters with these gradients."""
    pairs = [(parameter, grad) for parameter, grad in params_grads if grad is not None]
    step = Step(type(optimizer).__name__.lower(), optimizer._apply_gradients, (pairs,), has_effect=True, trains=True)
    append(step)
    parameters = [parameter for parameter, _ in step.args[0]]
    default_main_program().optimizers.append((optimizer, parameters))
    keep_memory(optimizer, lambda: optimizer._start_afresh(parameters), lambda: accumulators(optimizer))
    return [step]


def minimize(
    optimizer: Any,
    loss: Any,
    startup_program: Program | None,
    parameters: Sequence[Tensor | str] | None,
    no_grad_set: Collection[Tensor | str] | None,
) -> tuple[list[Step], list[tuple[Tensor, Tensor]]]:
    """`Optimizer.minimize` in static mode."""
    pairs = append_backward(loss, parameters, no_grad_set)
    with program_guard(loss.block.program, startup_program):
        return apply_gradients(optimizer, pairs), pairs
