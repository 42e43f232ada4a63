"""Paddle's tools for writing decorators."""

from collections.abc import Callable
from contextlib import contextmanager as signature_safe_contextmanager
from functools import wraps
from typing import Any

__all__ = ["signature_safe_contextmanager", "wrap_decorator"]


def wrap_decorator(decorator_func: Callable[..., Any]) -> Callable[..., Any]:
    """The decorator, made to keep the name and signature of what it decorates."""

    @wraps(decorator_func)
    def decorate(func: Callable[..., Any]) -> Callable[..., Any]:
        decorated = decorator_func(func)
        return wraps(func)(lambda *args, **kwargs: decorated(*args, **kwargs))

    return decorate
