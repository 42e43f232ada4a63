"""Nested lists, tuples and dicts: one walker, and Paddle's public functions over it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from paddle_adapter.core.arguments import as_ints

__all__ = [
    "assert_same_structure",
    "convert_shape_to_list",
    "convert_to_list",
    "flatten",
    "is_sequence",
    "map_structure",
    "pack_sequence_as",
    "to_sequence",
]

_BRANCHES = (list, tuple, dict, slice)


def is_sequence(seq: object) -> bool:
    """Whether `seq` is a branch of a structure, and no leaf."""
    return isinstance(seq, dict | Sequence) and not isinstance(seq, str | bytes)


def to_sequence(nest: Any) -> Any:
    return nest if is_sequence(nest) else [nest]


def _keys(nest: Any) -> Sequence[Any]:
    return sorted(nest) if isinstance(nest, dict) else range(len(nest))


def mapped(function: Callable[[Any], Any], nest: Any, as_paddle: bool = False) -> Any:
    """`nest` with `function` applied to each leaf.

    The branches of a call's arguments are lists, tuples, dicts and slices. `as_paddle`, they are dicts and all
    sequences, and a dict is visited in the order of its sorted keys.
    """
    if not (is_sequence(nest) if as_paddle else isinstance(nest, _BRANCHES)):
        return function(nest)
    items = []
    for item in _items(nest, as_paddle):
        items.append(mapped(function, item, as_paddle) if as_paddle or isinstance(item, _BRANCHES) else function(item))
    if type(nest) is list or type(nest) is range:
        return items
    if isinstance(nest, dict):
        twin = nest.copy() if as_paddle else {}
        twin.update(zip(sorted(nest) if as_paddle else nest, items))
        return twin
    return slice(*items) if type(nest) is slice else getattr(nest, "_make", type(nest))(items)


def _items(branch: Any, as_paddle: bool) -> Iterable[Any]:
    if isinstance(branch, dict):
        return map(branch.__getitem__, sorted(branch)) if as_paddle else branch.values()
    return (branch.start, branch.stop, branch.step) if type(branch) is slice else branch


def leaves(nest: Any, kind: Any = object, *, as_paddle: bool = False) -> list[Any]:
    """The leaves that are instances of `kind`, in the order of `mapped`."""
    found: list[Any] = []
    _collect([nest], kind, as_paddle, found)
    return found


def _collect(items: Iterable[Any], kind: Any, as_paddle: bool, found: list[Any]) -> None:
    for item in items:
        if is_sequence(item) if as_paddle else isinstance(item, _BRANCHES):
            _collect(_items(item, as_paddle), kind, as_paddle, found)
        elif isinstance(item, kind):
            found.append(item)


def refilled(nest: Any, items: Iterable[Any], kind: Any = object, *, as_paddle: bool = False) -> Any:
    """`nest` with `items` in place of its leaves of `kind`."""
    remaining = iter(items)
    return mapped(lambda leaf: next(remaining) if isinstance(leaf, kind) else leaf, nest, as_paddle=as_paddle)


def listed(items: Any) -> list[Any]:
    """A list from None, one item or a collection."""
    return [] if items is None else list(items) if isinstance(items, list | tuple | set | frozenset) else [items]


def flatten(nest: Any) -> list[Any]:
    """The leaves of a structure. A dict's values come in the order of its sorted keys."""
    return leaves(nest, as_paddle=True)


def pack_sequence_as(structure: Any, flat_sequence: Sequence[Any]) -> Any:
    """The structure with `flat_sequence` as its leaves."""
    if not is_sequence(flat_sequence):
        raise TypeError(f"flat_sequence must be a sequence, not {type(flat_sequence).__name__}")
    if (count := len(flatten(structure))) != len(flat_sequence):
        raise ValueError(f"The structure has {count} leaves, but flat_sequence has {len(flat_sequence)}")
    return refilled(structure, flat_sequence, as_paddle=True)


def map_structure(func: Callable[..., Any], *structure: Any) -> Any:
    """The first structure, with `func` of the matching leaves of all as its leaves."""
    return pack_sequence_as(structure[0], [func(*alike) for alike in zip(*map(flatten, structure))])


def assert_same_structure(
    nest1: Any, nest2: Any, check_types: bool = True, skip_if: Callable[[Any], bool] | None = None
) -> None:
    """Raise unless both are nested alike, leaving out the parts for which `skip_if` is True."""
    if skip_if is not None and (skip_if(nest1) or skip_if(nest2)):
        return
    first, second = (f"a {type(n).__name__} of {len(n)}" if is_sequence(n) else "a leaf" for n in (nest1, nest2))
    if is_sequence(nest1) != is_sequence(nest2) or (is_sequence(nest1) and len(nest1) != len(nest2)):
        raise ValueError(f"The structures differ: one has {first} where the other has {second}")
    if not is_sequence(nest1):
        return
    if check_types and type(nest1) is not type(nest2):
        raise TypeError(f"The structures differ: one has {first} where the other has {second}")
    if check_types and _keys(nest1) != _keys(nest2):
        raise ValueError(f"The structures differ: one has the keys {_keys(nest1)}, the other {_keys(nest2)}")
    for key1, key2 in zip(_keys(nest1), _keys(nest2)):
        assert_same_structure(nest1[key1], nest2[key2], check_types, skip_if)


def convert_to_list(value: Any, n: int, name: str, dtype: type = int) -> list[Any]:
    """A list of `n` values from one, or from a sequence of that length."""
    values = [value] * n if isinstance(value, dtype) else list(value) if hasattr(value, "__iter__") else []
    if len(values) != n:
        raise ValueError(f"{name} must be one {dtype.__name__} or a sequence of {n}, not {value!r}")
    return values


def convert_shape_to_list(shape: Any) -> list[int]:
    """Python integers from a shape that is, or holds, tensors."""
    return list(as_ints(shape, "The shape"))
