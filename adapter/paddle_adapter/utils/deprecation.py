"""Marking functions that are on their way out."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.utils.installation import is_at_least

F = TypeVar("F", bound=Callable[..., Any])


class VisibleDeprecationWarning(UserWarning):
    """Unlike DeprecationWarning, Python shows it by default."""


def deprecated(update_to: str = "", since: str = "", reason: str = "", level: int = 0) -> Callable[[F], F]:
    """Note in a function's docstring that it is deprecated. At level 1 a call also warns; at level 2 it raises."""
    if level not in (0, 1, 2):
        raise ValueError(f"deprecated needs a level of 0, 1 or 2, not {level!r}")

    def decorate(function: F) -> F:
        message = f"{function.__module__}.{function.__name__} is deprecated{f' since {since}' if since else ''}."
        message += f" Use {update_to}." * bool(update_to) + f" Reason: {reason}" * bool(reason)
        function.__doc__ = f"{message}\n\n{function.__doc__ or ''}"

        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if level == 2:
                raise RuntimeError(message)
            if is_at_least(since):
                warnings.warn(message, VisibleDeprecationWarning, stacklevel=2)
            return function(*args, **kwargs)

        return cast(F, call) if level else function

    return decorate
