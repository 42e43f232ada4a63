"""Casting the inputs of ops, for one thread or task."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

from paddle_adapter.amp.amp_lists import LEVELS, black_list, op_names, white_list
from paddle_adapter.core import DataType, DTypeLike, Tensor, as_dtype, current_backend
from paddle_adapter.core.devices import as_place
from paddle_adapter.core.dispatch import intercepting
from paddle_adapter.core.dtypes import bfloat16, float16, float32
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.tensor import cast

_CASTABLE = (float32, float16, bfloat16)
# These set or keep a dtype themselves, or read only the shape or dtype of an argument.
_UNTOUCHED = frozenset(
    """cast astype type_as to assign clone detach contiguous view view_as expand_as reshape_as shape numel
    zeros_like ones_like full_like empty_like rand_like randn_like randint_like getitem
    quantize_linear dequantize_linear fake_quantize follow_peak note_scale""".split()  # noqa: SIM905
)
# These keep float32 weights and statistics, and give a result like their input.
_NORMS = frozenset(["batch_norm", "instance_norm", "layer_norm", "group_norm", "rms_norm"])


class _Policy(NamedTuple):
    dtype: DataType
    low: frozenset[str]
    wide: frozenset[str]
    others: DataType | None
    """The dtype for ops on neither list; None means the widest of their inputs."""
    arguments: dict[str, Any]


_policy: ContextVar[_Policy | None] = ContextVar("amp", default=None)


def _floats(values: Iterable[Any]) -> list[Tensor]:
    found: list[Any] = []
    for value in values:
        if isinstance(value, TensorData):
            if value.dtype in _CASTABLE:
                found.append(value)
        elif type(value) in (list, tuple):
            found += _floats(value)
    return found


def _converted(value: Any, dtype: DataType) -> Any:
    if isinstance(value, TensorData):
        tensor: Any = value  # or a static Value
        return cast(tensor, dtype) if value.dtype is not dtype and value.dtype in _CASTABLE else value
    return type(value)([_converted(item, dtype) for item in value]) if type(value) in (list, tuple) else value


def _widest(inputs: list[Tensor]) -> DataType:
    dtypes = {x.dtype for x in inputs if x.ndim} or {x.dtype for x in inputs}  # a 0-D factor does not widen
    return dtypes.pop() if len(dtypes) == 1 else float32


def _cast_inputs(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    policy, name = _policy.get(), op.__name__
    if policy is None or name in _UNTOUCHED or op.mutates or kwargs.get("out") is not None:  # type: ignore[attr-defined]
        return op(*args, **kwargs)
    inputs = _floats((*args, *kwargs.values()))
    if not inputs:
        return op(*args, **kwargs)
    dtype = float32 if name in policy.wide else policy.dtype if name in policy.low else policy.others
    result_dtype = None
    if name in _NORMS and dtype is not float32:
        # Running statistics are updated in place, so the work is done in their dtype.
        result_dtype, dtype = dtype or inputs[0].dtype, _widest(inputs)
    dtype = dtype or _widest(inputs)
    if any([x.dtype is not dtype for x in inputs]):
        args, kwargs = _converted(args, dtype), {key: _converted(value, dtype) for key, value in kwargs.items()}
    result = op(*args, **kwargs)
    return result if result_dtype is None else _converted(result, result_dtype)


@lru_cache(maxsize=32)
def _lists(level: str, dtype: str, white: frozenset[str], black: frozenset[str]) -> tuple[frozenset[str], ...]:
    if both := white & black:
        raise ValueError(f"The custom white list and the custom black list both have {sorted(both)}")
    low, wide = op_names(white) - black, op_names(black) - white
    return frozenset(white_list()[dtype][level] - wide | low), frozenset(black_list()[dtype][level] - low | wide)


def half_dtype(dtype: DTypeLike) -> DataType:
    chosen = as_dtype(dtype.lower() if isinstance(dtype, str) else dtype)
    if not chosen.is_half:
        raise ValueError(f"Mixed precision needs the dtype 'float16' or 'bfloat16', not {dtype!r}")
    return chosen


def takes_effect(what: str, half: DataType) -> bool:
    """Whether mixed precision is on for the current place. float16, which overflows, is off on a CPU as in Paddle."""
    if is_float16_supported() or (half is bfloat16 and current_backend().half_types):
        return True
    warnings.warn(f"{what} in {half.label} has no effect on {current_backend()}", stacklevel=4)
    return False


@contextmanager
def auto_cast(
    enable: bool = True,
    custom_white_list: Iterable[str] | None = None,
    custom_black_list: Iterable[str] | None = None,
    level: str = "O1",
    dtype: DTypeLike = "float16",
    use_promote: bool = True,
) -> Iterator[None]:
    """Run white-listed ops in `dtype` and black-listed ones in float32, in this block or decorated function.

    Other ops take the widest dtype of their inputs; at level OD, float32; at O2 without `use_promote`, `dtype`. On a
    CPU, float16 changes nothing. bfloat16 does take effect there, unlike in Paddle. The custom lists add op names, such
    as "matmul". Level O2 also wants `decorate`, and float16 a `GradScaler`.

    >>> with paddle.amp.auto_cast(dtype="bfloat16"):
    ...     print(paddle.matmul(paddle.ones([2, 2]), paddle.ones([2, 2])).dtype)
    paddle.bfloat16
    """
    arguments, level, policy = dict(locals()), str(level).upper(), None
    if level != "O0" and level not in LEVELS:
        raise ValueError(f"level must be 'O0', 'OD', 'O1' or 'O2', not {level!r}")
    if enable and level != "O0":
        half = half_dtype(dtype)
        white, black = (
            frozenset([names] if isinstance(names, str) else names or ())
            for names in (custom_white_list, custom_black_list)
        )
        low, wide = _lists(level, half.label, white, black)
        others = float32 if level == "OD" else half if level == "O2" and not use_promote else None
        policy = _Policy(half, low, wide, others, arguments) if takes_effect("auto_cast", half) else None
    token = _policy.set(policy)
    try:
        with nullcontext() if policy is None else intercepting(_cast_inputs):
            yield
    finally:
        _policy.reset(token)


amp_guard = auto_cast


def autocast(
    device_type: str | None, dtype: DTypeLike = "float16", enabled: bool = True, cache_enabled: bool = True
) -> AbstractContextManager[None]:
    """`auto_cast`, as PyTorch spells it."""
    return auto_cast(enabled, dtype=dtype)


def amp_state() -> dict[str, Any] | None:
    """The arguments of the `auto_cast` in force, if any."""
    policy = _policy.get()
    return None if policy is None else policy.arguments


def amp_global_state() -> SimpleNamespace:
    """Tells the dtype that `auto_cast` computes in."""
    return SimpleNamespace(amp_dtype=get_autocast_dtype() if is_autocast_enabled() else "float32")


def is_autocast_enabled(device_type: str | None = None) -> bool:
    return _policy.get() is not None


def get_autocast_dtype(device_type: str | None = None) -> str:
    """The name of the low-precision dtype in force, or else "float16"."""
    policy = _policy.get()
    return "float16" if policy is None else policy.dtype.label


def is_float16_supported(device: Any = None) -> bool:
    """Whether mixed precision in float16 takes effect on `device`, or else the current place: never on a CPU."""
    b = current_backend()
    return b.half_types and (b.place if device is None else as_place(device).label) != "cpu"


def is_bfloat16_supported(device: Any = None) -> bool:
    """Whether `device`, or else the current place, is made for bfloat16. A CPU is not, though `auto_cast` serves it."""
    return is_float16_supported(device)
