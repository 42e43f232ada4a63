"""Paddle's inner helpers that programs built on it call."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core import DataType, DTypeLike, as_dtype, current_backend
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.dtypes import VAR_TYPES, VarType
from paddle_adapter.core.places import Place, place_of

__all__ = [
    "_current_expected_place",
    "_current_expected_place_",
    "_no_check_dy2st_diff",
    "convert_np_dtype_to_dtype_",
    "convert_nptype_to_vartype",
    "convert_to_proto_type",
    "dygraph_only",
    "in_dynamic_or_pir_mode",
    "in_pir_mode",
    "use_pir_api",
]

F = TypeVar("F", bound=Callable[..., Any])


def convert_np_dtype_to_dtype_(np_dtype: DTypeLike) -> DataType:
    return as_dtype(np_dtype)


def convert_nptype_to_vartype(np_dtype: DTypeLike) -> VarType:
    """The older spelling of a dtype. uint16 stands for bfloat16."""
    return VAR_TYPES[as_dtype(np_dtype)]


convert_to_proto_type = convert_nptype_to_vartype


def _current_expected_place() -> Place:
    return place_of(current_backend())


_current_expected_place_ = _current_expected_place


def in_pir_mode() -> bool:
    """Whether an op called here is recorded into a program."""
    return is_recording()


def use_pir_api() -> bool:
    """True: programs behave as those of Paddle 3, never as the older kind."""
    return True


in_dynamic_or_pir_mode = use_pir_api

# Paddle can check that code does the same under `to_static`. Here it always does, so there is no check to suspend.
_no_check_dy2st_diff = nullcontext


def dygraph_only(func: F) -> F:
    """Make `func` refuse to run in static mode."""

    @wraps(func)
    def call(*args: Any, **kwargs: Any) -> Any:
        if is_recording():
            raise AssertionError(f"{func.__name__} runs only in dynamic mode; call paddle.disable_static() first")
        return func(*args, **kwargs)

    return cast(F, call)
