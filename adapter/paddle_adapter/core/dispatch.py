"""The decorator of public ops: keyword aliases, `out=`, type errors, and interception by AMP and static mode."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import update_wrapper
from typing import Any, TypeAlias, TypeVar, overload

from paddle_adapter.core.errors import wrong_type
from paddle_adapter.core.tensor import Tensor

F = TypeVar("F", bound=Callable[..., Any])
Handler: TypeAlias = Callable[[Callable[..., Any], tuple[Any, ...], dict[str, Any]], Any]
"""Takes an op and its arguments, aliases resolved. Calling the op passes it on to the next handler."""

# Each spelling, with the parameters that it may stand for.
ALIASES = {
    "input": ("x", "arr"),
    "x": ("input",),
    "tensors": ("x", "inputs"),
    "other": ("y",),
    "dim": ("axis",),
    "dims": ("axis", "perm"),
    "size": ("shape",),
    "target": ("label",),
    "eps": ("epsilon",),
}

_recorder: Handler | None = None
_interest: list[None] = []  # empty unless some thread intercepts, which spares ops the context lookup


def _record(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return op(*args, **kwargs) if _recorder is None else _recorder(op, args, kwargs)


handlers: ContextVar[tuple[Handler, ...]] = ContextVar("handlers", default=(_record,))
"""Who sees the next op. It is empty inside an op, so only outermost calls are intercepted."""


def set_recorder(recorder: Handler | None) -> None:
    """Hand every op of the process to `recorder`, after any other handler."""
    global _recorder
    if _recorder is None and recorder is not None:
        _interest.append(None)
    elif _recorder is not None and recorder is None:
        _interest.pop()
    _recorder = recorder


def is_recording() -> bool:
    """Whether an op called here would be recorded into a program."""
    return _recorder is not None and bool(handlers.get())


@contextmanager
def intercepting(handler: Handler) -> Iterator[None]:
    """Hand this thread's or task's ops to `handler` first."""
    token = handlers.set((handler, *[other for other in handlers.get() if other is not handler]))
    _interest.append(None)
    try:
        yield
    finally:
        _interest.pop()
        handlers.reset(token)


@contextmanager
def eagerly() -> Iterator[None]:
    """Run ops as they are, even in static mode or under AMP."""
    token = handlers.set(())
    try:
        yield
    finally:
        handlers.reset(token)


@overload
def op(function: F, /) -> F: ...
@overload
def op(*, aliases: Mapping[str, str | None] = ..., name: str = ..., mutates: bool = ...) -> Callable[[F], F]: ...
def op(
    function: Any = None, /, *, aliases: Mapping[str, str | None] = {}, name: str = "", mutates: bool = False
) -> Any:
    """Make a function a public op.

    It gains `out=` and those of `ALIASES` that fit its parameters; `aliases` adds more, or with None removes
    one. `mutates` marks an op that writes to its first argument.
    """
    if function is None:
        return lambda function: op(function, aliases=aliases, name=name, mutates=mutates)  # type: ignore[call-overload]
    code = inspect.unwrap(function).__code__
    parameters = frozenset(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])

    def call(*args: Any, **kwargs: Any) -> Any:
        if kwargs and not parameters.issuperset(kwargs):
            kwargs = _resolve(call.__name__, parameters, aliases, kwargs)
            if "out" in kwargs and "out" not in parameters:
                from paddle_adapter.core.inplace import write_out

                return write_out(kwargs.pop("out"), call(*args, **kwargs))
        if _interest and (chain := handlers.get()):
            token = handlers.set(chain[1:])
            try:
                return chain[0](call, args, kwargs)
            finally:
                handlers.reset(token)
        try:
            return function(*args, **kwargs) if kwargs else function(*args)
        except (AttributeError, TypeError) as error:
            _blame_argument(call, args, kwargs, error)
            raise

    update_wrapper(call, function)
    if name:
        call.__name__ = call.__qualname__ = name
    vars(call).update(aliases=aliases, mutates=mutates)
    return call


def _resolve(
    name: str, parameters: frozenset[str], aliases: Mapping[str, str | None], kwargs: dict[str, Any]
) -> dict[str, Any]:
    resolved = {}
    for spelling, value in kwargs.items():
        meant = spelling
        if spelling in aliases:
            meant = aliases[spelling] or spelling
        elif spelling not in parameters:
            for candidate in ALIASES.get(spelling, ()):
                if candidate in parameters:
                    meant = candidate
                    break
        if meant in resolved:
            raise wrong_type(f"{name} got {meant} twice, under two spellings")
        resolved[meant] = value
    return resolved


def _blame_argument(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], error: Exception
) -> None:
    """Raise a clear error if `error` came from a bad call. Checking only now costs good calls nothing."""
    signature = inspect.signature(function)
    try:
        given = signature.bind(*args, **kwargs).arguments
    except TypeError as mismatch:
        raise wrong_type(f"{function.__name__}(): {mismatch}") from None
    for name, value in given.items():
        parameter = signature.parameters[name]
        annotation = "Tensor" if parameter.annotation is Tensor else parameter.annotation
        if parameter.kind is parameter.VAR_POSITIONAL or isinstance(value, Tensor):
            continue
        if annotation == "Tensor" or (annotation == "Tensor | None" and value is not None):
            raise wrong_type(
                f"{function.__name__}(): argument {name!r} must be a Tensor, not {type(value).__name__}"
            ) from error
