"""The shapes and dtypes of what any function gives."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.core.nests import mapped
from paddle_adapter.graph.inference import run_on_shapes
from paddle_adapter.static.meta_tensor import MetaTensor, as_meta_tensor, as_shape_only
from paddle_backends.unknown import NeedsValue


def infer_meta(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """What a function or Layer returns for these MetaTensors, as MetaTensors, without allocating or computing."""
    args, kwargs = mapped(lambda x: as_shape_only(x) if isinstance(x, MetaTensor | Tensor) else x, (args, kwargs))
    try:
        result = run_on_shapes(function, *args, **kwargs)
    except NeedsValue as error:
        raise invalid("infer_meta cannot follow Python code that reads a tensor's values or unknown sizes") from error
    return mapped(lambda x: as_meta_tensor(x) if isinstance(x, Tensor) else x, result)
