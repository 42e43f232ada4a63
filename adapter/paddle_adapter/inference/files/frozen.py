"""NAME.pdiparams.info, where Paddle 2 says which parameters train. It is a pickle, and is read without running it."""

from __future__ import annotations

import pickletools
from collections.abc import Iterator
from itertools import pairwise
from typing import Any


def _words_and_flags(data: bytes) -> Iterator[Any]:
    memo: dict[Any, Any] = {}
    last = None
    for opcode, argument, _ in pickletools.genops(data):
        if opcode.name in ("PUT", "BINPUT", "LONG_BINPUT", "MEMOIZE"):
            memo[len(memo) if argument is None else argument] = last
            continue
        if opcode.name in ("GET", "BINGET", "LONG_BINGET"):
            last = memo.get(argument)
        else:
            last = {"NEWTRUE": True, "NEWFALSE": False, "EMPTY_DICT": dict}.get(opcode.name, argument)
        if isinstance(last, str | bool) or last is dict:
            yield last


def trainable_in(data: bytes) -> set[str]:
    """The file holds `{name: {"trainable": flag, "stop_gradient": flag, ...}}`. A buffer has no `trainable`."""
    entries: dict[Any, dict[Any, Any]] = {}
    entry: dict[Any, Any] = {}
    for key, value in pairwise(_words_and_flags(data)):
        if value is dict:
            entry = entries[key] = {}
        elif isinstance(value, bool):
            entry[key] = value
    return {name for name, flags in entries.items() if flags.get("trainable") and not flags.get("stop_gradient")}
