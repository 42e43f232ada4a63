"""The inner steps of Paddle's `load`, which libraries call to read checkpoints in their own way."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from paddle_adapter.framework.io.loading import _converted
from paddle_adapter.tensor import to_tensor
from paddle_adapter.tensor.methods.construction import DenseTensor

__all__ = ["_parse_every_object", "_to_LodTensor", "_transformed_from_lodtensor"]


def _parse_every_object(obj: Any, condition_func: Callable[[Any], bool], convert_func: Callable[[Any], Any]) -> Any:
    """Nested containers with each item that meets the condition converted."""
    return _converted(obj, condition_func, convert_func)[0]


def _transformed_from_lodtensor(obj: object) -> bool:
    return isinstance(obj, np.ndarray)


def _to_LodTensor(ndarray: np.ndarray) -> DenseTensor:
    return DenseTensor(to_tensor(ndarray))
