"""Functions as layers, so that a model's quantisation finds them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.nn.layer.layers import Layer


class FloatFunctionalLayer(Layer):
    """A layer whose `forward` is one function."""

    _function: ClassVar[Callable[..., Tensor]]

    def __init__(self) -> None:
        super().__init__()

    def forward(self, *args: Any, **kwargs: Any) -> Tensor:
        return type(self)._function(*args, **kwargs)


def _layer_of(name: str) -> type[FloatFunctionalLayer]:
    members = {"_function": getattr(ops, name), "__doc__": f"`paddle.{name}` as a layer.", "__module__": __name__}
    return type(name, (FloatFunctionalLayer,), members)


add, subtract, multiply, divide, matmul = map(_layer_of, ["add", "subtract", "multiply", "divide", "matmul"])
reshape, transpose, concat, flatten = map(_layer_of, ["reshape", "transpose", "concat", "flatten"])
