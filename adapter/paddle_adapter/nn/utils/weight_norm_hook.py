"""Weight normalisation: a weight as a direction `v` and a length `g`."""

from __future__ import annotations

from typing import Any, TypeVar

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, invalid, op, reshaped, summed, widen
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.nn.initializer import Constant
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.parameter import Parameter

L = TypeVar("L", bound=Layer)


def _lengths(v: Tensor, dim: int, keepdim: bool = False) -> Tensor:
    """The norm of each slice along `dim`; as in Paddle, -1 means one norm for the whole."""
    wide, axes = widen(v), tuple([axis for axis in range(v.ndim) if axis != dim])
    return ops.sqrt((summed(wide * wide, axes=axes, keepdim=keepdim) if axes else wide * wide) + 1e-12)


@op
def _weight_norm(v: Tensor, g: Tensor, dim: int) -> Tensor:
    lengths = _lengths(v, dim, True)
    return v * as_type(reshaped(g, lengths._shape) / lengths, v.dtype)


def _add_like(layer: Layer, name: str, values: Tensor, trainable: bool) -> None:
    parameter = layer.create_parameter(values._shape, dtype=values.dtype, default_initializer=Constant())
    parameter.data, parameter.trainable = values.detach().clone(), trainable
    layer.add_parameter(name, parameter)


class WeightNorm:
    """The pre-hook that computes the weight before each call."""

    def __init__(self, name: str, dim: int) -> None:
        self.name, self.dim = name, dim

    def compute_weight(self, layer: Layer) -> Tensor:
        return _weight_norm(getattr(layer, f"{self.name}_v"), getattr(layer, f"{self.name}_g"), self.dim)

    def __call__(self, layer: Layer, inputs: Any) -> None:
        setattr(layer, self.name, self.compute_weight(layer))


def weight_of(layer: Layer, name: str, tool: str) -> Parameter:
    """The parameter that `tool` is about to replace."""
    if any(getattr(hook, "name", None) == name for hook in layer._forward_pre_hooks.values()):
        raise RuntimeError(f"{tool} cannot replace {name!r}, which a hook already computes")
    if layer._parameters.get(name) is None:
        raise KeyError(f"{tool} found no parameter {name!r} in {type(layer).__name__}")
    return layer._parameters[name]


@checked
def weight_norm(layer: L, name: str = "weight", dim: int | None = 0) -> L:
    """Replace a parameter with `name_v` and `name_g`, one length for each slice along `dim` (None or -1: one).

    Each call of the layer then computes the weight as `g * v / norm(v)`. It changes the layer in place, so make the
    optimizer afterwards. The outputs of a `Linear` lie along `dim=1`.

    >>> layer = paddle.nn.utils.weight_norm(paddle.nn.Linear(3, 5), dim=1)
    >>> sorted(layer.state_dict()), layer.weight_g.shape
    (['bias', 'weight_g', 'weight_v'], paddle.Size([5]))
    """
    weight, dim = weight_of(layer, name, "weight_norm"), -1 if dim is None else dim
    if not -weight.ndim <= dim < weight.ndim:
        raise AssertionError(f"weight_norm got dim={dim} for a weight of shape {list(weight._shape)}")
    hook = WeightNorm(name, dim if dim == -1 else dim % weight.ndim)
    delattr(layer, name)
    with eagerly():
        _add_like(layer, f"{name}_v", weight, weight.trainable)
        _add_like(layer, f"{name}_g", as_type(_lengths(weight, hook.dim), weight.dtype), weight.trainable)
        hook(layer, ())
    layer.register_forward_pre_hook(hook)
    return layer


@checked
def remove_weight_norm(layer: L, name: str = "weight") -> L:
    """Undo `weight_norm`: the weight is a parameter again, with the value that it has now."""
    for key, hook in layer._forward_pre_hooks.items():
        if isinstance(hook, WeightNorm) and hook.name == name:
            with eagerly():
                weight, trainable = hook.compute_weight(layer), getattr(layer, f"{name}_v").trainable
                for suffix in ("", "_g", "_v"):
                    delattr(layer, name + suffix)
                _add_like(layer, name, weight, trainable)
            del layer._forward_pre_hooks[key]
            return layer
    raise invalid(f"{type(layer).__name__} has no weight_norm on {name!r}")
