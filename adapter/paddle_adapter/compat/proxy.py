"""Making `import torch` give Paddle's API.

Only import statements are redirected, by who runs them. `sys.modules` is left alone, so a backend that is built on
the real library keeps it, as does every module that imported it earlier.
"""

from __future__ import annotations

import builtins
import importlib
import inspect
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from paddle_adapter.core import unsupported

Modules: TypeAlias = "str | Iterable[str] | None"

_FOREIGN, _OURS = "torch", "paddle_adapter"
_OVERRIDDEN = ("", ".nn", ".nn.functional")


class _Redirection(NamedTuple):
    scope: frozenset[str] | None
    """The modules whose imports are redirected, or None for all."""
    blocked: frozenset[str]


_redirections: list[_Redirection] = []


class _Proxy(ModuleType):
    """One of our modules, in which the forms from `compat` come first."""

    def __getattr__(self, name: str) -> Any:
        path = self.__name__.removeprefix(_FOREIGN)
        if path in _OVERRIDDEN and name in (forms := importlib.import_module(f"{_OURS}.compat{path}")).__all__:
            return getattr(forms, name)
        home = ".nn.functional" if (path, name) == ("", "relu") else path
        value = getattr(importlib.import_module(_OURS + home), name)
        is_submodule = inspect.ismodule(value) and not callable(value) and value.__name__ == f"{_OURS}{path}.{name}"
        return _proxy(f"{path}.{name}") if is_submodule else value

    def __dir__(self) -> list[str]:
        return dir(importlib.import_module(_OURS + self.__name__.removeprefix(_FOREIGN)))


@cache
def _proxy(path: str) -> _Proxy:
    try:
        importlib.import_module(_OURS + path)
    except ModuleNotFoundError as error:
        name = _FOREIGN + path
        raise ModuleNotFoundError(f"No module named {name!r}: it stands for paddle{path}", name=name) from error
    return _Proxy(_FOREIGN + path)


def _among(modules: Iterable[str], packages: frozenset[str]) -> bool:
    return any(f"{module}.".startswith(f"{package}.") for module in modules for package in packages)


def _is_redirected() -> bool:
    scope, blocked = _redirections[-1]
    callers = {frame.f_globals.get("__name__") or "" for frame, _ in traceback.walk_stack(inspect.currentframe())}
    return not _among(callers, blocked) and (scope is None or _among(callers, scope))


class _Importer:
    def __init__(self, earlier: Any) -> None:
        self.earlier = earlier

    def __call__(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if level or name.partition(".")[0] != _FOREIGN or not _redirections or not _is_redirected():
            return self.earlier(name, globals, locals, fromlist, level)
        module = _proxy(name.removeprefix(_FOREIGN))
        return module if fromlist else _proxy("")


def _names(modules: Modules) -> frozenset[str]:
    return frozenset([modules] if isinstance(modules, str) else modules or ())


def enable_compat(
    *, scope: Modules = None, blocked_modules: Modules = None, backend: str = "torch", silent: bool = False
) -> None:
    """Redirect `import torch` from now on: everywhere, or in the modules of `scope`; never in `blocked_modules`."""
    if backend != _FOREIGN:
        raise unsupported(f"enable_compat can stand in for {_FOREIGN!r}, not {backend!r}")
    earlier = (
        _redirections[-1] if _redirections else _Redirection(frozenset(), frozenset([_FOREIGN, "paddle_backends"]))
    )
    if earlier.scope is None and scope is not None and not silent:
        warnings.warn("enable_compat already applies everywhere, so this scope adds nothing", stacklevel=2)
    wider = None if scope is None or earlier.scope is None else earlier.scope | _names(scope)
    if not _redirections:
        builtins.__import__ = _Importer(builtins.__import__)
    _redirections.append(_Redirection(wider, earlier.blocked | _names(blocked_modules)))


def disable_compat() -> None:
    """Undo the last `enable_compat`."""
    if not _redirections:
        warnings.warn("disable_compat has no enable_compat to undo", stacklevel=2)
        return
    _redirections.pop()
    if not _redirections and isinstance(builtins.__import__, _Importer):
        builtins.__import__ = builtins.__import__.earlier


@contextmanager
def use_torch_proxy_guard(*, enable: bool = True, scope: Modules = None, silent: bool = False) -> Iterator[None]:
    """Redirect `import torch` inside this block, or without `enable`, suspend that."""
    enable_compat(scope=scope, silent=silent)
    if not enable:
        _redirections[-1] = _redirections[-1]._replace(scope=frozenset())
    try:
        yield
    finally:
        disable_compat()
