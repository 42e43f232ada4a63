"""The initializers as functions that fill a tensor in place, with PyTorch's names. Each gives the tensor back."""

from __future__ import annotations

import numpy as np

from paddle_adapter.core import Tensor
from paddle_adapter.nn import initializer
from paddle_adapter.nn.initializer import calculate_gain as calculate_gain
from paddle_adapter.nn.initializer.initializer import fans


def _fill(tensor: Tensor, how: initializer.Initializer) -> Tensor:
    how(tensor)
    return tensor


def _calculate_fan_in_and_fan_out(var: Tensor) -> tuple[int, int]:
    return fans(var._shape)


def constant_(tensor: Tensor, val: float) -> Tensor:
    """Fill with `val`."""
    return _fill(tensor, initializer.Constant(val))


def ones_(tensor: Tensor) -> Tensor:
    """Fill with ones."""
    return constant_(tensor, 1.0)


def zeros_(tensor: Tensor) -> Tensor:
    """Fill with zeros."""
    return constant_(tensor, 0.0)


def eye_(tensor: Tensor) -> Tensor:
    """Fill a matrix with the identity."""
    if tensor.ndim != 2:
        raise AssertionError(f"eye_ needs a matrix, but got the shape {list(tensor._shape)}")
    rows, columns = tensor._shape
    return _fill(tensor, initializer.Assign(np.eye(rows, columns, dtype=bool)))


def dirac_(tensor: Tensor, groups: int = 1) -> Tensor:
    """Fill with kernels that pass their input on."""
    return _fill(tensor, initializer.Dirac(groups))


def uniform_(tensor: Tensor, a: float = 0.0, b: float = 1.0) -> Tensor:
    """Draw uniformly from [a, b)."""
    return _fill(tensor, initializer.Uniform(a, b))


def normal_(tensor: Tensor, mean: float = 0.0, std: float = 1.0) -> Tensor:
    """Draw from a normal distribution."""
    return _fill(tensor, initializer.Normal(mean, std))


def trunc_normal_(tensor: Tensor, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0) -> Tensor:
    """Draw from a normal distribution within [a, b]."""
    return _fill(tensor, initializer.TruncatedNormal(mean, std, a, b))


def xavier_uniform_(
    tensor: Tensor, gain: float = 1.0, fan_in: float | None = None, fan_out: float | None = None
) -> Tensor:
    """Draw as `XavierUniform` does."""
    return _fill(tensor, initializer.XavierUniform(fan_in, fan_out, gain))


def xavier_normal_(
    tensor: Tensor, gain: float = 1.0, fan_in: float | None = None, fan_out: float | None = None
) -> Tensor:
    """Draw as `XavierNormal` does."""
    return _fill(tensor, initializer.XavierNormal(fan_in, fan_out, gain))


def kaiming_uniform_(tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> Tensor:
    """Draw as `KaimingUniform` does, with the negative slope `a`."""
    return _fill(tensor, initializer.KaimingUniform(None, a, nonlinearity, mode))


def kaiming_normal_(tensor: Tensor, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu") -> Tensor:
    """Draw as `KaimingNormal` does, with the negative slope `a`."""
    return _fill(tensor, initializer.KaimingNormal(None, a, nonlinearity, mode))


def orthogonal_(tensor: Tensor, gain: float = 1) -> Tensor:
    """Draw a matrix with orthonormal rows or columns, times `gain`."""
    return _fill(tensor, initializer.Orthogonal(gain))
