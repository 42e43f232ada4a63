"""How NumPy's functions, and libraries that follow the array-API standard, take a tensor."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.core.nests import mapped

_VERSIONS = (None, "2021.12", "2022.12", "2023.12", "2024.12", "2025.12")
_BY_METHODS = frozenset(
    """all amax amin any argmax argmin around array_split clip cumprod cumsum dsplit flip hsplit max mean min moveaxis
    ndim prod put_along_axis rollaxis round shape size split squeeze sum swapaxes take_along_axis transpose
    vsplit""".split()  # noqa: SIM905
)
"""NumPy's functions that rightly give a Tensor through its methods, as they do in Paddle."""


def _lent(x: Any) -> Any:
    """Read-only, so that a function which would write to it raises."""
    if isinstance(x, Tensor):
        x = np.asarray(x)
        x.flags.writeable = False
    return x


def _own(x: Any) -> Any:
    return x.copy() if isinstance(x, np.ndarray) and not x.flags.writeable else x


def _numpys_own(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    return np.empty(0).__array_function__(function, (np.ndarray,), args, kwargs)


class ProtocolMethods:
    def __array_namespace__(self, /, *, api_version: str | None = None) -> ModuleType:
        if api_version not in _VERSIONS:
            raise invalid(f"Tensors follow the array API up to {_VERSIONS[-1]}, not {api_version!r}")
        return import_module("paddle_adapter.array_api")  # it is built on the namespaces above this one

    def to_device(self: Any, device: Any, /, *, stream: None = None) -> Tensor:
        """`to`, as the array-API standard names it."""
        if stream is not None:
            raise invalid("to_device takes no stream")
        return self.to(device)

    def __array_function__(self, function: Callable[..., Any], types: Any, args: Any, kwargs: Any) -> Any:
        if function.__name__ in _BY_METHODS:
            with suppress(TypeError):  # the method lacks one of NumPy's arguments
                return _numpys_own(function, args, kwargs)
        return mapped(_own, _numpys_own(function, *mapped(_lent, (args, kwargs))))
