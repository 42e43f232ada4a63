"""Making `paddle`, and every `paddle.x.y`, the same module object as ours."""

import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

OURS = "paddle_adapter"


class _KeepsFunctions(ModuleType):
    """A package where a function shares a submodule's name. Importing the alias would rebind that name."""

    def __setattr__(self, name: str, value: Any) -> None:
        if not isinstance(value, ModuleType) or isinstance(vars(self).get(name, value), ModuleType):
            super().__setattr__(name, value)


class _AliasLoader:
    def __init__(self, real: ModuleSpec) -> None:
        self.real = real

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, placeholder: ModuleType) -> None:
        sys.modules[placeholder.__name__] = importlib.import_module(self.real.name)
        package, _, last = placeholder.__name__.rpartition(".")
        parent = sys.modules[package]
        if type(parent) is ModuleType and not isinstance(vars(parent).get(last, parent), ModuleType):
            parent.__class__ = _KeepsFunctions

    def get_code(self, name: str) -> CodeType:
        """For `python -m paddle.x`."""
        return self.real.loader.get_code(self.real.name)  # type: ignore[union-attr]


class _AliasFinder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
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
    if present is not ours and hasattr(present, "__path__"):
        raise RuntimeError("PaddlePaddle is already imported; call paddle_adapter.install() before that")
    sys.modules["paddle"] = ours
    if _AliasFinder not in sys.meta_path:
        sys.meta_path.insert(0, _AliasFinder)
