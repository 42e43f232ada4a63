"""Saving and loading the state of a program, in Paddle's files."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, invalid, wrong_type
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.unsupported_names import unsupported_name
from paddle_adapter.framework import io
from paddle_adapter.static.executor import Executor
from paddle_adapter.static.program import Program
from paddle_adapter.static.scope import Scope, global_scope, overwrite, read_for

save_inference_model = unsupported_name("paddle.static.save_inference_model")
_SUFFIXES = {"param": ".pdparams", "opt": ".pdopt"}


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


def _stem(model_path: str | os.PathLike[str]) -> str:
    path = os.fspath(model_path)
    stem, suffix = os.path.splitext(path)
    return stem if suffix in _SUFFIXES.values() else path


def save(program: Program, model_path: str, protocol: int = 4, **configs: Any) -> None:
    """Write the parameters to `model_path.pdparams`, and the rest of the state to `model_path.pdopt`."""
    protocol = configs.pop("pickle_protocol", protocol)
    if configs:
        raise invalid(f"static.save has no setting {min(configs)!r}")
    if not os.path.basename(model_path):
        raise invalid(f"static.save needs a path that ends in a file name, not {model_path!r}")
    for mode, suffix in _SUFFIXES.items():
        arrays = {name: np.array(value) for name, value in program_state(program, mode, None).items()}
        io.save(arrays, os.fspath(model_path) + suffix, protocol)


def load_program_state(model_path: str, var_list: Sequence[Tensor] | None = None) -> dict[str, np.ndarray]:
    """What `static.save` wrote, by name; with `var_list`, only for those tensors."""
    stem = _stem(model_path)
    with eagerly():
        state = io.load(f"{stem}.pdparams", return_numpy=True)
        if os.path.exists(f"{stem}.pdopt"):
            state |= io.load(f"{stem}.pdopt", return_numpy=True)
    if var_list is None:
        return state
    _check_complete(var_list, state, stem)
    return {tensor.name: state[tensor.name] for tensor in var_list}


def _check_complete(tensors: Sequence[Tensor], state: Mapping[str, Any], stem: str) -> None:
    if missing := [tensor.name for tensor in tensors if tensor.name not in state]:
        raise invalid(f"The files at {stem} have no values for {', '.join(missing)}")


def set_program_state(program: Program, state_dict: Mapping[str, Any]) -> None:
    """Give the program's state the values that `state_dict` has for it."""
    assign_state(program, state_dict)


def load(
    program: Program, model_path: str, executor: Executor | None = None, var_list: Sequence[Tensor] | None = None
) -> None:
    """Restore what `static.save` wrote: all of the program's state, or only `var_list`."""
    state = load_program_state(model_path, var_list)
    if var_list is None and isinstance(program, Program):
        _check_complete(program.all_parameters(), state, _stem(model_path))
    assign_state(program, state)
