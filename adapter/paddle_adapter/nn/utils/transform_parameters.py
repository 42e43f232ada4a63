"""All parameters as one vector, and back."""

from __future__ import annotations

import math
from collections.abc import Iterable

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly, invalid
from paddle_adapter.core.blame import checked


@checked
def parameters_to_vector(parameters: Iterable[Tensor], name: str | None = None) -> Tensor:
    """A new leaf with the elements of all parameters, in order."""
    vector = ops.concat([ops.flatten(parameter.detach()) for parameter in parameters])
    vector.stop_gradient = False
    return vector


@checked
def vector_to_parameters(vec: Tensor, parameters: Iterable[Tensor], name: str | None = None) -> None:
    """Copy the elements of `vec` into the parameters, in order. Any more are left over."""
    targets = list(parameters)
    sizes = [math.prod(target._shape) for target in targets]
    if vec.ndim != 1 or certainly(vec._shape[0] < sum(sizes)):
        raise invalid(f"The parameters need a vector of {sum(sizes)} elements, but got the shape {list(vec._shape)}")
    start, values = 0, vec.detach()
    for target, size in zip(targets, sizes):
        target.set_value(values[start : start + size].reshape(target._shape).astype(target.dtype))
        start += size
