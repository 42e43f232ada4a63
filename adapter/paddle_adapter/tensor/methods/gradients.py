"""Tensor's part in automatic differentiation."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, alias, invalid, op, unsupported, wrong_type
from paddle_adapter.core.backward import Retainer, clear_gradient, gradient_of, public_gradient, run_backward
from paddle_adapter.core.blame import checked
from paddle_adapter.core.early_checks import check_callable
from paddle_adapter.core.tape import Node, edge, history
from paddle_adapter.core.views import step_aside
from paddle_adapter.tensor.creation.from_data import tensor_on

Hook = Callable[[Tensor], "Tensor | None"]
_hook_numbers = itertools.count()


@op
def detach(x: Tensor) -> Tensor:
    """The same memory, without the history."""
    return alias(x)


def detach_(self: Tensor) -> Tensor:
    """Drop this tensor's history."""
    if self._views:
        step_aside(self)
    self._node, self._origin, self.stop_gradient = None, None, True
    return self


def _assign_gradient(x: Tensor, value: Tensor | None) -> None:
    if value is not None and not isinstance(value, Tensor):
        raise wrong_type(f"grad must be a Tensor or None, not {type(value).__name__}")
    if value is not None and (value._shape != x._shape or value._backend is not x._backend):
        raise invalid(
            f"A tensor of shape {list(x._shape)} on {x._backend} cannot have a gradient of shape "
            f"{list(value._shape)} on {value._backend}"
        )
    if value is None or value is not x._grad:
        x._grad = None if value is None else tensor_on(x._backend, value, x.dtype)
        x._grad_is_public = x._grad_is_zero = False


class HookHandle:
    """What `register_hook` gives."""

    def __init__(self, hooks: dict[object, Hook], hook: Hook) -> None:
        self._hooks, self._number = hooks, next(_hook_numbers)
        hooks[self._number] = hook

    def remove(self) -> bool:
        """Stop calling the hook. False if it was already removed."""
        return self._hooks.pop(self._number, None) is not None


class GradientMethods:
    detach, detach_ = detach, detach_

    @property
    def grad(self: Any) -> Tensor | None:
        """The accumulated gradient. Only leaves have one, and tensors after `retain_grads`."""
        return public_gradient(self)

    @grad.setter
    def grad(self: Any, value: Tensor | None) -> None:
        _assign_gradient(self, value)

    grad_ = grad

    def _grad_ivar(self: Any) -> Tensor | None:
        return public_gradient(self)

    def gradient(self: Any) -> np.ndarray | None:
        """A copy of `grad` as a NumPy array."""
        grad = gradient_of(self)
        return None if grad is None else grad.numpy()

    def backward(
        self: Any,
        grad_tensor: Tensor | None = None,
        retain_graph: bool = False,
        *,
        dump_backward_graph_path: str | None = None,
    ) -> None:
        """Add this tensor's gradient to the `grad` of every leaf that it depends on."""
        if dump_backward_graph_path is not None:
            raise unsupported("backward cannot dump its graph")
        if grad_tensor is not None and not isinstance(grad_tensor, Tensor):
            raise wrong_type(f"grad_tensor must be a Tensor, not {type(grad_tensor).__name__}")
        run_backward([self], [grad_tensor], retain_graph=retain_graph)

    def clear_gradient(self: Any, set_to_zero: bool = True) -> None:
        """Fill `grad` with zeros, or else make it None."""
        clear_gradient(self, set_to_zero)

    def clear_grad(self: Any) -> None:
        clear_gradient(self)

    @property
    def requires_grad(self: Any) -> bool:
        return not self.stop_gradient

    @requires_grad.setter
    def requires_grad(self: Any, value: bool) -> None:
        if not isinstance(value, bool):
            raise TypeError(f"requires_grad must be a bool, not {type(value).__name__}")
        self.stop_gradient = not value

    def requires_grad_(self: Any, requires_grad: bool = True) -> Tensor:
        self.requires_grad = requires_grad
        return self

    @property
    def is_leaf(self: Any) -> bool:
        return self._node is None

    @property
    def grad_fn(self: Any) -> Node | None:
        """The tape's record of the call that made this tensor."""
        return history(self)

    def retain_grads(self: Any) -> None:
        """Keep `grad` for this tensor although it is no leaf."""
        if (node := history(self)) is not None:
            node.hooks = {} if node.hooks is None else node.hooks
            node.hooks.setdefault(Retainer, Retainer(self))

    retain_grad = retain_grads

    def register_hook(self: Any, hook: Hook) -> HookHandle:
        """Call `hook` with each gradient of this tensor; a tensor that it returns replaces the gradient."""
        if self.stop_gradient:
            raise RuntimeError("Cannot register a hook on a tensor whose stop_gradient is True")
        check_callable(hook, "A hook")
        node: Any = edge(self)
        hooks = node.hooks = {} if node.hooks is None else node.hooks
        return HookHandle(hooks, hook)

    @checked
    def apply(self: Any, func: Callable[[Tensor], Tensor]) -> Tensor:
        """`func` of this tensor, which must not need gradients."""
        if not self.stop_gradient:
            raise RuntimeError("Cannot apply a function to a tensor whose stop_gradient is False")
        return func(self)

    def apply_(self: Any, func: Callable[[Tensor], Tensor]) -> Tensor:
        """`apply`, in place."""
        return self.copy_(self.apply(func))
