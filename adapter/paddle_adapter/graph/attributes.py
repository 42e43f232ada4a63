"""The sizes inside the arguments of a node."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any

from paddle_adapter.core import Unknown
from paddle_adapter.core.nests import leaves, mapped


@cache
def _field_names(kind: Any) -> list[str]:
    """Those of a frozen dataclass, such as `Window`; none for any other type."""
    settings = getattr(kind, "__dataclass_params__", None)
    return [field.name for field in dataclasses.fields(kind)] if settings and settings.frozen else []


def parts(nest: Any) -> list[Any]:
    """The leaves of `nest`, and of the records in it."""
    found = []
    for leaf in leaves(nest):
        names = _field_names(leaf.__class__)
        found += parts([getattr(leaf, name) for name in names]) if names else [leaf]
    return found


def sizes_in(nest: Any) -> list[Unknown]:
    return [part for part in parts(nest) if isinstance(part, Unknown)]


def with_sizes(nest: Any, value_of: Callable[[Unknown], Any]) -> Any:
    """`nest` with `value_of` each unknown size."""

    def convert(leaf: Any) -> Any:
        if isinstance(leaf, Unknown):
            return value_of(leaf)
        names = _field_names(leaf.__class__)
        return type(leaf)(*mapped(convert, [getattr(leaf, name) for name in names])) if names else leaf

    return mapped(convert, nest)
