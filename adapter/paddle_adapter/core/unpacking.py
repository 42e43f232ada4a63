"""The two generated functions: the front of a primitive, and that of an op.

Passing `*args, **kwargs` through a wrapper costs more than NumPy spends on a small array. So, as `dataclasses` does,
each is compiled with the very parameters of what it wraps, on its first call. It only hands its arguments on.
"""

from __future__ import annotations

import inspect
import linecache
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, NamedTuple

MISSING: Any = object()
"""The default of an op's required parameters, since an alias may stand for one."""

_PRIMITIVE = """\
def call({declared}):
    try:
        _route, _portable = {backend}.ready[_primitive][{dtype}]
        if _route is None or (_result := _route({arguments})) is NotImplemented:
            _result = _portable({arguments})
    except Exception:
        _result = None
    return _apply({backend}, ({inputs}), ({attrs}), _result)
"""

_OP = """\
def call({declared}**_more):
    if _more or _interest{missing}:
        return _general(({values}), {extra}, _more)
    try:
        return _function({passed})
    except Exception as _error:
        _blame(({values}), {extra}, _error)
        raise
"""


class Parameters(NamedTuple):
    positional: list[str]
    variadic: str
    keywords: list[str]
    defaults: dict[str, Any]


def parameters_of(function: Callable[..., Any], skip: int = 0) -> Parameters:
    found = list(inspect.signature(function).parameters.values())[skip:]
    return Parameters(
        [p.name for p in found if p.kind < p.VAR_POSITIONAL],
        "".join([p.name for p in found if p.kind is p.VAR_POSITIONAL]),
        [p.name for p in found if p.kind is p.KEYWORD_ONLY],
        {p.name: p.default for p in found if p.default is not p.empty},
    )


def _listed(items: Sequence[str]) -> str:
    return "".join([f"{item}, " for item in items])


def primitive_front(inputs: Sequence[str], attrs: Sequence[str], forward: Parameters) -> str:
    """It hands the arrays and attributes to the backend's ready functions, and all else to `_primitive.apply`.

    The arrays of an input `*xs` go as one list unless the forward is variadic. Without inputs, the backend comes first.
    """
    arrays = [f"None if {x} is None else {x}._array" if at else f"{x}._array" for at, x in enumerate(inputs)]
    if inputs and inputs[-1].startswith("*"):
        arrays[-1] = f"{'*' * bool(forward.variadic)}[_x._array for _x in {inputs[-1][1:]}]"
    first = inputs and (f"{inputs[0][1:]}[0]" if "*" in inputs[0] else inputs[0])
    return _PRIMITIVE.format(
        declared=_listed([*(inputs or ["_b"]), *attrs]),
        backend=f"{first}._backend" if first else "_b",
        dtype=f"{first}.dtype" if first else None,
        arguments=_listed([*arrays, *[f"{name}={name}" if name in forward.keywords else name for name in attrs]]),
        inputs=_listed(inputs),
        attrs=_listed(attrs),
    )


def op_front(own: Parameters) -> str:
    """It calls `_function`, unless the call is unusual or some thread intercepts ops."""
    names, extra = [*own.positional, *own.keywords], [f"*{own.variadic}"] * bool(own.variadic)
    return _OP.format(
        declared=_listed([*own.positional, *(extra or ["*"] * bool(own.keywords)), *own.keywords]),
        missing="".join([f" or {name} is _MISSING" for name in names if name not in own.defaults]),
        values=_listed(names),
        extra=own.variadic or "()",
        passed=_listed([*own.positional, *extra, *[f"{name}={name}" for name in own.keywords]]),
    )


def compiled_on_first_call(name: str, front: Callable[[], tuple[str, dict[str, Any], dict[str, Any]]]) -> Any:
    """The function for which `front()` gives the source, its globals and its parameters' defaults."""

    def compile_and_call(*args: Any, **kwargs: Any) -> Any:
        source, names, defaults = front()
        scope.update(names, __name__=__name__, _MISSING=MISSING)
        filename = f"<{name} {id(function):x}>"
        linecache.cache[filename] = len(source), None, source.splitlines(True), filename  # for tracebacks
        exec(compile(source, filename, "exec"), scope)
        code = scope["call"].__code__
        positional = code.co_varnames[: code.co_argcount]
        first = next((at for at, one in enumerate(positional) if one in defaults), len(positional))
        function.__defaults__ = tuple([defaults.get(one, MISSING) for one in positional[first:]])
        function.__kwdefaults__, function.__code__ = defaults, code.replace(co_name=name)
        return function(*args, **kwargs)

    scope: dict[str, Any] = {"_compile_and_call": compile_and_call}
    function = FunctionType(_first_call.__code__, scope, name)
    return function


def _first_call(*args: Any, **kwargs: Any) -> Any:
    return globals()["_compile_and_call"](*args, **kwargs)
