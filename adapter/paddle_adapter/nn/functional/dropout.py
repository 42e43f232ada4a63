"""Dropping random elements or channels during training."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Tensor,
    as_axis,
    as_ints,
    as_number,
    copy,
    creation,
    full_on,
    fused,
    invalid,
    op,
    primitive,
    write,
)
from paddle_adapter.core.dtypes import bool_, float32
from paddle_adapter.core.generator import Sampler, Stream, draw
from paddle_adapter.nn.functional.activation import SELU_ALPHA, SELU_SCALE
from paddle_adapter.tensor.random.samplers import uniform_on

__all__ = ["alpha_dropout", "dropout", "dropout1d", "dropout2d", "dropout3d", "feature_alpha_dropout"]


def _probability(p: float | Tensor, name: str) -> float:
    chance = as_number(p, f"The p of {name}")
    if chance < 0 or chance > 1:
        raise invalid(f"{name} needs a p between 0 and 1, but got {chance}")
    return chance


@lru_cache(maxsize=64)
def _keep_sampler(p: float) -> Sampler:
    # Raw bits cost a fraction of floats. Sixteen are enough unless an outcome is very rare.
    bits = 16 if 0.01 <= p <= 0.99 else 32
    dtype = np.dtype(f"uint{bits}")
    least = np.array(min(round(p * 2**bits), 2**bits - 1), dtype)

    def sample(stream: Stream, out: np.ndarray) -> None:
        draws = stream.bit_generator.random_raw(out.size * bits // 64 + 1)
        np.greater_equal(np.frombuffer(draws, dtype, out.size), least, out)

    return sample


@creation("keep_mask", draws=True)
def _kept(b: Backend, shape: tuple[int, ...], dtype: DataType, p: float) -> Array:
    return draw(b, shape, dtype, _keep_sampler(p))


def _shape_along(shape: tuple[int, ...], axis: int | Sequence[int]) -> tuple[int, ...]:
    axes = [as_axis(one, len(shape), "dropout") for one in as_ints(axis, "dropout's axis")]
    return tuple([size if at in axes else 1 for at, size in enumerate(shape)])


def keep_mask(x: Tensor, p: float, axes: int | Sequence[int] | None = None) -> Tensor:
    """Booleans that are False with probability `p`. They vary along `axes` of `x`, by default all."""
    shape = x._array.shape if axes is None else _shape_along(x._array.shape, axes)
    if p == 1:
        return full_on(x._backend, shape, False, bool_)
    if x._backend.accelerator:
        return uniform_on(x._backend, shape, float32, 0, 1) >= p
    return _kept(x._backend, shape, bool_, p)


@fused("dropout", reads_result=False, read_for={"x": []})
def _masked(x: Tensor, keep: Tensor, *, scale: float) -> Tensor:
    return ops.where(keep, x * scale, 0)


@primitive(lambda g: _all_dropped(g))
def _all_dropped(b: Backend, x: Array) -> Array:
    return b.xp.zeros(x.shape, dtype=x.dtype)


@op
def dropout(
    x: Tensor,
    p: float = 0.5,
    axis: int | Sequence[int] | None = None,
    training: bool = True,
    inplace: bool = False,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """Zero elements with probability `p`, with one draw for each position along `axis` (by default, all axes).

    The expected value is kept by scaling up in training, or with `mode="downscale_in_infer"` down in evaluation. It
    does not see `Layer.eval`: pass `training=self.training`. The third argument is `axis`, where PyTorch has
    `training`.

    >>> sorted(set(paddle.nn.functional.dropout(paddle.ones([100]), p=0.75).tolist()))
    [0.0, 4.0]
    """
    out = dropped(x, p, training, mode, axis)
    if inplace:
        return x if out is x else write(x, out)
    # As in Paddle, only a p of 0 or an axis lets `x` itself through.
    return copy(x) if out is x and axis is None and (isinstance(p, Tensor) or p != 0) else out


def dropped(
    x: Tensor, p: float, training: bool, mode: str = "upscale_in_train", axis: int | Sequence[int] | None = None
) -> Tensor:
    """`dropout` for a temporary: `x` itself where nothing changes."""
    p, upscales = _probability(p, "dropout"), mode == "upscale_in_train"
    if not upscales and mode != "downscale_in_infer":
        raise invalid(f"The mode of dropout is 'upscale_in_train' or 'downscale_in_infer', not {mode!r}")
    if p == 0 or (upscales and not training):
        return x
    if not training:
        return x * (1 - p)
    if p == 1 and x.dtype.kind == "f":
        _shape_along(x._shape, () if axis is None else axis)  # for its checks
        return _all_dropped(x)
    return _masked(x, keep_mask(x, p, axis), scale=1 / (1 - p) if upscales and p < 1 else 1.0)


def _channel_dropout(name: str, x: Tensor, p: float, training: bool, data_format: str, spatial: str) -> Tensor:
    formats = (f"NC{spatial}", f"N{spatial}C")
    if data_format not in formats:
        raise invalid(f"The data_format of {name} is {' or '.join(formats)}, not {data_format!r}")
    if x.ndim != len(data_format):
        raise invalid(f"{name} needs {len(data_format)} dimensions, but got the shape {list(x._shape)}")
    return dropout(x, p, (0, data_format.index("C")), training)


@op
def dropout1d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """Zero whole channels of [N, C, L] or [C, L], each with probability `p`."""
    if input.ndim not in (2, 3):
        raise RuntimeError(f"dropout1d needs 2 or 3 dimensions, but got the shape {list(input._shape)}")
    out = dropout(input, p, tuple(range(input.ndim - 1)), training, inplace)
    return out[...] if out is input and input.ndim == 2 and not inplace else out  # a view, as in Paddle


@op
def dropout2d(
    x: Tensor, p: float = 0.5, training: bool = True, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Zero whole channels of images, each with probability `p`."""
    return _channel_dropout("dropout2d", x, p, training, data_format, "HW")


@op
def dropout3d(
    x: Tensor, p: float = 0.5, training: bool = True, data_format: str = "NCDHW", name: str | None = None
) -> Tensor:
    """Zero whole channels of volumes, each with probability `p`."""
    return _channel_dropout("dropout3d", x, p, training, data_format, "DHW")


def _alpha_dropout(x: Tensor, p: float, training: bool, axes: Sequence[int] | None) -> Tensor:
    if not training:
        return x
    if p == 0:
        return copy(x)
    if p == 1:
        return x * 0.0
    floor = -SELU_ALPHA * SELU_SCALE
    scale = ((1 - p) * (1 + p * floor**2)) ** -0.5
    return (ops.where(keep_mask(x, p, axes), x, floor) - floor * p) * scale


@op
def alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None) -> Tensor:
    """Dropout for SELU networks, which keeps a mean of 0 and a variance of 1."""
    return _alpha_dropout(x, _probability(p, "alpha_dropout"), training, None)


@op
def feature_alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None) -> Tensor:
    """`alpha_dropout` of whole channels of [N, C, ...]."""
    if x.ndim < 2:
        raise invalid(f"feature_alpha_dropout needs 2 or more dimensions, but got the shape {list(x._shape)}")
    return _alpha_dropout(x, _probability(p, "feature_alpha_dropout"), training, (0, 1))
