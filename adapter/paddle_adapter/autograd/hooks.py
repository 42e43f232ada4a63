"""Changing how the tape keeps tensors."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import Token
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.core.tape import saving_hooks


class saved_tensors_hooks:
    """Inside this block the tape keeps `pack_hook(tensor)`, and later reads it with `unpack_hook`."""

    def __init__(self, pack_hook: Callable[[Tensor], Any], unpack_hook: Callable[[Any], Tensor]) -> None:
        self.pack_hook, self.unpack_hook = pack_hook, unpack_hook
        self._tokens: list[Token[Any]] = []

    def __enter__(self) -> None:
        self._tokens.append(saving_hooks.set((self.pack_hook, self.unpack_hook)))

    def __exit__(self, *exception: object) -> None:
        saving_hooks.reset(self._tokens.pop())
