"""The import hooks. One finishes our modules from the tables; the other makes each `paddle.x.y` the same module."""

import importlib.util
import sys
from _thread import get_ident
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any

from paddle_adapter._imports import OURS, is_listed, lazy_names, load, members, paddle_name, recorded, running, written
from paddle_adapter._imports.exports import EXPORTS, UNDECLARED

_undeclared: dict[str, ModuleType] = {}
"""Our modules that have loaded, and have yet to get Paddle's `__all__`."""


def _is_paddles(module: ModuleType) -> bool:
    """Whether Paddle has such a module, as far as can be told without reading the layout."""
    path, public = module.__name__, paddle_name(module.__name__)
    is_namespace = path.count(".") == 1 or "__file__" not in vars(module)
    return is_namespace or public in EXPORTS or public in UNDECLARED or is_listed(path)


def _add_names(module: ModuleType) -> None:
    """Let a module find the rest of Paddle's names and submodules."""
    names = vars(module)
    names.setdefault("__path__", [])  # one of our files may be a whole package of Paddle's
    if module.__name__ == f"{OURS}.nn.functional":
        # Bound now, since a `__getattr__` would slow the lookup of every op here. The layout adds nothing to it.
        names |= {name: written(module.__name__, name) for name in members()[module.__name__]}
    elif "__getattr__" not in names:
        names["__getattr__"], names["__dir__"] = lazy_names(module.__name__)


class _KeepsFunctions(ModuleType):
    """A package where a function shares a submodule's name. Importing the submodule would rebind that name."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in vars(self) or value is not sys.modules.get(f"{self.__name__}.{name}", self):
            super().__setattr__(name, value)


def _keep_namesake(path: str) -> None:
    package, _, last = path.rpartition(".")
    parent, module = sys.modules[package], sys.modules[path]
    if getattr(parent, last, module) is not module and not isinstance(parent, _KeepsFunctions):
        parent.__class__ = type("module", (_KeepsFunctions, type(parent)), {})


def _declare_exports(package: str) -> None:
    """Give Paddle's `__all__` to a module and to those loaded below it.

    Many of Paddle's are empty, so a module keeps its own until the packages above it have made their star imports.
    """
    if package.startswith(tuple(f"{name}." for name in list(running))):
        return
    for name, module in _undeclared.copy().items():
        if (name == package or name.startswith(f"{package}.")) and name not in running:
            _undeclared.pop(name, None)
            if (public := paddle_name(name)) in EXPORTS:
                vars(module)["__all__"] = EXPORTS[public].split()
            elif public in UNDECLARED:
                vars(module).pop("__all__", None)


class _Loader:
    """Runs the module's file, if it has one, and then adds what the tables say."""

    def __init__(self, file_loader: Any) -> None:
        self.file_loader = file_loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file_loader, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        running[module.__name__] = get_ident()
        try:
            if self.file_loader is not None:
                self.file_loader.exec_module(module)
            if _is_paddles(module):
                _add_names(module)
            if self.file_loader is None:
                _keep_namesake(module.__name__)
        finally:
            del running[module.__name__]
        _undeclared[module.__name__] = module
        _declare_exports(module.__name__)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(f"{OURS}."):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None and (is_listed(name) or recorded.is_module(paddle_name(name))):
            spec = ModuleSpec(name, None, is_package=True)
        if spec is not None:
            spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


def serve_tables() -> None:
    """Apply the tables to the modules loaded so far, and to all later ones."""
    sys.meta_path.insert(0, _Finder)
    _undeclared.update({name: module for name, module in sys.modules.copy().items() if name.startswith(f"{OURS}.")})
    for module in filter(_is_paddles, _undeclared.values()):
        _add_names(module)
    _undeclared[OURS] = sys.modules[OURS]
    _declare_exports(OURS)


class _AliasLoader:
    def __init__(self, real: ModuleSpec) -> None:
        self.real = real

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """Our module itself, since another thread could pick up a placeholder."""
        module = load(self.real.name)
        _add_names(module)
        _keep_namesake(self.real.name)
        self.own_spec = module.__spec__
        return module

    def exec_module(self, module: ModuleType) -> None:
        module.__spec__ = self.own_spec

    def get_code(self, name: str) -> CodeType:
        """For `python -m paddle.x`."""
        return self.real.loader.get_code(self.real.name)  # type: ignore[union-attr]


class _AliasFinder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name == "pip" and importlib.util.find_spec("setuptools"):
            # Libraries count on Paddle having imported setuptools, which cannot be imported after pip. It is slow.
            importlib.import_module("setuptools")
        if not name.startswith("paddle."):
            return None
        real = importlib.util.find_spec(OURS + name.removeprefix("paddle"))
        if real is None:
            return None
        is_package = real.submodule_search_locations is not None
        return ModuleSpec(name, _AliasLoader(real), origin=real.origin, is_package=is_package)  # type: ignore[arg-type]


def install() -> None:
    """Make `import paddle` give paddle-adapter in this process, even where PaddlePaddle is installed."""
    ours, present = sys.modules[OURS], sys.modules.get("paddle")
    if present is not None and present is not ours and "__path__" in vars(present):
        raise RuntimeError("PaddlePaddle is already imported; call paddle_adapter.install() before that")
    if _AliasFinder not in sys.meta_path:
        sys.meta_path.insert(0, _AliasFinder)
    sys.modules["paddle"] = ours
