"""Making and extending modules from the table of inner paths and the table of unsupported names."""

import importlib
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from paddle_adapter._lazy import lazy_names
from paddle_adapter._paths import INNER_PATHS
from paddle_adapter.core.unsupported_names import UNSUPPORTED

_PREFIX = "paddle_adapter."


@cache
def _known_paths() -> set[str]:
    holders = [name.removeprefix("paddle.").rpartition(".")[0] for name in UNSUPPORTED]
    parts = [path.split(".") for path in {*INNER_PATHS, *holders}]
    return {_PREFIX + ".".join(path[:depth]) for path in parts for depth in range(1, len(path) + 1)}


def _offer_names(module: ModuleType) -> None:
    """Let `module` give its submodules, its unsupported names, and the names of the sources in its row."""
    find, names = lazy_names(module.__name__)
    find = vars(module).get("__getattr__", find)
    sources = INNER_PATHS.get(module.__name__.removeprefix(_PREFIX), ())

    # Looked up on use, since a source may be the package that is importing this module.
    def find_offered(name: str) -> object:
        if name == "__all__":
            found = [vars(module), *(vars(importlib.import_module(_PREFIX + source)) for source in sources)]
            return [offered for source in found for offered in source if not offered.startswith("_")]
        try:
            return find(name)
        except AttributeError:
            for source in () if name.startswith("__") else sources:
                if hasattr(holder := importlib.import_module(_PREFIX + source), name):
                    return getattr(holder, name)
            raise

    vars(module).update(__getattr__=find_offered, __dir__=vars(module).get("__dir__", names))


def _extend(module: ModuleType) -> None:
    if module.__name__.removeprefix(_PREFIX) in INNER_PATHS:
        _offer_names(module)
    elif "__getattr__" not in vars(module) and (folders := vars(module).get("__path__")):
        # Bound now, since a `__getattr__` would slow every lookup in a package such as `nn.functional`.
        for package, _, last in [path.rpartition(".") for path in _known_paths()]:
            if package == module.__name__ and last not in vars(module) and not PathFinder.find_spec(last, folders):
                importlib.import_module(f"{package}.{last}")


class _Loader:
    """Runs the module's file, if it has one, and then adds what the tables say."""

    def __init__(self, file_loader: Any) -> None:
        self.file_loader = file_loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file_loader, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self.file_loader is None:
            _offer_names(module)
        else:
            self.file_loader.exec_module(module)
            _extend(module)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_PREFIX) or name not in _known_paths():
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=True)
        spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
        return spec


def serve_inner_paths() -> None:
    """Apply the tables to the modules loaded so far, and to all later ones."""
    sys.meta_path.insert(0, _Finder)
    for name in _known_paths() & sys.modules.keys():
        _extend(sys.modules[name])
