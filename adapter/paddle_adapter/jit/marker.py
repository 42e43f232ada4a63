"""Marks that tell the converter how to treat a function."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def not_to_static(func: Callable[..., Any] | None = None) -> Any:
    """Keep `func` as it is written; for a Layer class, its own `forward`.

    `to_static` then does not convert its `if` and `while`. The ops that it calls are still recorded.

    >>> @paddle.jit.not_to_static
    ... def double(x):
    ...     return x * 2
    >>> paddle.jit.to_static(lambda x: double(x) + 1, full_graph=True)(paddle.ones([1])).tolist()
    [3.0]
    """
    if func is None:
        return not_to_static
    if (marked := vars(func).get("forward") if isinstance(func, type) else func) is not None:
        vars(getattr(marked, "__func__", marked))["_not_to_static"] = True
    return func


def unified(fn: Callable[..., Any] | None = None, *, for_sot: bool = True, for_ast: bool = True) -> Any:
    """Say that `fn` serves both modes as it is written."""
    return not_to_static(fn) if for_ast else _unmarked(fn)


def _unmarked(fn: Callable[..., Any] | None = None) -> Any:
    return _unmarked if fn is None else fn


force_dynamic = capture_control_flow = _unmarked
"""These guide Paddle's bytecode translator, whose place eager execution takes here."""
