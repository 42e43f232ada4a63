"""The decorator of public ops: keyword aliases, `out=`, type errors, and interception by AMP and static mode."""

from __future__ import annotations

import inspect
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, partial, update_wrapper
from typing import Any, TypeAlias, TypeVar, overload

from paddle_adapter.core.blame import blame_argument
from paddle_adapter.core.errors import wrong_type
from paddle_adapter.core.keeping import KEEPING_OPS, keeping
from paddle_adapter.core.unpacking import MISSING, Parameters, compiled_on_first_call, op_front, parameters_of

F = TypeVar("F", bound=Callable[..., Any])
Aliases: TypeAlias = Mapping[str, str | None]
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

interest: list[None] = []  # empty unless some thread intercepts, which spares ops the context lookup
result_watchers: list[Callable[[str, Any], None]] = []
"""Each sees the name and result of every outermost op that runs, on any thread, while `interest` is not empty."""


class _Thread(threading.local):
    recorder: Handler | None = None


_thread = _Thread()


def _record(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    if _thread.recorder is not None:
        return _thread.recorder(op, args, kwargs)
    result = op(*args, **kwargs)
    for watch in tuple(result_watchers):
        watch(op.__name__, result)
    return result


handlers: ContextVar[tuple[Handler, ...]] = ContextVar("handlers", default=(_record,))
"""Who sees the next op. It is empty inside an op, so only outermost calls are intercepted."""


converter: ContextVar[Callable[[Any, Any], Any] | None] = ContextVar("converter", default=None)
"""Under `to_static`: gives a function, perhaps a Layer's `forward`, with its control flow converted."""


def set_recorder(recorder: Handler | None) -> None:
    """Hand every op of this thread to `recorder`, after any other handler."""
    if recorder is not None:
        recorder = partial(recorder)  # an object of our own, which ends with the thread at the latest
        interest.append(None)
        weakref.finalize(recorder, interest.pop).atexit = False
    _thread.recorder = recorder


def is_recording() -> bool:
    """Whether an op called here would be recorded into a program."""
    return _thread.recorder is not None and bool(handlers.get())


@contextmanager
def intercepting(handler: Handler) -> Iterator[None]:
    """Hand this thread's or task's ops to `handler` first."""
    token = handlers.set((handler, *[other for other in handlers.get() if other is not handler]))
    interest.append(None)
    try:
        yield
    finally:
        interest.pop()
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
def op(*, aliases: Aliases = ..., name: str = ..., mutates: bool = ...) -> Callable[[F], F]: ...
def op(function: Any = None, /, *, aliases: Aliases = {}, name: str = "", mutates: bool = False) -> Any:
    """Make a function a public op.

    It gains `out=` and those of `ALIASES` that fit its parameters; `aliases` adds more, or with None removes
    one. `mutates` marks an op that writes to its first argument.
    """
    if function is None:
        return lambda function: op(function, aliases=aliases, name=name, mutates=mutates)  # type: ignore[call-overload]
    return _Op(name or function.__name__, function, aliases, mutates).call


class _Op:
    """All that a public op does for a call that is not plain."""

    def __init__(self, name: str, function: Callable[..., Any], aliases: Aliases, mutates: bool) -> None:
        self.name, self.aliases = name, aliases
        self.function = keeping(function) if name in KEEPING_OPS else function
        reads_own_arguments = hasattr(function, "__wrapped__") or function.__code__.co_flags & inspect.CO_VARKEYWORDS
        front = self._passing() if reads_own_arguments else compiled_on_first_call(name, self._front)
        self.call = update_wrapper(front, function)
        self.call.__name__ = self.call.__qualname__ = name
        vars(self.call).update(aliases=aliases, mutates=mutates)

    @cached_property
    def parameters(self) -> Parameters:
        return parameters_of(self.call.__wrapped__)

    @cached_property
    def defaults(self) -> dict[str, Any]:
        own = self.parameters
        return {name: own.defaults.get(name, MISSING) for name in (*own.positional, *own.keywords)}

    @cached_property
    def meanings(self) -> dict[str, str]:
        """The parameter for each other spelling."""
        fitting = {
            spelling: next((name for name in names if name in self.defaults), None)
            for spelling, names in ALIASES.items()
            if spelling not in self.defaults
        }
        return {spelling: meant for spelling, meant in {**fitting, **self.aliases}.items() if meant}

    def _front(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        scope = {"_function": self.function, "_interest": interest, "_general": self._unusual, "_blame": self._blame}
        return op_front(self.parameters), scope, self.defaults

    def _passing(self) -> Callable[..., Any]:
        function = self.function

        def call(*args: Any, **kwargs: Any) -> Any:
            if kwargs or interest:
                return self.general(args, kwargs)
            try:
                return function(*args)
            except Exception as error:
                blame_argument(call, args, kwargs, error)
                raise

        return call

    def _as_given(self, values: tuple[Any, ...], extra: tuple[Any, ...]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """Required arguments by position; optional ones by name, unless they have their default."""
        args: list[Any] = []
        kwargs, most = {}, len(self.parameters.positional)
        for at, ((name, default), value) in enumerate(zip(self.defaults.items(), values)):
            if at == len(args) < most and (extra or default is MISSING is not value):
                args.append(value)
            elif value is not default:
                kwargs[name] = value
        return (*args, *extra), kwargs

    def _unusual(self, values: tuple[Any, ...], extra: tuple[Any, ...], more: dict[str, Any]) -> Any:
        if more and not interest and (renamed := self._renamed(values, more)):
            count, keywords = len(self.parameters.positional), self.parameters.keywords
            return self.call(*renamed[:count], *extra, **dict(zip(keywords, renamed[count:])) if keywords else {})
        args, kwargs = self._as_given(values, extra)
        return self.general(args, kwargs | more)

    def _renamed(self, values: tuple[Any, ...], more: dict[str, Any]) -> list[Any] | None:
        """`values` with those of `more`, if that holds only other spellings for parameters that were left out."""
        merged = list(values)
        for spelling, value in more.items():
            at, default = self.places.get(spelling, (None, None))
            if at is None or merged[at] is not default:
                return None
            merged[at] = value
        return merged

    @cached_property
    def places(self) -> dict[str, tuple[int, Any]]:
        """The position and default of the parameter for each other spelling."""
        names = list(self.defaults)
        return {
            one: (names.index(meant), self.defaults[meant]) for one, meant in self.meanings.items() if meant in names
        }

    def _blame(self, values: tuple[Any, ...], extra: tuple[Any, ...], error: Exception) -> None:
        blame_argument(self.call, *self._as_given(values, extra), error)

    def general(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if not kwargs.keys() <= self.defaults.keys():
            kwargs = respelled(self.name, self.meanings, kwargs)
            if "out" in kwargs and "out" not in self.defaults:
                from paddle_adapter.core.inplace import write_out

                return write_out(kwargs.pop("out"), self.general(args, kwargs))
        if interest and (chain := handlers.get()):
            token = handlers.set(chain[1:])
            try:
                return chain[0](self.call, args, kwargs)
            finally:
                handlers.reset(token)
        try:
            return self.function(*args, **kwargs)
        except Exception as error:
            blame_argument(self.call, args, kwargs, error)
            raise


def respelled(name: str, meanings: Mapping[str, str], kwargs: dict[str, Any]) -> dict[str, Any]:
    """Keyword arguments under the names of the parameters that they stand for."""
    resolved = {}
    for spelling, value in kwargs.items():
        meant = meanings.get(spelling, spelling)
        if meant in resolved:
            raise wrong_type(f"{name} got {meant} twice, under two spellings")
        resolved[meant] = value
    return resolved
