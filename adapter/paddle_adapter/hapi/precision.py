"""Reading the `amp_configs` of `Model.prepare`."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any

from paddle_adapter.amp import GradScaler
from paddle_adapter.core import unsupported

_CASTING = ("level", "custom_white_list", "custom_black_list")
_NAMING_GRAPH_PARTS = ("use_fp16_guard", "custom_black_varnames")


def mixed_precision(configs: str | Mapping[str, Any] | None) -> tuple[dict[str, Any], GradScaler | None]:
    """The arguments of `auto_cast`, and the loss scaler. At level O0 there is neither."""
    settings = {"level": configs or "O0"} if isinstance(configs, str) or not configs else {"level": "O1", **configs}
    if settings["level"] not in ("O0", "O1", "O2"):
        raise ValueError(f"The level of amp_configs must be 'O0', 'O1' or 'O2', not {settings['level']!r}")
    if settings["level"] == "O0":
        return {}, None
    for name in _NAMING_GRAPH_PARTS:
        if settings.pop(name, None):
            raise unsupported(f"{name} picks parts of a graph, and Model builds none; use custom_black_list")
    casting = {name: settings.pop(name) for name in _CASTING if name in settings}
    scaling = list(inspect.signature(GradScaler).parameters)[1:]
    if unknown := sorted(settings.keys() - scaling):
        raise ValueError(f"amp_configs does not take {unknown}, only {[*_CASTING, *scaling]}")
    return casting, GradScaler(**dict[str, Any](settings))
