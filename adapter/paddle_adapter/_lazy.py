"""Loading sub-packages, and the names that they export, on first use."""

import ast
import importlib
import importlib.util
import pkgutil
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from paddle_adapter.core.unsupported_names import UNSUPPORTED, unsupported_name


def lazy_names(package: str, listing: str = "") -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, for its submodules, its unsupported names, and what `listing` imports.

    That module is read, never run. Type checkers import it, so each name is written once for both.
    """
    module, public = sys.modules[package], package.replace("paddle_adapter", "paddle", 1)

    @cache
    def deferred() -> dict[str, tuple[str, str]]:
        if not listing:
            return {}
        name = f"{package}.{listing}"
        loader: Any = importlib.util.find_spec(name).loader  # type: ignore[union-attr]
        imports = [node for node in ast.parse(loader.get_source(name)).body if isinstance(node, ast.ImportFrom)]
        return {item.asname or item.name: (str(node.module), item.name) for node in imports for item in node.names}

    def find(name: str) -> Any:
        source, original = deferred().get(name, (package, name))
        if source != package:
            value = getattr(importlib.import_module(source), original)
        elif name.isidentifier() and "__path__" in vars(module) and importlib.util.find_spec(f"{package}.{name}"):
            value = importlib.import_module(f"{package}.{name}")
        elif f"{public}.{name}" in UNSUPPORTED:
            value = unsupported_name(f"{public}.{name}")
        else:
            raise AttributeError(f"module {public!r} has no attribute {name!r}", name=name, obj=module)
        setattr(module, name, value)
        return value

    def names() -> list[str]:
        submodules = [found.name for found in pkgutil.iter_modules(vars(module).get("__path__", []))]
        return sorted({*vars(module), *deferred(), *submodules})

    return find, names
