"""What all initializers share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import DataType, Tensor, invalid, wrap, wrong_type
from paddle_adapter.core.blame import checked, checked_class
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.host import host_dtype
from paddle_adapter.core.memory import overwrite
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.core.views import become

_GAINS = {"sigmoid": 1, "linear": 1, "tanh": 5 / 3, "relu": math.sqrt(2), "selu": 3 / 4} | {
    form.format(rank): 1 for form in ("conv{}d", "conv{}d_transpose", "conv_transpose{}d") for rank in (1, 2, 3)
}


@checked_class("__call__")
class Initializer:
    """Fills a tensor in place, at once even in static mode. A subclass gives `values`, or else `forward`."""

    def __call__(self, param: Tensor, block: Any = None) -> Any:
        if not param._backend.holds_data:  # a lazy parameter keeps the last initializer that it was given
            vars(param)["_init_func"] = self
            return param
        mode = grad_mode.set(False)
        try:
            with eagerly():
                return self.forward(param, block)
        finally:
            grad_mode.reset(mode)

    def forward(self, var: Tensor, block: Any = None) -> None:
        b, shape = var._backend, tuple(var._shape)
        values = b.from_host(np.asarray(self.values(shape, var.dtype), host_dtype(var.dtype)))
        if values.ndim and tuple(values.shape) != shape:
            become(var, wrap(b, b.copy(values)))
        else:
            overwrite(var, values)

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        """A NumPy array of `shape`, or one number for all elements."""
        raise NotImplementedError(f"{type(self).__name__} must define forward()")

    def _compute_fans(self, var: Tensor) -> tuple[int, int]:
        return fans(var._shape)


def fans(shape: Sequence[int]) -> tuple[int, int]:
    """The inputs and outputs of one unit: a matrix is [in, out], and a convolution's kernel [out, in, ...]."""
    if len(shape) < 2:
        return math.prod(shape), math.prod(shape)
    if len(shape) == 2:
        return shape[0], shape[1]
    window = math.prod(shape[2:])
    return shape[1] * window, shape[0] * window


@checked
def calculate_gain(nonlinearity: str, param: bool | float | None = None) -> float:
    """The factor that keeps a signal's variance through `nonlinearity`; `param` is leaky_relu's slope."""
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    if nonlinearity not in _GAINS:
        raise invalid(f"calculate_gain knows leaky_relu, {', '.join(_GAINS)}, but not {nonlinearity!r}")
    return _GAINS[nonlinearity]


_for_weights_and_biases: list[Initializer | None] = [None, None]


def set_global_initializer(weight_init: Initializer | None, bias_init: Initializer | None = None) -> None:
    """Replace the layers' default initializers; None restores them. A ParamAttr still comes first."""
    for given in (weight_init, bias_init):
        if not isinstance(given, Initializer | None):
            raise wrong_type(f"set_global_initializer takes Initializers or None, not {type(given).__name__}")
    _for_weights_and_biases[:] = weight_init, bias_init


def global_initializer(is_bias: bool) -> Initializer | None:
    return _for_weights_and_biases[bool(is_bias)]
