"""Paddle's decorator that hands a function to its inference engine."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from paddle_adapter.core.unsupported_names import stand_in
from paddle_adapter.nn import Layer

_refuse = stand_in("paddle.incubate.jit.inference", "it serves Paddle's own runtime; export with paddle.jit.save")


def inference(function: Callable[..., Any] | None = None, *args: Any, **options: Any) -> Any:
    """Unsupported. A module that decorates a function with it still imports, and the function raises when called."""
    if function is None:
        return inference
    return _refuse() if isinstance(function, Layer) else wraps(function)(lambda *args, **kwargs: _refuse())


vars(inference)["unsupported_reason"] = _refuse.unsupported_reason


def is_inference_mode(function: object) -> bool:
    """Whether a function runs on the inference engine, which none can here."""
    return False
