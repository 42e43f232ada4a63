"""The files of `Model.save`: .pdparams, .pdopt and .pdscaler beside one prefix."""

from __future__ import annotations

import os
import re
import warnings
from typing import TYPE_CHECKING

from paddle_adapter.core import Tensor
from paddle_adapter.framework.io import load, save

if TYPE_CHECKING:
    from paddle_adapter.hapi.model import Model


def write(model: Model, prefix: str) -> None:
    if not os.path.basename(prefix):
        raise ValueError(f"Model.save needs a path that ends in a file prefix, such as 'folder/final', not {prefix!r}")
    save(model.network.state_dict(), f"{prefix}.pdparams")
    for suffix, part in ((".pdopt", model._optimizer), (".pdscaler", model._scaler)):
        if part is not None and (state := part.state_dict()):
            save(state, prefix + suffix)


def read(model: Model, path: str, skip_mismatch: bool, reset_optimizer: bool) -> None:
    """Every file is read and checked before a weight changes."""
    prefix = re.sub(r"\.pd(params|opt|model)$", "", path)
    if not os.path.isfile(f"{prefix}.pdparams"):
        raise AssertionError(f"There is no checkpoint {prefix}.pdparams")
    saved = load(f"{prefix}.pdparams")
    if not isinstance(saved, dict):
        raise ValueError(f"{prefix}.pdparams holds a {type(saved).__name__}, not a state dict")
    matches = []
    for key, target in model.network.state_dict().items():
        found = saved.get(key)
        if isinstance(found, Tensor) and found.shape == target.shape:
            matches.append((target, found.astype(target.dtype)))
            continue
        problem = f"{prefix}.pdparams has no {key}"
        if isinstance(found, Tensor):
            problem = f"{key} has the shape {list(target.shape)}, but {list(found.shape)} in {prefix}.pdparams"
        if not skip_mismatch:
            raise ValueError(problem)
        warnings.warn(f"Skipped: {problem}", stacklevel=4)
        reset_optimizer = True
    optimizer_state, scaler_state = [
        load(prefix + suffix) if is_wanted and os.path.isfile(prefix + suffix) else None
        for suffix, is_wanted in ((".pdopt", model._optimizer and not reset_optimizer), (".pdscaler", model._scaler))
    ]
    if optimizer_state:
        model._optimizer.set_state_dict(optimizer_state)
    if scaler_state and model._scaler:
        model._scaler.load_state_dict(scaler_state)
    for target, values in matches:
        target.set_value(values)
