"""Paddle's flags. They tune its C++ runtime, so here most are only remembered."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from paddle_adapter.core import invalid, unsupported

_DEFAULTS: dict[str, Any] = {
    "FLAGS_allocator_strategy": "auto_growth",
    "FLAGS_benchmark": False,
    "FLAGS_call_stack_level": 1,
    "FLAGS_check_nan_inf": False,
    "FLAGS_check_nan_inf_level": 0,
    "FLAGS_cudnn_deterministic": False,
    "FLAGS_eager_delete_tensor_gb": 0.0,
    "FLAGS_enable_pir_api": True,
    "FLAGS_fraction_of_cpu_memory_to_use": 1.0,
    "FLAGS_paddle_num_threads": 1,
    "FLAGS_prim_all": False,
    "FLAGS_prim_backward": False,
    "FLAGS_prim_eager": False,
    "FLAGS_prim_forward": False,
    "FLAGS_use_mkldnn": False,
    "FLAGS_use_onednn": False,
    "FLAGS_use_stride_kernel": True,
}
# Another value for one of these would change what a program does.
_FIXED = {
    "FLAGS_use_stride_kernel": "views always share memory; clone one to get a copy",
}
_values: dict[str, Any] = {}


def set_flags(flags: Mapping[str, Any]) -> None:
    """Remember flags, and act on `FLAGS_check_nan_inf`. Another that would change results is refused."""
    if not isinstance(flags, Mapping):
        raise TypeError(f"set_flags needs a dict, not {type(flags).__name__}")
    for name, value in flags.items():
        if not str(name).startswith("FLAGS_"):
            raise invalid(f"{name!r} is not a flag: their names start with FLAGS_")
        if name in _FIXED and bool(value) != _DEFAULTS[name]:
            raise unsupported(f"{name}={value} is not supported: {_FIXED[name]}")
    _values.update(flags)
    if not flags.keys().isdisjoint(["FLAGS_check_nan_inf", "FLAGS_check_nan_inf_level"]):
        apply_nan_check()


def apply_nan_check() -> None:
    """Start or stop checking results and gradients, as the flags say."""
    from paddle_adapter.amp import debugging

    mode = debugging.DebugMode(_value("FLAGS_check_nan_inf_level"))
    debugging.enable_tensor_checker(debugging.TensorCheckerConfig(_value("FLAGS_check_nan_inf"), mode))


def _value(name: str) -> Any:
    if name in _values:
        return _values[name]
    if name not in _DEFAULTS:
        raise invalid(f"The flag {name!r} is not known and has not been set")
    default, text = _DEFAULTS[name], os.environ.get(name)
    if text is None or name in _FIXED:
        return default
    return text.lower() in ("1", "true") if isinstance(default, bool) else type(default)(text)


def get_flags(flags: str | Sequence[str]) -> dict[str, Any]:
    """The value of each named flag: as set, or else from the environment, or else its default."""
    if not isinstance(flags, str | list | tuple):
        raise TypeError(f"get_flags needs a name or a list of names, not {type(flags).__name__}")
    return {name: _value(name) for name in ([flags] if isinstance(flags, str) else flags)}


def disable_signal_handler() -> None:
    """Does nothing: paddle-adapter installs no signal handlers."""
