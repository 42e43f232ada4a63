"""The decorator of public ops: keyword aliases, `out=`, type errors, and interception by AMP and static mode."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial, update_wrapper, wraps
from typing import Any, TypeAlias, TypeVar, overload

from paddle_adapter.core.blame import SYMPTOMS, blame_argument
from paddle_adapter.core.errors import wrong_type
from paddle_backends.specialise import Parameters, Template, is_specialised, specialised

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
def op(*, aliases: Aliases = ..., name: str = ..., mutates: bool = ...) -> Callable[[F], F]: ...
def op(function: Any = None, /, *, aliases: Aliases = {}, name: str = "", mutates: bool = False) -> Any:
    """Make a function a public op.

    It gains `out=` and those of `ALIASES` that fit its parameters; `aliases` adds more, or with None removes
    one. `mutates` marks an op that writes to its first argument.
    """
    if function is None:
        return lambda function: op(function, aliases=aliases, name=name, mutates=mutates)  # type: ignore[call-overload]
    name = name or function.__name__

    def general(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if not parameters().issuperset(kwargs):
            kwargs = _resolve(name, parameters(), aliases, kwargs)
            if "out" in kwargs and "out" not in parameters():
                from paddle_adapter.core.inplace import write_out

                return write_out(kwargs.pop("out"), general(args, kwargs))
        if _interest and (chain := handlers.get()):
            token = handlers.set(chain[1:])
            try:
                return chain[0](call, args, kwargs)
            finally:
                handlers.reset(token)
        try:
            return function(*args, **kwargs)
        except SYMPTOMS as error:
            blame_argument(call, args, kwargs, error)
            raise

    @cache
    def parameters() -> frozenset[str]:
        return frozenset(inspect.signature(function).parameters)

    call = update_wrapper(specialised(name, partial(_template, function, general, aliases)), function)
    call.__name__ = call.__qualname__ = name
    vars(call).update(aliases=aliases, mutates=mutates)
    return call


_other_applies: dict[Callable[..., Any], Callable[..., bool]] = {}


def also_called_as(
    other: Callable[..., Any], applies: Callable[[tuple[Any, ...], dict[str, Any]], bool]
) -> Callable[[F], F]:
    """Under `@op`: send a call to `other` if `applies(args, kwargs)`, as for one of PyTorch's call shapes.

    Such a call must have two positional arguments, or a keyword that the function lacks.
    """

    def decorate(function: Any) -> Any:
        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            return (other if applies(args, kwargs) else function)(*args, **kwargs)

        _other_applies[call] = applies
        return call

    return decorate


_MISSING: Any = object()


def _template(function: Callable[..., Any], general: Callable[..., Any], aliases: Aliases) -> Template:
    """A wrapper that calls `function` straight away unless the call needs `general`."""
    scope = {"_function": function, "_general": general, "_interest": _interest, "_handlers": handlers.get}
    scope |= {"_blame": blame_argument, "_SYMPTOMS": SYMPTOMS, "_MISSING": _MISSING}
    if is_specialised(function):
        # A primitive that serves as an op, like an operator, takes the check into its own body.
        source, own, own_scope = vars(function)["template"]()
        check = f"if _interest and _handlers(): return _general(({', '.join(own.inputs)},), {own.keyword_dict})"
        return Template(source.replace("\n", f"\n    {check}\n", 1), own, scope | own_scope)
    own = Parameters(function)
    if hasattr(function, "__wrapped__") or "**" in own.declared:
        return _passing_template(function, scope | {"_are_own": frozenset(own.positional + own.keywords).issuperset})
    return _exact_template(function, own, aliases, scope)


def _passing_template(function: Any, scope: dict[str, Any]) -> Template:
    """For a function that reads its own arguments."""
    applies = _other_applies.get(function)
    diverted = " or (len(args) > 1 and _applies(args, kwargs))" if applies else ""
    if applies:
        scope |= {"_function": function.__wrapped__, "_applies": applies}
    source = f"""\
