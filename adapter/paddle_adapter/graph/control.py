"""The functions of a graph's branches and loops. Each Graph among a node's arguments arrives as a function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from paddle_adapter.core import Tensor


def branch(condition: Tensor, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
    return if_true() if condition else if_false()


def loop(goes_on: Callable[..., Any], body: Callable[..., Any], *state: Any) -> Sequence[Any]:
    while goes_on(*state)[0]:
        state = body(*state)
    return state


def popped(array: list[Tensor], *, index: int) -> tuple[list[Tensor], Tensor]:
    rest = list(array)
    return rest, rest.pop(index)
