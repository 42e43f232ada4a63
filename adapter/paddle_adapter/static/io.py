"""Saving and loading the state of a program, in Paddle's files."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.framework import io
from paddle_adapter.graph.programs.named_state import assign_state, program_state
from paddle_adapter.graph.programs.program import Program
from paddle_adapter.static.executor import Executor
from paddle_adapter.static.exporting import save_inference_model as save_inference_model

_SUFFIXES = {"param": ".pdparams", "opt": ".pdopt"}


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
