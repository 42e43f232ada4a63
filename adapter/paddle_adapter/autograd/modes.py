"""Turning the tape on and off, for one thread or task."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core.tape import grad_mode

F = TypeVar("F", bound=Callable[..., Any])


def is_grad_enabled() -> bool:
    return grad_mode.get()


class _GradMode:
    """A context manager and decorator."""

    mode: bool
    _previous: tuple[Any, ...] = ()
    """The mode to go back to, paired with the value that this had before, since one object may be nested."""

    def __enter__(self) -> None:
        self._previous = grad_mode.get(), self._previous
        grad_mode.set(self.mode)

    def __exit__(self, kind: object = None, error: object = None, traceback: object = None) -> None:
        mode, self._previous = self._previous
        grad_mode.set(mode)

    def __call__(self, func: F) -> F:
        @wraps(func)
        def call(*args: Any, **kwargs: Any) -> Any:
            with set_grad_enabled(self.mode):
                return func(*args, **kwargs)

        @wraps(func)
        def generate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            # The mode holds while the generator runs, not while its consumer does.
            steps = func(*args, **kwargs)
            resume, value = steps.send, None
            while True:
                try:
                    with set_grad_enabled(self.mode):
                        item = resume(value)
                except StopIteration as stop:
                    return stop.value
                try:
                    resume, value = steps.send, (yield item)
                except BaseException as error:
                    resume, value = steps.throw, error

        return cast(F, generate if inspect.isgeneratorfunction(func) else call)


class _FixedMode(_GradMode):
    def __new__(cls, func: Callable[..., Any] | None = None) -> Any:
        return object.__new__(cls) if func is None else cls()(func)  # `@no_grad`, without parentheses


class no_grad(_FixedMode):
    """Record no history inside this block or decorated function.

    It saves memory in evaluation, and allows in-place writes to parameters. It does not switch off dropout:
    `Layer.eval` does.

    >>> x = paddle.to_tensor([1.0], stop_gradient=False)
    >>> with paddle.no_grad():
    ...     y = x * 2
    >>> y.stop_gradient
    True
    """

    mode = False


class enable_grad(_FixedMode):
    """Record history inside this block or decorated function, even within `no_grad`."""

    mode = True


class set_grad_enabled(_GradMode):
    """Set the mode now; as a context manager, put the previous one back on exit."""

    def __init__(self, mode: bool) -> None:
        self.mode = bool(mode)
        super().__enter__()

    def __enter__(self) -> None:
        if not self._previous:
            super().__enter__()

    def __call__(self, func: F) -> F:
        self.__exit__()
        return super().__call__(func)
