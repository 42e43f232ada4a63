"""Loading a sharded checkpoint. Each rank reads what it needs from the files, so the ranks exchange nothing."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from paddle_adapter import tensor as ops
from paddle_adapter.core import Tensor, as_type, backend_at, invalid, wrap
from paddle_adapter.distributed.flex_checkpoint.folder import Folder
from paddle_adapter.framework.io import background
from paddle_adapter.sharded.rearranging import POWERS, Rearrangement, split_optimizer_key
from paddle_adapter.sharded.recipes import Recipe, maker
from paddle_adapter.sharded.weights import ShardedStateDict, ShardedWeight, as_sharded, flatten_state_dict
from paddle_adapter.tensor.creation.from_data import moved

Plan = dict[str, tuple[Recipe, str]]
"""For each target, its recipe and the suffix of the stored keys."""


def _opened(path: str | os.PathLike[str], unique_id: int | None, safetensors: bool) -> Folder:
    background.wait()
    return Folder(Path(path), unique_id, safetensors)


def _stored(folder: Folder, key: str) -> tuple[Recipe, str]:
    return Recipe(folder.shapes.get(key, ()), (key,)), ""


def _other_master_key(key: str) -> str:
    """Paddle has kept master weights both in a dict of their own and under a suffix."""
    parts = key.removesuffix("_fp32_master_0").split(".")
    if "master_weights" in parts:
        return ".".join([part for part in parts if part != "master_weights"]) + "_fp32_master_0"
    return ".".join([parts[0], "master_weights", *parts[1:]]) if key.endswith("_fp32_master_0") else key


def _by_key(folder: Folder, targets: ShardedStateDict, master_keys: bool) -> Plan:
    keys = {key: _other_master_key(key) if master_keys and key not in folder.shapes else key for key in targets}
    if missing := [key for key, stored in keys.items() if stored not in folder.shapes]:
        warnings.warn(f"The checkpoint lacks {', '.join(missing)}; these keep their values.", stacklevel=3)
    return {key: _stored(folder, stored) for key, stored in keys.items() if stored in folder.shapes}


def _by_statements(folder: Folder, targets: ShardedStateDict, config: Mapping[str, Any]) -> Plan:
    rearrangement, plan = Rearrangement(config, folder.shapes, targets, folder.ranks()), {}
    for key in targets:
        name, suffix = split_optimizer_key(key)
        if recipe := rearrangement.recipe_for(name):
            plan[key] = _stored(folder, recipe.sources[0] + suffix) if suffix in POWERS else (recipe, suffix)
    return plan


def _checked_maker(folder: Folder, plan: Plan) -> Callable[[Recipe, str], Tensor]:
    needed = {source + suffix: key for key, (recipe, suffix) in plan.items() for source in recipe.sources}
    for source, key in needed.items():
        if source not in folder.shapes:
            raise invalid(f"The checkpoint lacks {source!r}, which is needed for {key!r}")
        folder.check(source)
    b = backend_at("cpu")
    return maker(lambda key: wrap(b, b.from_host(folder.read(key))))


def _share(whole: Tensor, target: ShardedWeight) -> Tensor:
    if target.local_shape != tuple(target.global_shape):
        whole = whole[tuple([slice(at, at + length) for at, length in zip(target.global_offset, target.local_shape)])]
    return ops.reshape(whole, [-1])[target.flattened_range] if target.is_flattened else whole


def load_state_dict(
    state_dict: Mapping[str, Any],
    path: str | os.PathLike[str],
    process_group: Any = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    offload: bool = False,
    mw_name_compatibility: bool = True,
    aoa_config: Mapping[str, Any] | None = None,
    safetensors: bool = False,
    worker_groups: Any = None,
    comm_method: str = "broadcast",
) -> None:
    """Fill the tensors in place, by key or by the statements of `aoa_config`. If one does not fit, none changes.

    The files are always read on the CPU, as `offload` asks. The groups and `comm_method` have nothing to carry.
    """
    targets, folder = as_sharded(flatten_state_dict(state_dict)[0]), _opened(path, unique_id, safetensors)
    if aoa_config is None:
        plan = _by_key(folder, targets, mw_name_compatibility)
    else:
        plan = _by_statements(folder, targets, aoa_config)
    for key, (recipe, _) in plan.items():
        if recipe.shape != (shape := tuple(targets[key].global_shape)):
            raise invalid(f"{key!r} has the shape {list(shape)}, but the checkpoint gives it {list(recipe.shape)}")
    make = _checked_maker(folder, plan)
    for key, step in plan.items():
        tensor = targets[key].local_tensor
        tensor.set_value(as_type(_share(make(*step), targets[key]), tensor.dtype))


def load_merged_state_dict(
    path: str | os.PathLike[str],
    prefix: str | None = None,
    unique_id: int | None = None,
    offload: bool = False,
    aoa_config: Mapping[str, Any] | None = None,
    safetensors: bool = False,
) -> dict[str, Tensor]:
    """Every whole weight; or those under `prefix`, without it and its dot. With `offload` they stay on the CPU."""
    folder = _opened(path, unique_id, safetensors)
    plan = {key: _stored(folder, key) for key in folder.shapes}
    if aoa_config is not None:
        results = Rearrangement(aoa_config, folder.shapes, ranks=folder.ranks()).results()
        plan = {key: (recipe, "") for key, recipe in results.items()}
    if prefix:
        plan = {key[len(prefix) + 1 :]: step for key, step in plan.items() if key.startswith(prefix)}
    make, b = _checked_maker(folder, plan), backend_at("cpu" if offload else None)
    return {key: moved(ops.clone(make(*step)).contiguous(), b) for key, step in plan.items()}
