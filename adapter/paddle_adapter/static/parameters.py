"""The real tensors that a program keeps from run to run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DTypeLike, Number, Tensor, as_dtype, as_shape, backend_at, full_on
from paddle_adapter.core.dispatch import eagerly, is_recording
from paddle_adapter.core.naming import generate
from paddle_adapter.graph.programs.recording import keep_state, source_of
from paddle_adapter.nn import parameter
from paddle_adapter.nn.initializer import Assign, Constant, Initializer
from paddle_adapter.nn.parameter import ParamAttr, make_parameter


def _kept(tensor: Any) -> Any:
    if tensor is not None and is_recording():
        keep_state(tensor := source_of(tensor))
    return tensor


def create_parameter(
    shape: Sequence[int],
    dtype: DTypeLike,
    name: str | None = None,
    attr: ParamAttr | None = None,
    is_bias: bool = False,
    default_initializer: Initializer | None = None,
) -> Tensor:
    """A parameter of the main program."""
    return _kept(parameter.create_parameter(shape, dtype, name, attr, is_bias, default_initializer))


def create_global_var(
    shape: Sequence[int],
    value: Number,
    dtype: DTypeLike,
    persistable: bool = False,
    force_cpu: bool = False,
    name: str | None = None,
) -> Tensor:
    """A tensor that starts as `value` and keeps what a run writes to it."""
    b = backend_at("cpu" if force_cpu else None)
    tensor = full_on(b, as_shape(shape, "create_global_var"), value, as_dtype(dtype))
    tensor.name, tensor.persistable = name or generate("global_var"), persistable
    vars(tensor)["_initializer"] = Constant(value)  # type: ignore[arg-type]
    return _kept(tensor)


class WeightNormParamAttr(ParamAttr):
    """For the layers of `static.nn`: a weight that is a length `g` times a direction `v / |v|`.

    There is one length for each position along `dim`, or with None one in all.
    """

    _describes_one_parameter = False

    def __init__(
        self,
        dim: int | None = None,
        name: str | None = None,
        initializer: Initializer | None = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
        do_model_average: bool = False,
        need_clip: bool = True,
    ) -> None:
        super().__init__(name, initializer, learning_rate, regularizer, trainable, do_model_average, need_clip)
        self.dim = dim

    def weight(self, owner: str, shape: Sequence[int], dtype: DTypeLike, default: Initializer | None) -> Tensor:
        name = self.name or generate(f"{owner}.w")
        axes = [axis for axis in range(len(shape)) if self.dim is None or axis != self.dim % len(shape)]

        def length(x: Tensor) -> Tensor:
            return ops.sqrt(ops.sum(x * x, axes, keepdim=True)) if axes else ops.abs(x)

        def part(sizes: Sequence[int], **changes: Any) -> Tensor:
            attr = ParamAttr(**{key: value for key, value in vars(self).items() if key != "dim"} | changes)
            return layer_parameter(owner, sizes, attr, dtype, default)

        direction = part(shape, name=f"{name}_v")
        with eagerly():
            start = length(direction).numpy()
        return direction * (part(start.shape, name=f"{name}_g", initializer=Assign(start)) / length(direction))


def layer_parameter(
    owner: str,
    shape: Sequence[int],
    attr: Any,
    dtype: DTypeLike,
    default: Initializer | None = None,
    *,
    is_bias: bool = False,
) -> Any:
    """A weight or bias of a `static.nn` layer; None if `attr` is False."""
    if isinstance(attr, WeightNormParamAttr):
        return attr.weight(owner, shape, dtype, default)
    return _kept(make_parameter(owner, shape, attr, dtype, is_bias, default))
