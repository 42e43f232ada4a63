"""Paddle's inner helpers that programs built on it call."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core import DataType, DTypeLike, Tensor, as_dtype, backend_at, current_backend
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.dtypes import VAR_TYPES, VarType
from paddle_adapter.core.places import Place, place_of

__all__ = [
    "_current_expected_place",
    "_current_expected_place_",
    "_get_paddle_place",
    "_no_check_dy2st_diff",
    "convert_np_dtype_to_dtype_",
    "convert_nptype_to_vartype",
    "convert_to_proto_type",
    "dygraph_not_support",
    "dygraph_only",
    "grad_var_name",
    "in_cinn_mode",
    "in_dynamic_or_pir_mode",
    "in_pir_mode",
    "is_parameter",
    "is_persistable",
    "non_static_only",
    "paddle_type_to_proto_type",
    "static_only",
    "use_pir_api",
]

F = TypeVar("F", bound=Callable[..., Any])


def convert_np_dtype_to_dtype_(np_dtype: DTypeLike) -> DataType:
    return as_dtype(np_dtype)


def convert_nptype_to_vartype(np_dtype: DTypeLike) -> VarType:
    """The older spelling of a dtype. uint16 stands for bfloat16."""
    return VAR_TYPES[as_dtype(np_dtype)]


convert_to_proto_type = convert_nptype_to_vartype
paddle_type_to_proto_type = VAR_TYPES


def _current_expected_place() -> Place:
    return place_of(current_backend())


_current_expected_place_ = _current_expected_place


def _get_paddle_place(place: Any) -> Place | None:
    return None if place is None else place_of(backend_at(place))


def grad_var_name(var_name: str) -> str:
    """The name that `static.gradients` gives the gradient of this variable."""
    return f"{var_name}@GRAD"


def is_parameter(var: object) -> bool:
    return hasattr(var, "trainable")


def is_persistable(var: Tensor) -> bool:
    return var.persistable


def in_cinn_mode() -> bool:
    """False: there is no compiler."""
    return False


def in_pir_mode() -> bool:
    """Whether an op called here is recorded into a program."""
    return is_recording()


def use_pir_api() -> bool:
    """True: programs behave as those of Paddle 3, never as the older kind."""
    return True


in_dynamic_or_pir_mode = use_pir_api

# Paddle can check that code does the same under `to_static`. Here it always does, so there is no check to suspend.
_no_check_dy2st_diff = nullcontext


def _only_in(mode: str, switch: str, func: F) -> F:
    @wraps(func)
    def call(*args: Any, **kwargs: Any) -> Any:
        if is_recording() != (mode == "static"):
            raise AssertionError(f"{func.__name__} runs only in {mode} mode; call paddle.{switch}() first")
        return func(*args, **kwargs)

    return cast(F, call)


def dygraph_only(func: F) -> F:
    """Make `func` refuse to run in static mode."""
    return _only_in("dynamic", "disable_static", func)


def static_only(func: F) -> F:
    """Make `func` refuse to run in dynamic mode."""
    return _only_in("static", "enable_static", func)


dygraph_not_support = static_only


def non_static_only(func: F) -> F:
    """Paddle lets such a function be recorded only by `to_static`. Here static mode records it just as well."""
    return func
