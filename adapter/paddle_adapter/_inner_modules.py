"""Making modules for the table of inner paths and the table of unsupported names."""

import importlib
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType

from paddle_adapter._lazy import lazy_names
from paddle_adapter._paths import INNER_PATHS
from paddle_adapter.core.unsupported_names import UNSUPPORTED

_PREFIX = "paddle_adapter."


@cache
def _known_paths() -> set[str]:
    holders = [name.removeprefix("paddle.").rpartition(".")[0] for name in UNSUPPORTED]
    parts = [path.split(".") for path in (*INNER_PATHS, *holders)]
    return {_PREFIX + ".".join(path[:depth]) for path in parts for depth in range(1, len(path) + 1)}


class InnerModules:
    """A finder and loader. It comes last on `sys.meta_path`, so a real module always wins."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        known = name.startswith(_PREFIX) and name in _known_paths()
        return ModuleSpec(name, cls, is_package=True) if known else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        find, names = lazy_names(module.__name__)
        sources = INNER_PATHS.get(module.__name__.removeprefix(_PREFIX), ())

        # Looked up on use, since a source may be the package that is importing this module.
        def find_offered(name: str) -> object:
            if name == "__all__":
                found = [vars(importlib.import_module(_PREFIX + source)) for source in sources]
                return [offered for source in found for offered in source if not offered.startswith("_")]
            try:
                return find(name)
            except AttributeError:
                for source in () if name.startswith("__") else sources:
                    if hasattr(holder := importlib.import_module(_PREFIX + source), name):
                        return getattr(holder, name)
                raise

        vars(module).update(__getattr__=find_offered, __dir__=names)
