"""Normalisation over batches, layers, groups and neighbouring channels. Half types compute in float32."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    IntsLike,
    Tensor,
    as_int,
    as_ints,
    as_number,
    as_type,
    check_kind,
    copy,
    fused,
    invalid,
    largest,
    op,
    reshaped,
    same_as_first,
    summed,
    untracked,
    widen,
)
from paddle_adapter.core.memory import silent_write
from paddle_adapter.nn.functional.pooling.boxes import averaging, sliding_bins
from paddle_adapter.nn.functional.sliding import channels_back, channels_first, mapped
from paddle_backends.extras.in_place import blend_into

__all__ = ["batch_norm", "group_norm", "instance_norm", "layer_norm", "local_response_norm", "rms_norm"]

_CHANNELS_LAST = dict.fromkeys(("NC", "NCL", "NCHW", "NCDHW"), False) | dict.fromkeys(("NLC", "NHWC", "NDHWC"), True)


def names_channels_last(name: str, data_format: str) -> bool:
    """Norms take any format's name for any rank."""
    if data_format not in _CHANNELS_LAST:
        raise invalid(f"{name} needs a data_format among {list(_CHANNELS_LAST)}, not {data_format!r}")
    return _CHANNELS_LAST[data_format]


def _by_channel(name: str, x: Tensor, data_format: str) -> tuple[Tensor, bool]:
    check_kind(name, x, "f")
    if x.ndim < 2:
        raise invalid(f"{name} needs a batch axis and a channel axis, but got the shape {list(x._shape)}")
    last = names_channels_last(name, data_format)
    return channels_first(name, widen(x), x.ndim - 2, last), last


def _vector(name: str, what: str, values: Tensor | None, length: int, x: Tensor) -> Any:
    """`values` as `length` numbers of the dtype of `x`."""
    if values is None:
        return None
    shape = values._array.shape
    if shape != (length,):
        if math.prod(shape) != length:
            raise invalid(f"{name} needs {length} values in {what}, but got the shape {list(shape)}")
        values = reshaped(values, (length,))
    return values if values.dtype is x.dtype else as_type(values, x.dtype)


def _mean(x: Tensor, axes: tuple[int, ...]) -> Tensor:
    return summed(x, axes=axes, keepdim=True) / math.prod([x._shape[axis] for axis in axes])


def _per_channel(values: Tensor, x: Tensor) -> Tensor:
    return reshaped(values, (x._shape[1], *[1] * (x.ndim - 2)))


def _affine(x: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    x = x if weight is None else x * _per_channel(weight, x)
    return x if bias is None else x + _per_channel(bias, x)


def _standardised(x: Tensor, axes: tuple[int, ...], epsilon: float, centre: bool = True) -> tuple[Tensor, ...]:
    """The result; and the mean, the variance and the inverse of its root, which carry no gradient."""
    # Huge values count in a larger unit, so that their squares stay in range.
    unit = ops.clip(summed(ops.abs(x).detach() * 2.0**-32, axes=axes, keepdim=True), 1.0)
    x = x / unit
    mean = _mean(x, axes)
    centred = x - mean if centre else x
    variance = _mean(centred * centred, axes)
    root = ops.sqrt(variance + ops.clip(unit**-2 * epsilon, min(epsilon, float(ops.finfo(x.dtype).tiny))))
    return centred / root, *map(_constant_vector, (mean * unit, variance * unit * unit, 1 / root / unit))


def _constant_vector(x: Tensor) -> Tensor:
    return reshaped(untracked(x), (math.prod(x._shape),))


@fused(
    "batch_norm",
    reads_result=False,
    read_for={"bias": []},
    differentiable=1,
    like=lambda x, *_, **__: (x.like(), x.like(x.shape[1:2]), x.like(x.shape[1:2])),
)
def _batch_norm(x: Tensor, weight: Tensor | None, bias: Tensor | None, *, epsilon: float) -> tuple[Tensor, ...]:
    out, mean, variance, _ = _standardised(x, (0, *range(2, x.ndim)), epsilon)
    return _affine(out, weight, bias), mean, variance


@fused("fixed_norm", reads_result=False, read_for={"x": ["weight"], "bias": []}, like=same_as_first)
def _fixed_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, mean: Tensor, variance: Tensor, *, epsilon: float
) -> Tensor:
    mean, variance = _per_channel(_constant_vector(mean), x), _per_channel(_constant_vector(variance), x)
    return _affine((x - mean) / ops.sqrt(variance + epsilon), weight, bias)


