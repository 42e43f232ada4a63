"""PyTorch's spellings for the arguments and attributes of layers."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core.dispatch import respelled

F = TypeVar("F", bound=Callable[..., Any])


def keywords(**meanings: str) -> Callable[[F], F]:
    """Let a method take other spellings of its keywords: `@keywords(dim="axis")`."""

    def decorate(method: F) -> F:
        @wraps(method)
        def call(*args: Any, **kwargs: Any) -> Any:
            return method(*args, **respelled(method.__qualname__, meanings, kwargs)) if kwargs else method(*args)

        return cast(F, call)

    return decorate


def attribute(meaning: str) -> Any:
    """A property that stands for another attribute: `dim = attribute("_axis")`."""
    return property(lambda self: getattr(self, meaning), lambda self, value: setattr(self, meaning, value))
