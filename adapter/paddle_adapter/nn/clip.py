"""Limits on gradients, given to an optimizer as `grad_clip`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor, as_number, op, wrap
from paddle_adapter.core.backward import set_gradient
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.tensor import clip
from paddle_adapter.tensor import norm as norm_of
from paddle_backends.extras.updates import scaled_copies, squared_norms

Pairs: TypeAlias = list[tuple[Any, Any]]
"""Parameters, each with its gradient."""


def _per_backend(function: Callable[..., list[Any]], grads: Sequence[Tensor], *args: Any) -> list[Any]:
    backends = {grad._backend for grad in grads}
    if len(backends) == 1:
        return function(backends.pop(), [grad._array for grad in grads], *args)
    return [function(grad._backend, [grad._array], *args)[0] for grad in grads]


def squares_of(grads: Sequence[Tensor]) -> list[float]:
    """The squared 2-norm of each tensor."""
    return _per_backend(squared_norms, grads)


def times(grads: Sequence[Tensor], factor: float) -> list[Tensor]:
    """Each tensor times `factor`, without history."""
    return [wrap(grad._backend, array) for grad, array in zip(grads, _per_backend(scaled_copies, grads, factor))]


@checked_class()
class ClipGradBase:
    """Calling one with (parameter, gradient) pairs gives the pairs clipped, but for those without `need_clip`."""

    def __call__(self, params_grads: Pairs) -> Pairs:
        token = grad_mode.set(False)
        try:
            return self._dygraph_clip(params_grads)
        finally:
            grad_mode.reset(token)

    def _dygraph_clip(self, params_grads: Pairs) -> Pairs:
        pairs = [pair for pair in params_grads if pair[1] is not None]
        chosen = [at for at, pair in enumerate(pairs) if getattr(pair[0], "need_clip", True)]
        for at, grad in zip(chosen, self._clipped([pairs[at] for at in chosen])):
            pairs[at] = pairs[at][0], grad
        return pairs

    def _clipped(self, pairs: Pairs) -> list[Tensor]:
        raise NotImplementedError(f"{type(self).__name__} must define _dygraph_clip")


class ClipGradByValue(ClipGradBase):
    """Limit each element to `[min, max]`; `min` defaults to `-max`."""

    def __init__(self, max: float, min: float | None = None) -> None:
        if min is None and max <= 0:
            raise AssertionError(f"ClipGradByValue needs a positive max when it has no min, but got {max}")
        self.max, self.min = float(max), float(-max if min is None else min)

    def __str__(self) -> str:
        return f"Clip Gradient By Value, min = {self.min:f}, max={self.max:f}"

    def _clipped(self, pairs: Pairs) -> list[Tensor]:
        return [clip(grad, self.min, self.max) for _, grad in pairs]


def _checked_norm(clip_norm: float) -> float:
    clip_norm = float(as_number(clip_norm, "clip_norm"))
    if clip_norm < 0:
        raise ValueError(f"clip_norm must not be negative, but is {clip_norm}")
    return clip_norm


class ClipGradByNorm(ClipGradBase):
    """Scale down each gradient whose own 2-norm exceeds `clip_norm`."""

    def __init__(self, clip_norm: float) -> None:
        self.clip_norm = _checked_norm(clip_norm)

    def __str__(self) -> str:
        return f"Gradient Clip By Norm, clip_norm={self.clip_norm:f}"

    def _clipped(self, pairs: Pairs) -> list[Tensor]:
        grads = [grad for _, grad in pairs]
        return [
            times([grad], 1.0 if norm <= self.clip_norm else self.clip_norm / norm)[0]
            for grad, norm in zip(grads, map(math.sqrt, squares_of(grads)))
        ]


class ClipGradByGlobalNorm(ClipGradBase):
    """Scale all gradients alike so that their joint 2-norm is at most `clip_norm`. Each `grad` shows the result.

    Give it to an optimizer as `grad_clip`, whose `step` applies it. It passes over parameters with `need_clip=False`.

    >>> w = paddle.nn.Parameter(paddle.zeros([1]))
    >>> (w * 8).backward()
    >>> paddle.optimizer.SGD(1.0, parameters=[w], grad_clip=paddle.nn.ClipGradByGlobalNorm(2.0)).step()
    >>> w.item()
    -2.0
    """

    def __init__(self, clip_norm: float, group_name: str = "default_group", auto_skip_clip: bool = False) -> None:
        self.clip_norm, self.group_name, self.auto_skip_clip = _checked_norm(clip_norm), group_name, auto_skip_clip

    def __str__(self) -> str:
        return f"Gradient Clip By GlobalNorm, global_norm={self.clip_norm:f}"

    def _clipped(self, pairs: Pairs) -> list[Tensor]:
        grads = [grad for _, grad in pairs]
        norm = math.sqrt(sum(squares_of(grads)))
        if norm <= self.clip_norm:
            return grads
        clipped = times(grads, self.clip_norm / norm)
        for (param, grad), smaller in zip(pairs, clipped):
            if param._grad is grad:
                set_gradient(param, smaller)
        return clipped


GradientClipBase = ClipGradBase
GradientClipByValue = ClipGradByValue
GradientClipByNorm = ClipGradByNorm
GradientClipByGlobalNorm = ClipGradByGlobalNorm


@op
def clip_by_norm(x: Tensor, max_norm: float, name: str | None = None) -> Tensor:
    """`x`, scaled down if its 2-norm exceeds `max_norm`."""
    return x * (_checked_norm(max_norm) / clip(norm_of(x), max_norm))
