"""Products of a function's Jacobian with vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd import grad
from paddle_adapter.core import Tensor, invalid
from paddle_adapter.core.blame import checked
from paddle_adapter.core.nests import flatten

__all__ = ["jvp", "vjp"]


def _variable(x: Tensor) -> Tensor:
    """A twin of `x` that wants gradients, so that a tensor given twice counts as two inputs."""
    twin = x.clone()
    twin.stop_gradient = False
    return twin


def _like(model: Any, tensors: list[Tensor]) -> Any:
    return tuple(tensors) if isinstance(model, Sequence) else tensors[0]


def _called(func: Callable[..., Any], xs: Any) -> tuple[list[Tensor], Any]:
    inputs = list(map(_variable, flatten(xs)))
    return inputs, func(*inputs)


def _vectors(name: str, v: Any, likes: list[Tensor]) -> list[Tensor]:
    vectors = list(map(ops.ones_like, likes)) if v is None else flatten(v)
    given, wanted = [list(x.shape) for x in vectors], [list(x.shape) for x in likes]
    if given != wanted:
        raise invalid(f"{name} needs v in the shapes {wanted}, but got {given}")
    return vectors


def _pulled(ys: list[Tensor], xs: list[Tensor], vectors: list[Tensor]) -> list[Tensor]:
    live = [at for at, y in enumerate(ys) if not y.stop_gradient]
    outputs, seeds = [ys[at] for at in live], [vectors[at] for at in live]
    found = grad(outputs, xs, seeds, create_graph=True, allow_unused=True) if live else [None] * len(xs)
    return [ops.zeros_like(x) if one is None else one for one, x in zip(found, xs)]


@checked
def vjp(func: Callable[..., Any], xs: Tensor | Sequence[Tensor], v: Any = None) -> tuple[Any, Any]:
    """The results of `func` at `xs`, and `v` (by default ones) times its Jacobian there."""
    inputs, ys = _called(func, xs)
    return ys, _like(xs, _pulled(flatten(ys), inputs, _vectors("vjp", v, flatten(ys))))


@checked
def jvp(func: Callable[..., Any], xs: Tensor | Sequence[Tensor], v: Any = None) -> tuple[Any, Any]:
    """The results of `func` at `xs`, and its Jacobian there times `v` (by default ones)."""
    inputs, ys = _called(func, xs)
    # A pullback is linear in its seeds, and its own pullback for them is the product that is wanted.
    seeds = [_variable(ops.zeros_like(y)) for y in flatten(ys)]
    return ys, _like(ys, _pulled(_pulled(flatten(ys), inputs, seeds), seeds, _vectors("jvp", v, inputs)))
