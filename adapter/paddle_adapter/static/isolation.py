"""Keeping what a run has read from a parameter apart from the later writes to that parameter."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy as shallow_copy
from dataclasses import replace
from typing import Any

from paddle_adapter.core import Tensor, copy
from paddle_adapter.core.nests import mapped, refilled
from paddle_adapter.static.steps import Step, Subprogram
from paddle_adapter.static.value import Slot


def unshared(x: Any, *state: Tensor) -> Any:
    """`x`, or a copy if it is in the memory of any of `state`."""
    if type(x) is list:  # a tensor array
        return [unshared(item, *state) for item in x]
    for other in state:
        if x is other or (x._storage is not None and x._storage is other._storage):
            return copy(x)
    return x


def apart_from_state(steps: Sequence[Step], written: set[int] | None = None) -> list[Step]:
    """`steps`, where no result is a view of a real tensor that any of them writes to."""
    if written is None:
        written = {id(x) for step in steps if step.has_effect for x in step.inputs if isinstance(x, Tensor)}

    def convert(leaf: Any) -> Any:
        return replace(leaf, steps=apart_from_state(leaf.steps, written)) if isinstance(leaf, Subprogram) else leaf

    kept = []
    for step in steps:
        state = [source for source in step.inputs if id(source) in written]
        if not state or step.type == "gradients":
            kept.append(step)
            continue
        args, kwargs = mapped(convert, (step.args, step.kwargs))
        shared = {slot: shallow_copy(slot) for slot in step.outputs if slot not in step.writes.values()}
        results = refilled(step.results, shared.values(), Slot)
        kept.append(replace(step, args=args, kwargs=kwargs, results=results))
        for slot, source in shared.items():
            kept.append(Step(step.type, unshared, (source, *state), results=slot, grad_enabled=step.grad_enabled))
    return kept
