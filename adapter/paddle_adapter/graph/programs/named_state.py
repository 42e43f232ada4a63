"""A program's state by name, as `state_dict` and Paddle's files have it."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

from paddle_adapter.core import Tensor, invalid, wrong_type
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.graph.programs.program import Program
from paddle_adapter.graph.programs.scope import Scope, global_scope, overwrite, read_for


def _state_in(program: Program, scope: Scope | None) -> list[Tensor]:
    if not isinstance(program, Program):
        raise wrong_type(f"A Program is needed, not {type(program).__name__}")
    (scope or global_scope()).take_over(program.state | program.memories)
    return [tensor for tensor in program.state.values() if tensor.persistable]


def program_state(program: Program, mode: str, scope: Scope | None) -> dict[str, Any]:
    if mode not in ("param", "opt", "all"):
        raise invalid(f"The mode of state_dict is 'param', 'opt' or 'all', not {mode!r}")
    state = _state_in(program, scope)
    parameters = {tensor.name: tensor for tensor in program.all_parameters()}
    others = {tensor.name: tensor for tensor in state if tensor.name not in parameters}
    for memory in program.memories.values():
        others |= memory.tensors()
    return {"param": parameters, "opt": others, "all": parameters | others}[mode]


def assign_state(program: Program, state: Mapping[str, Any], scope: Scope | None = None) -> None:
    """Set what `state` has values for. If any does not fit, nothing changes."""
    tensors = [tensor for tensor in _state_in(program, scope) if tensor.name in state]
    values = [read_for(tensor, state[tensor.name]) for tensor in tensors]
    unused = set(state) - {tensor.name for tensor in tensors}
    for optimizer, parameters in program.optimizers:
        prefixes = tuple([f"{parameter.name}_" for parameter in parameters])
        if own := {name: state[name] for name in unused if name.startswith(prefixes)}:
            unused -= own.keys()
            masters = {x.name: own.pop(key) for x in parameters if (key := f"{x.name}_fp32_master_0") in own}
            with eagerly():
                optimizer._load_state(own | {"master_weights": masters}, parameters)
    for tensor, value in zip(tensors, values):
        overwrite(tensor, value)
    if unused and not tensors:
        warnings.warn(f"The program has none of the given names, such as {min(unused)}; nothing was set", stacklevel=3)