@fused("layer_norm_with_moments", reads_result=False, read_for={"bias": []}, differentiable=1)
def _with_moments(x: Tensor, weight: Tensor | None, bias: Tensor | None, *, width: int, epsilon: float) -> Any:
    out, mean, variance, _ = _standardised(x, (x.ndim - 1,), epsilon)
    out = out if weight is None else out * weight
    return out if bias is None else out + bias, copy(mean), copy(variance)


@fused("layer_norm", reads_result=False, read_for={"bias": []}, like=same_as_first)
def _layer_norm(x: Tensor, weight: Tensor | None, bias: Tensor | None, *, width: int, epsilon: float) -> Tensor:
    return _with_moments.__wrapped__(x, weight, bias, width=width, epsilon=epsilon)[0]  # type: ignore[attr-defined]


@fused("rms_norm", reads_result=False, differentiable=1)
def _rms_norm(x: Tensor, weight: Tensor | None, *, width: int, epsilon: float) -> tuple[Tensor, Tensor]:
    out, _, _, inverse = _standardised(x, (x.ndim - 1,), epsilon, centre=False)
    return out if weight is None else out * weight, copy(inverse)


@fused("group_norm", reads_result=False, read_for={"bias": []}, like=same_as_first)
def _group_norm(x: Tensor, weight: Tensor | None, bias: Tensor | None, *, groups: int, epsilon: float) -> Tensor:
    width = math.prod(x._shape[1:]) // groups
    rows = _layer_norm(reshaped(x, (x._shape[0], groups, width)), None, None, width=width, epsilon=epsilon)
    return _affine(reshaped(rows, x._shape), weight, bias)


def _follow(running: Tensor, batch: Tensor, momentum: float) -> None:
    """Move a running statistic, off the tape, as an optimizer moves a parameter."""
    b, new = running._backend, as_type(batch, running.dtype)._array
    with silent_write(running):
        b.scope().run(blend_into, b, running._array, new, momentum)


