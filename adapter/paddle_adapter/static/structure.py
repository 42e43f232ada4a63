"""Nested arguments and results: lists, tuples, dicts and slices around leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any


def mapped(function: Callable[[Any], Any], nest: Any) -> Any:
    """`nest` with `function` applied to each leaf."""
    if isinstance(nest, list | tuple):
        items = [mapped(function, item) for item in nest]
        return type(nest)(*items) if hasattr(nest, "_fields") else type(nest)(items)
    if isinstance(nest, dict):
        return {key: mapped(function, item) for key, item in nest.items()}
    if isinstance(nest, slice):
        return slice(*mapped(function, (nest.start, nest.stop, nest.step)))
    return function(nest)


def leaves(nest: Any, kind: Any = object) -> list[Any]:
    """The leaves that are instances of `kind`, in order."""
    found: list[Any] = []
    mapped(lambda leaf: (found.append(leaf), leaf)[1] if isinstance(leaf, kind) else leaf, nest)  # type: ignore[func-returns-value]
    return found


def refilled(nest: Any, items: Iterable[Any], kind: Any = object) -> Any:
    """`nest` with `items` in place of its leaves of `kind`."""
    remaining = iter(items)
    return mapped(lambda leaf: next(remaining) if isinstance(leaf, kind) else leaf, nest)


def listed(items: Any) -> list[Any]:
    """A list from None, one item or a collection."""
    return [] if items is None else list(items) if isinstance(items, list | tuple | set | frozenset) else [items]
