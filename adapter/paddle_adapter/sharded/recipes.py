"""Tensors that are yet to be made from stored ones. Their shapes are known first, so a bad statement reads nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from paddle_adapter import tensor as ops
from paddle_adapter.core import DataType, Tensor, invalid


@dataclass(frozen=True, eq=False)
class Recipe:
    """`make` of the parents' values; or, with no parents, the stored tensor `sources[0]`."""

    shape: tuple[int, ...]
    sources: tuple[str, ...]
    parents: Sequence[Recipe] = ()
    make: Callable[..., Tensor] = ops.clone
    is_cast: bool = False


def _derived(
    parents: Sequence[Recipe], shape: Sequence[int], make: Callable[..., Tensor], is_cast: bool = False
) -> Recipe:
    sources = tuple(dict.fromkeys([source for parent in parents for source in parent.sources]))
    return Recipe(tuple(shape), sources, parents, make, is_cast)


def _around(x: Recipe, axis: int) -> tuple[list[int], int, list[int]]:
    if not 0 <= axis < len(x.shape):
        raise invalid(f"a tensor of the shape {list(x.shape)} has no axis {axis}")
    return list(x.shape[:axis]), x.shape[axis], list(x.shape[axis + 1 :])


def cast(x: Recipe, dtype: DataType) -> Recipe:
    return _derived([x], x.shape, lambda value: value if value.dtype is dtype else ops.cast(value, dtype), True)


def transposed(x: Recipe, axes: Sequence[int] = ()) -> Recipe:
    """With no axes, they are reversed."""
    order = list(axes or reversed(range(len(x.shape))))
    if sorted(order) != list(range(len(x.shape))):
        raise invalid(f"{order} does not permute the axes of the shape {list(x.shape)}")
    return _derived([x], [x.shape[axis] for axis in order], lambda value: ops.transpose(value, order))


def joined(parts: Sequence[Recipe], axis: int, rounds: int = 1) -> Recipe:
    """The parts in turn along the axis; in several rounds, an equal share of each at a time."""
    before, _, after = _around(parts[0], axis)
    lengths = [_around(part, axis)[1] for part in parts]
    if any([list(x.shape) != [*before, n, *after] or n % rounds for x, n in zip(parts, lengths)]):
        raise invalid(f"the shapes {[list(part.shape) for part in parts]} do not fit together along axis {axis}")
    shape = [*before, sum(lengths), *after]

    def join(*values: Tensor) -> Tensor:
        shares = [ops.reshape(x, [*before, rounds, n // rounds, *after]) for x, n in zip(values, lengths)]
        return ops.reshape(ops.concat(shares, axis + 1), shape)

    return _derived(parts, shape, join)


def parted(x: Recipe, axis: int, ratios: Sequence[int], rounds: int = 1) -> list[Recipe]:
    """The reverse of `joined`, for parts whose lengths are in these ratios."""
    before, length, after = _around(x, axis)
    share = length // rounds
    if length % rounds or any([share * ratio % sum(ratios) for ratio in ratios]):
        raise invalid(f"axis {axis} of the shape {list(x.shape)} does not divide into those parts")

    def part(position: int) -> Recipe:
        start, stop = [share * sum(ratios[:end]) // sum(ratios) for end in (position, position + 1)]
        shape = [*before, rounds * (stop - start), *after]

        def take(value: Tensor) -> Tensor:
            shares = ops.reshape(value, [*before, rounds, share, *after])
            return ops.reshape(ops.slice(shares, [axis + 1], [start], [stop]), shape)

        return _derived([x], shape, take)

    return [part(position) for position in range(len(ratios))]


def maker(read: Callable[[str], Tensor]) -> Callable[[Recipe, str], Tensor]:
    """A function that follows a recipe, from the stored tensors whose keys have a suffix such as `.moment1_0`.

    An optimizer's state is rearranged like its parameter, but keeps its precision.
    """

    @lru_cache(maxsize=8)  # the parts of one tensor are asked for one after another
    def make(recipe: Recipe, suffix: str) -> Tensor:
        if not recipe.parents:
            return read(recipe.sources[0] + suffix)
        values = [make(parent, suffix) for parent in recipe.parents]
        return values[0] if recipe.is_cast and suffix else recipe.make(*values)

    return make