@op
def batch_norm(
    x: Tensor,
    running_mean: Tensor,
    running_var: Tensor,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    data_format: str = "NCHW",
    use_global_stats: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """Standardise each channel by the running statistics, or by the batch's, which then update them in place."""
    source, last = _by_channel("batch_norm", x, data_format)
    images, channels, *size = source._shape
    weight = _vector("batch_norm", "weight", weight, channels, source)
    bias = _vector("batch_norm", "bias", bias, channels, source)
    if running_mean.ndim != 1 or running_var.ndim != 1:
        raise invalid("batch_norm needs 1-D running statistics")
    mean = _vector("batch_norm", "running_mean", running_mean, channels, source)
    variance = _vector("batch_norm", "running_var", running_var, channels, source)
    if not training if use_global_stats is None else use_global_stats:
        out = _fixed_norm(source, weight, bias, mean, variance, epsilon=float(epsilon))
    elif images * math.prod(size) <= 1 or channels == 0:  # one value has no spread, so Paddle passes it through
        out = copy(source)
    else:
        out, mean, variance = _batch_norm(source, weight, bias, epsilon=float(epsilon))
        momentum = as_number(momentum, "momentum")
        if running_mean.dtype.kind != "f" or running_var.dtype.kind != "f":
            raise invalid("batch_norm cannot update running statistics that are not floats")
        _follow(running_mean, mean, momentum)
        _follow(running_var, variance, momentum)
    return channels_back(as_type(out, x.dtype), last)


def _as_rows(name: str, x: Tensor, normalized_shape: IntsLike) -> tuple[Tensor, int]:
    """`x` with its normalised axes as one, and the length of that."""
    check_kind(name, x, "f")
    shape, tail = x._array.shape, as_ints(normalized_shape, "normalized_shape")
    start = len(shape) - len(tail)
    if shape[start:] != tail and (start < 0 or any([ours != asked for ours, asked in zip(shape[start:], tail)])):
        raise invalid(f"{name} needs a shape that ends in {list(tail)}, but got {list(shape)}")
    width = math.prod(tail)
    return widen(x if len(tail) == 1 else reshaped(x, (*shape[:start], width))), width


def _from_rows(out: Tensor, x: Tensor) -> Tensor:
    return as_type(out if out.ndim == x.ndim else reshaped(out, x._shape), x.dtype)


@op
def layer_norm(
    x: Tensor,
    normalized_shape: IntsLike,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    epsilon: float = 1e-05,
    name: str | None = None,
) -> Tensor:
    """Standardise over the last axes, then scale and shift each element."""
    rows, width = _as_rows("layer_norm", x, normalized_shape)
    weight, bias = (
        _vector("layer_norm", "weight", weight, width, rows),
        _vector("layer_norm", "bias", bias, width, rows),
    )
    out = _layer_norm(rows, weight, bias, width=width, epsilon=float(epsilon))
    return out if rows is x else _from_rows(out, x)


def layer_norm_with_moments(
    name: str, x: Tensor, normalized_shape: IntsLike, weight: Tensor | None, bias: Tensor | None, epsilon: float
) -> tuple[Tensor, Tensor, Tensor]:
    """`layer_norm`, and vectors of each row's mean and variance, which carry no gradient."""
    rows, width = _as_rows(name, x, normalized_shape)
    weight, bias = _vector(name, "weight", weight, width, rows), _vector(name, "bias", bias, width, rows)
    out, mean, variance = _with_moments(rows, weight, bias, width=width, epsilon=float(epsilon))
    return _from_rows(out, x), mean, variance


@op
def rms_norm(
    input: Tensor, normalized_shape: IntsLike, weight: Tensor | None = None, eps: float = 1e-05, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """`input` over the root mean square of its last axes, times `weight`; and the inverse of each row's root."""
    rows, width = _as_rows("rms_norm", input, normalized_shape)
    out, inverse = _rms_norm(rows, _vector("rms_norm", "weight", weight, width, rows), width=width, epsilon=float(eps))
    return _from_rows(out, input), inverse if rows.ndim == 2 else reshaped(inverse, rows._shape[:-1])


def _in_groups(
    name: str, x: Tensor, groups: int | None, weight: Tensor | None, bias: Tensor | None, epsilon: float, layout: str
) -> Tensor:
    source, last = _by_channel(name, x, layout)
    channels = source._shape[1]
    if groups is None:
        groups = largest(channels, 1)
    elif groups < 1 or channels % groups != 0:
        raise invalid(f"{name} cannot divide {channels} channels into {groups} groups")
    weight, bias = _vector(name, "weight", weight, channels, source), _vector(name, "bias", bias, channels, source)
    return channels_back(
        as_type(_group_norm(source, weight, bias, groups=groups, epsilon=float(epsilon)), x.dtype), last
    )


def group_norm(*args: Any, **kwargs: Any) -> Tensor:
    """Standardise each group of channels of each sample.

    It takes `(x, num_groups, epsilon, weight, bias, data_format)`, or `(input, num_groups, weight, bias, eps)`.
    """
    if len(args) > 2 and not isinstance(args[2], float | int):
        args, kwargs = args[:2], dict(zip(("weight", "bias", "eps"), args[2:]), **kwargs)
    return _grouped(*args, **kwargs)


@op(name="group_norm")
def _grouped(
    x: Tensor,
    num_groups: int,
    epsilon: float = 1e-05,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    return _in_groups("group_norm", x, as_int(num_groups, "num_groups"), weight, bias, epsilon, data_format)


@op
def instance_norm(
    x: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.9,
    eps: float = 1e-05,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Standardise each channel of each sample. Running statistics serve without `use_input_stats`, and never move."""
    if use_input_stats:
        return _in_groups("instance_norm", x, None, weight, bias, eps, data_format)
    if running_mean is None or running_var is None:
        raise invalid("instance_norm needs running_mean and running_var when use_input_stats is False")
    return batch_norm(x, running_mean, running_var, weight, bias, False, momentum, eps, data_format)


@op
def local_response_norm(
    x: Tensor,
    size: int,
    alpha: float = 0.0001,
    beta: float = 0.75,
    k: float = 1.0,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """`x / (k + alpha * mean(x ** 2)) ** beta`, where the mean runs over `size` neighbouring channels."""
    source, last = _by_channel("local_response_norm", x, data_format)
    if x.ndim < 3 or size < 1:
        raise invalid(f"local_response_norm needs 3 or more axes and a size of 1 or more, but got {x.ndim} and {size}")
    channels = source._shape[1]
    neighbours = averaging(sliding_bins(channels, channels, size, 1, size // 2), "one")
    energy = mapped(source * source, maps=[(1, neighbours)])
    return channels_back(as_type(source * (energy * (alpha / size) + k) ** -beta, x.dtype), last)


group_norm.__wrapped__ = _grouped  # type: ignore[attr-defined]
