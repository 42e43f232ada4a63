"""Marks that tell Paddle's converter how to treat a function. With no converter, each gives the function back."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def not_to_static(func: Callable[..., Any] | None = None) -> Any:
    """Keep `func` as it is written."""
    return not_to_static if func is None else func


def unified(fn: Callable[..., Any] | None = None, *, for_sot: bool = True, for_ast: bool = True) -> Any:
    """Say that `fn` serves both modes as it is written."""
    return not_to_static(fn)


force_dynamic = capture_control_flow = not_to_static
