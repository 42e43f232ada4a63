"""The names that a module has beyond those in its file: those that load on first use, and those from the tables.

`paths` lists the inner modules that our own ones serve, and `exports` each module's `__all__`. `layout` has the rest
of Paddle's package, as recorded from it, and is read only when a name is not found. `hooks` applies all three.
"""

import builtins
import importlib
import importlib.util
import os
import pkgutil
import sys
from _thread import RLock, get_ident  # `threading` would slow `import paddle`
from collections.abc import Callable
from functools import cache
from importlib.machinery import PathFinder
from types import ModuleType, SimpleNamespace
from typing import Any

from paddle_adapter._imports import recorded
from paddle_adapter._imports.exports import EXPORTS, UNDECLARED
from paddle_adapter._imports.paths import INNER_PATHS
from paddle_adapter.core.unsupported_names import UNSUPPORTED, stand_in, unsupported_name

OURS = "paddle_adapter"
running: dict[str, int] = {}
"""Our modules whose files are running, each with its thread."""
_loading = RLock()
_listings: dict[str, str] = {}
_from_layout: set[tuple[str, str]] = set()
"""The modules and names that the layout has bound. Rows pass over them, since they may lead back to the row."""
MISSING: Any = object()


def _after_fork() -> None:
    global _loading
    _loading = RLock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def load(name: str) -> ModuleType:
    """Import one of our modules, one thread at a time: Python's lock for each module lets threads see half of one."""
    if get_ident() in running.values():  # it holds a module's lock, which the other thread may need
        return importlib.import_module(name)
    with _loading:
        return importlib.import_module(name)


def paddle_name(name: str) -> str:
    return "paddle" + name.removeprefix(OURS)


@cache
def _imports_of(listing: str) -> dict[str, tuple[str, str]]:
    """The module and the name that each `from ... import ...` of a file would take, without importing any."""

    def note(source: str, _globals: object, _locals: object, names: tuple[str, ...], _level: int) -> SimpleNamespace:
        return SimpleNamespace(**{name: (source, name) for name in names})

    loader: Any = importlib.util.find_spec(listing).loader  # type: ignore[union-attr]
    bound: dict[str, Any] = {}
    exec(loader.get_code(listing), {"__builtins__": {"__import__": note}}, bound)
    return {name: origin for name, origin in bound.items() if name != "__doc__"}


@cache
def members() -> dict[str, set[str]]:
    """For each module, the inner modules and the unsupported names that the written tables put in it."""
    found: dict[str, set[str]] = {}
    for path in [*INNER_PATHS, *[name.removeprefix("paddle.") for name in UNSUPPORTED]]:
        holder = OURS
        for part in path.split("."):
            found.setdefault(holder, set()).add(part)
            holder += f".{part}"
    return found


def is_listed(path: str) -> bool:
    """Whether the written tables call for this module."""
    return path.removeprefix(f"{OURS}.") in INNER_PATHS or path in members()


def _deferred(path: str) -> dict[str, tuple[str, str]]:
    return _imports_of(_listings[path]) if path in _listings else {}


def written(path: str, name: str) -> Any:
    """What a module's file and the written tables give it under this name, or MISSING."""
    names, inner = vars(sys.modules[path]), f"{path}.{name}"
    if name in names and (path, name) not in _from_layout:
        return names[name]
    source, original = _deferred(path).get(name, (path, name))
    if source != path:
        return getattr(load(source), original)
    if paddle_name(inner) in UNSUPPORTED:
        return unsupported_name(paddle_name(inner))
    if is_listed(inner) or (name.isidentifier() and PathFinder.find_spec(inner, names.get("__path__", []))):
        return load(inner)
    for source in INNER_PATHS.get(path.removeprefix(f"{OURS}."), ()):
        load(f"{OURS}.{source}")
        if (value := written(f"{OURS}.{source}", name)) is not MISSING:
            return value
    return MISSING


def _laid_out(path: str, name: str) -> Any:
    """What the recorded layout gives a module under this name, or MISSING."""
    public = paddle_name(path)
    if name not in recorded.names_in(public):
        return load(f"{path}.{name}") if recorded.is_module(f"{public}.{name}") else MISSING
    home, original = recorded.names_in(public)[name]
    if not home:
        return stand_in(f"{public}.{name}", recorded.reason(public))
    module = load(OURS + home.removeprefix("paddle"))
    return getattr(module, original) if original else module


def lazy_names(path: str, listing: str = "") -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A module's `__getattr__` and `__dir__`.

    They offer what its submodule `listing` imports (a file that type checkers follow), its other submodules, its
    unsupported names, the names of the sources in its row of the inner paths, and then the rest of Paddle's names.
    """
    module, public = sys.modules[path], paddle_name(path)
    if listing:
        _listings[path] = f"{path}.{listing}"

    def starred() -> list[str]:
        """For a module that has no `__all__`, where a star import would miss what is not loaded yet."""
        if UNDECLARED.get(public):
            return [name for name in UNDECLARED[public].split() if hasattr(module, name)]
        return MISSING if "__file__" in vars(module) else [name for name in names() if name[0] != "_"]

    def find(name: str) -> Any:
        if name.startswith("__") and name not in _deferred(path):
            value = starred() if name == "__all__" else MISSING
        elif (value := written(path, name)) is not MISSING:
            vars(module)[name] = value
        elif (value := _laid_out(path, name)) is not MISSING and not hasattr(builtins, name):  # the file may use `max`
            _from_layout.add((path, name))
            vars(module)[name] = value
        if value is MISSING:
            raise AttributeError(f"module {public!r} has no attribute {name!r}", name=name, obj=module)
        return value

    def names() -> list[str]:
        submodules = [found.name for found in pkgutil.iter_modules(vars(module).get("__path__", []))]
        listed = [*EXPORTS.get(public, "").split(), *members().get(path, ())]
        laid_out = () if "__file__" in vars(module) else recorded.names_in(public)
        return sorted({*vars(module), *_deferred(path), *submodules, *listed, *laid_out})

    return find, names
