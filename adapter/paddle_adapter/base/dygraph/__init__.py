"""The older way into dynamic mode."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any

from paddle_adapter.autograd import enable_grad, grad, no_grad
from paddle_adapter.core import PlaceLike
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.device import device_guard
from paddle_adapter.graph.programs.mode import disable_static, enable_static
from paddle_adapter.graph.programs.mode import in_dynamic_mode as enabled
from paddle_adapter.pir_utils import IrGuard

enable_dygraph, disable_dygraph, no_grad_ = disable_static, enable_static, no_grad
# Paddle swaps parameters for static variables inside this block. Here a program records the parameters themselves.
param_guard = nullcontext


@contextmanager
def guard(place: PlaceLike | None = None) -> Iterator[None]:
    """Run ops at once inside this block, with new tensors on `place`."""
    was_static = is_recording()
    with device_guard(place):
        if was_static:
            disable_static()
        try:
            yield
        finally:
            if was_static:
                enable_static()


def switch_to_static_graph(func: Callable[..., Any]) -> Callable[..., Any]:
    """Make `func` run in static mode."""

    @wraps(func)
    def call(*args: Any, **kwargs: Any) -> Any:
        with IrGuard():
            return func(*args, **kwargs)

    return call
