"""Wrappers with the very parameters of what they wrap.

Passing `*args, **kwargs` through the layers of an op costs more than NumPy spends on a small array. So, as
`dataclasses` does, each wrapper is compiled from a template. That happens on its first call, not at import.
"""

from __future__ import annotations

import inspect
import linecache
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any, NamedTuple


def is_specialised(function: Callable[..., Any]) -> bool:
    return hasattr(function, "template") and not hasattr(function, "__wrapped__")


class Parameters:
    """A function's parameters, in the forms that templates need.

    The first `skip` are left out. Given `operands`, the next ones take those names and the rest are keywords.
    """

    def __init__(self, function: Callable[..., Any], skip: int = 0, operands: Sequence[str] = ()) -> None:
        self.positional, self.keywords = [name for name in operands if name[0] != "*"], list[str]()
        self.variadic, more = "".join([name[1:] for name in operands if name[0] == "*"]), []
        defaults = []
        self.keyword_defaults: dict[str, Any] = {}
        if is_specialised(function):  # it has no parameters of its own before its first call
            vars(self).update(vars(vars(function)["template"]().parameters))
            return
        found = list(inspect.signature(function).parameters.values())[skip:]
        if operands:
            found = [p for at, p in enumerate(found) if at >= len(operands) or p.kind >= p.KEYWORD_ONLY]
        for p in found:
            if p.kind is p.VAR_POSITIONAL:
                self.variadic = p.name
            elif p.kind is p.VAR_KEYWORD:
                more.append(f"**{p.name}")
            elif p.kind is p.KEYWORD_ONLY or operands:
                self.keywords.append(p.name)
                self.keyword_defaults |= {} if p.default is p.empty else {p.name: p.default}
            else:
                self.positional.append(p.name)
                defaults += [] if p.default is p.empty else [p.default]
        self.defaults = tuple(defaults)
        self.inputs = [*self.positional, *([f"*{self.variadic}"] if self.variadic else [])]
        star = ["*"] if self.keywords and not self.variadic else []
        self.declared = ", ".join([*self.inputs, *star, *self.keywords, *more])
        self.passed_keywords = ", ".join([*[f"{name}={name}" for name in self.keywords], *more])
        self.keyword_dict = "{" + ", ".join([*[f"{name!r}: {name}" for name in self.keywords], *more]) + "}"
        self.first = self.positional[0] if self.positional else f"{self.variadic}[0]"

    def loosened(self) -> Parameters:
        """These, with keywords that may also come by position where Python allows it. That is the quicker call."""
        optional = [name in self.keyword_defaults for name in self.keywords]
        if not self.variadic and not self.defaults and optional == sorted(optional):
            self.declared, self.defaults = self.declared.replace("*, ", ""), tuple(self.keyword_defaults.values())
        return self


class Template(NamedTuple):
    source: str
    """Defines `call`. Its own variables and globals start with an underscore, which keeps them from parameters."""
    parameters: Parameters
    scope: dict[str, Any]


def specialised(name: str, template: Callable[[], Template]) -> Any:
    """The function that `template()` defines, with its parameters' defaults."""

    def compile_and_call(*args: Any, **kwargs: Any) -> Any:
        source, parameters, more = template()
        scope.update(more, __name__=__name__, _name=name, _itself=function)
        filename = f"<{name} {id(function):x}>"
        linecache.cache[filename] = len(source), None, source.splitlines(True), filename  # for tracebacks
        defined: dict[str, Any] = {}
        exec(compile(source, filename, "exec"), scope, defined)
        function.__defaults__, function.__kwdefaults__ = parameters.defaults, parameters.keyword_defaults
        function.__code__ = defined["call"].__code__.replace(co_name=name)
        return function(*args, **kwargs)

    scope: dict[str, Any] = {"_compile_and_call": compile_and_call}
    function = FunctionType(_FIRST_CALL, scope, name)
    vars(function)["template"] = template
    return function


_FIRST_CALL = eval("lambda *args, **kwargs: _compile_and_call(*args, **kwargs)").__code__