def call(*args, **kwargs):
    if (kwargs and not _are_own(kwargs)) or (_interest and _handlers()){diverted}:
        return _general(args, kwargs)
    try:
        return _function(*args, **kwargs) if kwargs else _function(*args)
    except _SYMPTOMS as _error:
        _blame(_itself, args, kwargs, _error)
        raise
"""
    return Template(source, Parameters(lambda: None), scope)


def _exact_template(function: Callable[..., Any], own: Parameters, aliases: Aliases, scope: dict[str, Any]) -> Template:
    own.defaults = (_MISSING,) * (len(own.positional) - len(own.defaults)) + own.defaults
    own.keyword_defaults = dict.fromkeys(own.keywords, _MISSING) | own.keyword_defaults
    defaults = dict(zip(own.positional, own.defaults)) | own.keyword_defaults

    def as_given(values: tuple[Any, ...], extra: tuple[Any, ...], more: dict[str, Any]) -> tuple[Any, Any]:
        # Required arguments by position; optional ones by name, unless they have their default.
        args: list[Any] = []
        kwargs = {}
        for at, ((name, default), value) in enumerate(zip(defaults.items(), values)):
            if at == len(args) < len(own.positional) and (extra or default is _MISSING is not value):
                args.append(value)
            elif value is not default:
                kwargs[name] = value
        return (*args, *extra), kwargs | more

    missing = [f"{name} is _MISSING" for name, default in defaults.items() if default is _MISSING]
    unusual = " or ".join(["_more", *missing, "(_interest and _handlers())"])
    renames = "".join(
        f"\n        if {spelling!r} in _more and {name} is _defaults[{name!r}]: {name} = _more.pop({spelling!r})"
        for spelling in {**ALIASES, **aliases}
        if (name := _meant(spelling, defaults, aliases)) != spelling and name in defaults
    )
    positional = "".join(f"{name}, " for name in own.positional)
    keywords = "".join(f"{name}, " for name in own.keywords)
    body = f"return _function({positional}{own.passed_keywords})"
    if own.variadic:
        body = f"if _extra: return _function({positional}*_extra, {own.passed_keywords})\n{body}"
    extra, rest = ("_extra", "*_extra, ") if own.variadic else ("()", "")
    if primitive := _sole_primitive(function, own):
        body, scope = textwrap.dedent(primitive.source.partition("\n")[2]), scope | primitive.scope
    source = f"""\
def call({positional}{rest or ("*, " if keywords else "")}{keywords}**_more):
    if {unusual}:{renames}
        if {unusual}: return _general(*_as_given(({positional}{keywords}), {extra}, _more))
    try:
{textwrap.indent(body, " " * 8)}
    except _SYMPTOMS as _error:
        _blame(_itself, ({positional}{rest}), {own.keyword_dict}, _error)
        raise
"""
    return Template(source, own, scope | {"_as_given": as_given, "_defaults": defaults})


def _sole_primitive(function: Any, own: Parameters) -> Template | None:
    """If the whole body is `return primitive(x, ...)`, the template of that, to run in the op's own frame."""
    names = function.__code__.co_names
    primitive: Any = function.__globals__.get(names[0]) if len(names) == 1 else None
    if not is_specialised(primitive):
        return None
    template: Template = primitive.template()
    expected = eval(f"lambda {own.declared}: primitive({', '.join(template.parameters.inputs)})").__code__
    return template if expected.co_code == function.__code__.co_code and not template.parameters.keywords else None


def _meant(spelling: str, parameters: Container[str], aliases: Aliases) -> str:
    if spelling in aliases:
        return aliases[spelling] or spelling
    if spelling not in parameters:
        for candidate in ALIASES.get(spelling, ()):
            if candidate in parameters:
                return candidate
    return spelling


def _resolve(name: str, parameters: frozenset[str], aliases: Aliases, kwargs: dict[str, Any]) -> dict[str, Any]:
    resolved = {}
    for spelling, value in kwargs.items():
        meant = _meant(spelling, parameters, aliases)
        if meant in resolved:
            raise wrong_type(f"{name} got {meant} twice, under two spellings")
        resolved[meant] = value
    return resolved
