"""A tensor, with its place in the whole weight."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor, invalid, wrong_type


@dataclass(eq=False)
class ShardedWeight:
    """A box of the whole weight; or, if flattened, the elements `flattened_range` of that box."""

    key: str
    local_tensor: Tensor
    local_shape: tuple[int, ...]
    global_shape: tuple[int, ...]
    global_offset: tuple[int, ...]
    is_flattened: bool = False
    flattened_range: slice | None = None

    def __post_init__(self) -> None:
        self.local_shape = tuple(self.local_shape)

    def __repr__(self) -> str:
        return f"ShardedWeight({self.key}: {self.local_shape} at {self.global_offset} of {self.global_shape})"


ShardedStateDict: TypeAlias = dict[str, ShardedWeight]


def make_replicated_sharded_weight(key: str, tensor: Tensor) -> ShardedWeight:
    """`tensor` as the whole weight."""
    return ShardedWeight(key, tensor, tuple(tensor.shape), tuple(tensor.shape), (0,) * tensor.ndim)


def _part(key: str, weight: Tensor, axis: int, rank: int, ranks: int) -> ShardedWeight:
    if not 0 <= axis < weight.ndim:
        raise invalid(f"{key} has the shape {weight.shape}, so it cannot be sharded along axis {axis}")
    whole, offset = list(weight.shape), [0] * weight.ndim
    whole[axis], offset[axis] = whole[axis] * ranks, whole[axis] * rank
    return ShardedWeight(key, weight, tuple(weight.shape), tuple(whole), tuple(offset))


def shard_weight(key: str, weight: Tensor, axis: int, group: Any) -> ShardedWeight:
    """`weight` as this rank's share of a weight that the group splits evenly along `axis`."""
    return _part(key, weight, axis, group.rank, group.nranks)


def make_tp_sharded_weight_for_checkpoint(key: str, tensor: Tensor, tensor_parallel_axis: int = 0) -> ShardedWeight:
    """Tensor parallelism has degree 1 here, so this is the whole weight."""
    return _part(key, tensor, tensor_parallel_axis, 0, 1)


def build_sharded_state_dict(
    state_dict: Mapping[str, Tensor], shard_rules: Mapping[str, int] | None = None, prefix: str = ""
) -> ShardedStateDict:
    """Each tensor under its prefixed key. `shard_rules` gives the axes that tensor parallelism splits."""
    axes = shard_rules or {}
    return {
        prefix + key: make_tp_sharded_weight_for_checkpoint(prefix + key, tensor, axes[key])
        if key in axes
        else make_replicated_sharded_weight(prefix + key, tensor)
        for key, tensor in state_dict.items()
    }


def create_sharded_weight_with_new_local(
    new_key: str, new_local_tensor: Tensor, reference_tensor: ShardedWeight
) -> ShardedWeight:
    """Another tensor in the same place, as a moment is to its parameter."""
    like = reference_tensor
    if tuple(new_local_tensor.shape) != like.local_shape:
        raise invalid(f"{new_key} has the shape {new_local_tensor.shape}, but {like.key} has {list(like.local_shape)}")
    return ShardedWeight(new_key, new_local_tensor, like.local_shape, like.global_shape, like.global_offset)


def flatten_state_dict(state_dict: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, tuple[str, ...]]]:
    """The tensors of nested dicts by dotted key, and the path of each key."""
    flat: dict[str, Any] = {}
    paths: dict[str, tuple[str, ...]] = {}

    def visit(path: Sequence[str], value: Any) -> None:
        key = ".".join(path)
        if isinstance(value, Mapping):
            for name, item in value.items():
                if not isinstance(name, str):
                    raise wrong_type(f"The keys of a sharded checkpoint are strings, but one is {name!r}")
                visit([*path, name], item)
        elif not path or not isinstance(value, Tensor | ShardedWeight):
            raise invalid(f"A sharded checkpoint holds dicts of tensors, but {key!r} is a {type(value).__name__}")
        elif key in flat:
            raise invalid(f"{paths[key]} and {tuple(path)} would both be saved as {key!r}")
        else:
            flat[key], paths[key] = value, tuple(path)

    visit([], state_dict)
    return flat, paths


def as_sharded(flat: Mapping[str, Tensor | ShardedWeight]) -> ShardedStateDict:
    return {
        key: x if isinstance(x, ShardedWeight) else make_replicated_sharded_weight(key, x) for key, x in flat.items()
    }
