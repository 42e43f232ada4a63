"""Tensor's part in automatic differentiation."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor, alias, op
from paddle_adapter.core.backward import clear_gradient, public_gradient, run_backward


@op
def detach(x: Tensor) -> Tensor:
    """The same memory, without the history."""
    return alias(x)


class GradientMethods:
    detach = detach

    @property
    def grad(self: Any) -> Tensor | None:
        return public_gradient(self)

    def backward(self: Any, grad_tensor: Tensor | None = None, retain_graph: bool = False) -> None:
        """Add this tensor's gradient to the `grad` of every leaf that it depends on."""
        run_backward([self], [grad_tensor], retain_graph=retain_graph)

    def clear_gradient(self: Any, set_to_zero: bool = True) -> None:
        clear_gradient(self, set_to_zero)
