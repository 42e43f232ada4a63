"""Running the statements of an `aoa_config`, which turn the tensors of one layout into those of another."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from paddle_adapter import tensor as ops
from paddle_adapter.core import Tensor, alias, as_dtype, invalid, unsupported
from paddle_adapter.sharded.recipes import Recipe, cast, joined, maker, parted, transposed
from paddle_adapter.sharded.statements import Statement, statements
from paddle_adapter.sharded.weights import ShardedStateDict

POWERS = (".beta1_pow_acc_0", ".beta2_pow_acc_0")
_SUFFIXES = (".w_0", ".moment1_0", ".moment2_0", *POWERS)
_NOTHING = "_"


def split_optimizer_key(key: str) -> tuple[str, str]:
    """A parameter's key, and the suffix that marks an optimizer's state for it."""
    suffix = next(filter(key.endswith, _SUFFIXES), "")
    return key.removesuffix(suffix), suffix


class Rearrangement:
    """The recipe of every name after the statements.

    `shapes` has the stored tensors, and `ranks` says among how many ranks each was split when it was saved.
    """

    def __init__(
        self,
        config: Mapping[str, Any],
        shapes: Mapping[str, tuple[int, ...]],
        targets: Collection[str] = (),
        ranks: Mapping[str, int] = {},
    ) -> None:
        names = {key: split_optimizer_key(key)[0] for key in shapes if not key.endswith(POWERS)}
        self.stored = {name: Recipe(shapes[key], (name,)) for key, name in names.items()}
        self.made: dict[str, Recipe] = {}
        self.dropped: set[str] = set()
        self.left_alone: set[str] = set()
        self._ranks, self._used = {name: ranks.get(key, 1) for key, name in names.items()}, set[Recipe]()
        for statement in statements(config, self.stored, {split_optimizer_key(key)[0] for key in targets}):
            try:
                self._run(statement)
            except ValueError as error:
                raise invalid(f"Cannot apply {statement.text!r} to {', '.join(statement.inputs)}: {error}") from None

    def _input(self, name: str) -> Recipe:
        if name.endswith("^T"):
            return transposed(self._input(name.removesuffix("^T")))
        if (recipe := self.made.get(name) or self.stored.get(name)) is None:
            raise invalid(f"no tensor is called {name!r}")
        self._used.add(recipe)
        return recipe

    def _run(self, statement: Statement) -> None:
        if statement.outputs == [_NOTHING]:
            self.dropped.update(statement.inputs)
        elif statement.inputs == [_NOTHING]:
            self.left_alone.update(statement.outputs)
        else:
            inputs = list(map(self._input, statement.inputs))
            results = self._fused(statement, inputs) if statement.fusion else _plain(statement, inputs)
            for name, result in zip(statement.outputs, results, strict=True):
                if "dtype" in statement.options:
                    result = cast(result, as_dtype(statement.options["dtype"]))
                # A copy, so that a later use of this name is told from a use of its source.
                self.made[name.removesuffix("^T")] = transposed(result) if name.endswith("^T") else replace(result)

    def _fused(self, statement: Statement, inputs: list[Recipe]) -> list[Recipe]:
        """`fused_qkv` takes the heads in groups. The others hold each part whole, once for each rank."""
        axis, ratios, groups = statement.options.get("axis", 1), [1, 1], 1
        if statement.fusion != "fused_ffn":
            heads, groups = [statement.options.get(name, 0) for name in ("num_heads", "num_key_value_groups")]
            if not heads or not groups or heads % groups:
                raise invalid("num_heads must be a multiple of num_key_value_groups, and both must be given")
            ratios = [heads // groups, 1, 1]
        if not {len(inputs), len(statement.outputs)} <= {1, len(ratios)}:
            raise invalid(f"{statement.fusion} goes between one tensor and its {len(ratios)} parts")
        is_grouped = statement.fusion == "fused_qkv"
        if len(inputs) == 1:
            inputs = parted(inputs[0], axis, ratios, groups if is_grouped else self._ranks[inputs[0].sources[0]])
        return inputs if len(statement.outputs) > 1 else [joined(inputs, axis, groups if is_grouped else 1)]

    def recipe_for(self, name: str) -> Recipe | None:
        """How to make a target, or None if the statements leave it as it is."""
        recipe = self.made.get(name) or (None if name in self.left_alone else self.stored.get(name))
        if recipe is None and name not in self.left_alone:
            raise invalid(
                f"No stored tensor or statement gives {name!r}. The statement '_ -> {name}' leaves it as it is"
            )
        return recipe if recipe and self._is_kept(name, recipe) else None

    def results(self) -> dict[str, Recipe]:
        """What no statement has used up, in the order of the names."""
        unused = {name: x for name, x in [*self.made.items(), *self.stored.items()] if x not in self._used}
        return {name: unused[name] for name in sorted(unused) if self._is_kept(name, unused[name])}

    def _is_kept(self, name: str, recipe: Recipe) -> bool:
        dropped = self.dropped.intersection(recipe.sources)
        if 0 < len(dropped) < len(recipe.sources):
            raise invalid(f"{name!r} is made in part from {min(dropped)!r}, which a statement drops")
        return not dropped


def _plain(statement: Statement, inputs: list[Recipe]) -> list[Recipe]:
    options, count = statement.options, len(statement.outputs)
    if len(inputs) == count == 1:
        return [transposed(inputs[0], options["permute"])] if "permute" in options else inputs
    if min(len(inputs), count) > 1 or "axis" not in options or "permute" in options:
        raise invalid("a statement joins several tensors into one, or splits one into several, along a given axis")
    return [joined(inputs, options["axis"])] if count == 1 else parted(inputs[0], options["axis"], [1] * count)


def full_param(
    sharded_state_dict: ShardedStateDict,
    aoa_config: Mapping[str, Any] | None = None,
    *,
    h_group: Any = None,
    v_group: Any = None,
    process_group: Any = None,
    num_splits: int = 1,
    shard_idx: int = 0,
    memory_growth_threshold: int = 8 << 30,
) -> Iterator[tuple[str, Tensor]]:
    """The name and a copy of each whole weight after the statements, one at a time.

    Every rank holds whole weights, so the groups have nothing to exchange. With groups, as in Paddle, a rank takes only
    the share `shard_idx` of `num_splits`.
    """
    tensors = {key: weight.local_tensor for key, weight in sharded_state_dict.items()}
    for key, weight in sharded_state_dict.items():
        if weight.is_flattened or weight.local_shape != tuple(weight.global_shape):
            raise unsupported(f"{key} is a part of a weight, and parts cannot be gathered from other ranks")
    results = Rearrangement(aoa_config or {}, {key: tuple(x.shape) for key, x in tensors.items()}).results()
    names = list(results)
    if h_group and v_group:
        each, extra = divmod(len(names), num_splits)
        names = names[shard_idx * each + min(shard_idx, extra) :][: each + (shard_idx < extra)]
    make = maker(lambda key: alias(tensors[key]))
    return ((name, ops.clone(make(results[name], "")).contiguous()) for name in names)
