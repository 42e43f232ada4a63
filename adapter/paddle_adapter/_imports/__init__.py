"""The names that a module has beyond those in its file: those that load on first use, and those from the tables.

`paths` lists Paddle's inner modules, `exports` each module's `__all__`, and `hooks` applies both as modules load.
"""

import importlib
import importlib.util
import os
import pkgutil
import sys
from _thread import RLock, get_ident  # `threading` would slow `import paddle`
from collections.abc import Callable
from functools import cache
from types import ModuleType, SimpleNamespace
from typing import Any

from paddle_adapter._imports.exports import EXPORTS, UNDECLARED
from paddle_adapter._imports.paths import INNER_PATHS
from paddle_adapter.core.unsupported_names import UNSUPPORTED, unsupported_name

OURS = "paddle_adapter"
running: dict[str, int] = {}
"""Our modules whose files are running, each with its thread."""
_loading = RLock()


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


def lazy_names(path: str, listing: str = "") -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A module's `__getattr__` and `__dir__`.

    They offer what its submodule `listing` imports (a file that type checkers follow), its other submodules, its
    unsupported names, and the names of the sources in its row of the inner paths.
    """
    module, public = sys.modules[path], paddle_name(path)
    sources = INNER_PATHS.get(path.removeprefix(f"{OURS}."), ())

    def deferred() -> dict[str, tuple[str, str]]:
        return _imports_of(f"{path}.{listing}") if listing else {}

    def offered(name: str) -> Any:
        if name == "__all__" and public in UNDECLARED:  # without it, a star import would miss what is not loaded yet
            return [name for name in UNDECLARED[public].split() if hasattr(module, name)]
        for source in () if name.startswith("__") else sources:
            if hasattr(holder := load(f"{OURS}.{source}"), name):
                return getattr(holder, name)
        raise AttributeError(f"module {public!r} has no attribute {name!r}", name=name, obj=module)

    def find(name: str) -> Any:
        source, original = deferred().get(name, (path, name))
        if source != path:
            value = getattr(load(source), original)
        elif f"{public}.{name}" in UNSUPPORTED:
            value = unsupported_name(f"{public}.{name}")
        elif name.isidentifier() and "__path__" in vars(module) and importlib.util.find_spec(f"{path}.{name}"):
            value = load(f"{path}.{name}")
        else:
            return offered(name)
        setattr(module, name, value)
        return value

    def names() -> list[str]:
        submodules = [found.name for found in pkgutil.iter_modules(vars(module).get("__path__", []))]
        return sorted({*vars(module), *deferred(), *submodules, *EXPORTS.get(public, "").split()})

    return find, names
