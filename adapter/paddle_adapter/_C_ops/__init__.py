"""Paddle's C++ entry points, with their positional arguments. Most run the row that reads the same op from a file."""

from typing import Any

from paddle_adapter._C_ops import forwarding as _forwarding
from paddle_adapter._C_ops.gradients import *
from paddle_adapter._C_ops.kernels import *
from paddle_adapter._C_ops.updates import *
from paddle_adapter._imports import lazy_names as _lazy_names

_find, _names = _lazy_names(__name__)


def __getattr__(name: str) -> Any:
    if name not in _forwarding.SIGNATURES:
        return _find(name)
    return globals().setdefault(name, _forwarding.entry(name))


def __dir__() -> list[str]:
    return sorted({*_names(), *_forwarding.SIGNATURES})
