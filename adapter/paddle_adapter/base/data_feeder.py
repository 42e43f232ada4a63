"""Checks on the arguments of ops that libraries write themselves. As in Paddle, they apply only in static mode."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import DataType, DTypeLike, Tensor, as_dtype
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.static import Variable

__all__ = [
    "check_dtype",
    "check_type",
    "check_variable_and_dtype",
    "convert_dtype",
    "convert_float_to_uint16",
    "convert_uint16_to_float",
]


def convert_dtype(dtype: DTypeLike) -> str:
    """The name of a dtype, which for bfloat16 is "uint16"."""
    found = as_dtype(dtype)
    return "uint16" if found is DataType.BFLOAT16 else found.label


def convert_float_to_uint16(data: np.ndarray, data_format: str = "NCHW") -> np.ndarray:
    """The bits of each value as a bfloat16, cut short rather than rounded. The layout makes no difference."""
    return np.asarray(np.asarray(data, np.float32).view(np.uint32) >> 16, np.uint16)


def convert_uint16_to_float(data: np.ndarray) -> np.ndarray:
    """The float32 values of bfloat16 bits."""
    return np.asarray(np.asarray(data, np.uint32) << 16).view(np.float32)


def check_type(input: object, input_name: str, expected_type: Any, op_name: str, extra_message: str = "") -> None:
    if is_recording() and not isinstance(input, expected_type):
        raise TypeError(f"{op_name} needs {expected_type} for {input_name!r}, not {type(input)}. {extra_message}")


def check_dtype(
    input_dtype: DTypeLike, input_name: str, expected_dtype: Sequence[str], op_name: str, extra_message: str = ""
) -> None:
    if is_recording() and (name := convert_dtype(input_dtype)) not in expected_dtype:
        raise TypeError(f"{op_name} needs one of {expected_dtype} for {input_name!r}, not {name}. {extra_message}")


def check_variable_and_dtype(
    input: Tensor, input_name: str, expected_dtype: Sequence[str], op_name: str, extra_message: str = ""
) -> None:
    if is_recording():
        check_type(input, input_name, (Variable, Tensor), op_name, extra_message)
        check_dtype(input.dtype, input_name, expected_dtype, op_name, extra_message)
