"""Resizing by interpolation. Every mode is one sparse linear map for each spatial axis."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    IntsLike,
    Tensor,
    as_count,
    as_number,
    as_type,
    certainly,
    check_kind,
    computed,
    copy,
    fused,
    invalid,
    is_known,
    op,
    same_shape,
)
from paddle_adapter.core.dtypes import float32
from paddle_adapter.nn.functional.filters import resizing
from paddle_adapter.nn.functional.pooling.adaptive import adaptive_average
from paddle_adapter.nn.functional.pooling.boxes import check_not_empty
from paddle_adapter.nn.functional.sliding import channels_back, channels_first, is_channels_last, map_spatial, per_axis
from paddle_backends.windows import Ints

__all__ = ["interpolate", "upsample"]

Scales: TypeAlias = float | Sequence["float | Tensor"] | Tensor
_RANKS = {"nearest": (1, 2, 3), "area": (1, 2, 3), "linear": (1,), "bilinear": (2,), "bicubic": (2,), "trilinear": (3,)}
_SEQUENCE_FORMATS = {"NCW": "NCL", "NWC": "NLC"}


def _resample(x: Tensor, size: Ints, scales: Sequence[Any], mode: str, anchor: str, antialias: bool) -> Tensor:
    return map_spatial(x, [resizing(*axis, mode, anchor, antialias) for axis in zip(x._shape[2:], size, scales)])


def _like_resized(x: Array, size: Ints, **settings: Any) -> Array:
    return x.like((*x.shape[:2], *size))


@fused("resize", reads_result=False, read_for={"x": []}, like=_like_resized)
def _resize(x: Tensor, *, size: Ints, mode: str, align_corners: bool, antialias: bool) -> Tensor:
    return _resample(x, size, [None] * len(size), mode, "corners" if align_corners else "centres", antialias)


@fused("rescale", like=_like_resized)
def _rescale(x: Tensor, *, size: Ints, factors: Sequence[Any], mode: str, anchor: str, antialias: bool) -> Tensor:
    """A factor that gives no whole size also sets the step. It may be None."""
    scales = [
        None if not scale or old * scale == new else scale for old, scale, new in zip(x._shape[2:], factors, size)
    ]
    if same_shape(x._shape[2:], size):
        return copy(x)
    if anchor != "first" and not any(scales):
        return _resize(x, size=size, mode=mode, align_corners=anchor == "corners", antialias=antialias)
    return _resample(x, size, scales, mode, anchor, antialias)


def _read_scales(scale_factor: Any, rank: int) -> list[Any]:
    if isinstance(scale_factor, Tensor | np.ndarray) and scale_factor.ndim == 1:
        scale_factor = [scale_factor[at] for at in range(min(scale_factor.shape[0], rank + 1))]
        scale_factor *= rank if len(scale_factor) == 1 else 1
    given = scale_factor if isinstance(scale_factor, list | tuple) else [scale_factor] * rank
    scales = [as_number(scale, "scale_factor") for scale in given]
    if len(scales) != rank or any([scale <= 0 for scale in scales]):
        raise invalid(f"interpolate needs one positive scale_factor or {rank} of them, but got {scales}")
    return scales


def _truncated(length: int, scale: Any, in_float32: bool) -> int:
    return int(np.float32(length) * np.float32(scale) if in_float32 else length * scale)


def scaled_length(length: int, scale: Any, in_float32: bool) -> int:
    is_whole = is_known(scale) and scale % 1 == 0
    return length * int(scale) if is_whole else computed(_truncated, length, scale, in_float32)


def _check_mode(x: Tensor, mode: str, align_corners: bool, align_mode: int, antialias: bool) -> None:
    if mode not in _RANKS:
        raise invalid(f"interpolate needs a mode among {list(_RANKS)}, not {mode!r}")
    if x.ndim - 2 not in _RANKS[mode]:
        ranks = " or ".join(f"{rank + 2}-D" for rank in _RANKS[mode])
        raise invalid(f"interpolate in mode {mode!r} needs a {ranks} input, but got the shape {list(x._shape)}")
    if align_mode not in (0, 1):
        raise invalid(f"interpolate needs an align_mode of 0 or 1, not {align_mode!r}")
    if align_corners and mode == "nearest":
        raise invalid("interpolate cannot use align_corners in mode 'nearest'")
    if antialias and mode not in ("bilinear", "bicubic"):
        raise invalid(f"interpolate can use antialias in the modes 'bilinear' and 'bicubic', but not in {mode!r}")


@op(name="interpolate")
def _interpolate(
    x: Tensor,
    size: IntsLike | None = None,
    scale_factor: Scales | None = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
    name: str | None = None,
) -> Tensor:
    mode, rank, layout = mode.lower(), x.ndim - 2, (data_format or "").upper()
    check_kind("interpolate", x, "if")
    _check_mode(x, mode, align_corners, align_mode, antialias)
    if (size is None) == (scale_factor is None) or (size is not None and recompute_scale_factor):
        raise invalid("interpolate needs either size, or scale_factor with or without recompute_scale_factor")
    last = bool(layout) and is_channels_last("interpolate", _SEQUENCE_FORMATS.get(layout, layout), rank)
    source = channels_first("interpolate", x, rank, last)
    check_not_empty("interpolate", source)
    lengths, scales = source._shape[2:], [None] * rank
    if size is None:
        factors = _read_scales(scale_factor, rank)
        size = [scaled_length(*axis, not recompute_scale_factor) for axis in zip(lengths, factors)]
        if not recompute_scale_factor:
            scales = [None if certainly(scale % 1 == 0) else scale for scale in factors]
    elif isinstance(size, list | tuple) or (isinstance(size, np.ndarray) and size.ndim):
        size = [as_count(length, "An output size") for length in size]
    counts = per_axis("interpolate", "an output size", size, rank)
    if mode != "nearest" and x.dtype.kind == "i":
        source = as_type(source, float32)
    anchor = "corners" if align_corners else "first" if align_mode and "linear" in mode and not antialias else "centres"
    if same_shape(lengths, counts):
        out = copy(source)
    elif mode == "area":
        out = adaptive_average("interpolate", rank, source, counts, False)
    elif anchor != "first" and all([scale is None for scale in scales]):
        out = _resize(source, size=counts, mode=mode, align_corners=bool(align_corners), antialias=antialias)
    else:
        out = _rescale(source, size=counts, factors=scales, mode=mode, anchor=anchor, antialias=antialias)
    if mode != "nearest" and x.dtype.kind == "i":
        # Paddle rounds in bicubic mode and truncates in the others, where 254.99998 must still give 255.
        limits = np.iinfo(x.dtype.label)
        out = ops.round(out, 0 if mode == "bicubic" else 3).clip(limits.min, limits.max)
    return channels_back(as_type(out, x.dtype), last)


def interpolate(*args: Any, **kwargs: Any) -> Tensor:
    """Resize the spatial axes of `x` to `size`, or by `scale_factor`.

    After `(x, size, scale_factor, mode, align_corners)` it takes `(align_mode, data_format, recompute_scale_factor,
    antialias)`, or PyTorch's `(recompute_scale_factor, antialias)`. `mode` is "nearest", "linear", "bilinear",
    "trilinear", "bicubic" or "area". `align_corners` matches the centres of the corner pixels. Without it, the linear
    modes match the outer edges, or with `align_mode=1` read position `i` at `i / scale`.

    >>> x = paddle.to_tensor([[[[0.0, 1.0]]]])
    >>> paddle.nn.functional.interpolate(x, size=[1, 4], mode="bilinear").tolist()
    [[[[0.0, 0.25, 0.75, 1.0]]]]
    """
    if len(args) > 5 and type(args[5]) is not int:
        args, kwargs = args[:5], dict(zip(("recompute_scale_factor", "antialias"), args[5:]), **kwargs)
    return _interpolate(*args, **kwargs)


@op
def upsample(
    x: Tensor,
    size: IntsLike | None = None,
    scale_factor: Scales | None = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    name: str | None = None,
) -> Tensor:
    """The same as `interpolate`."""
    return _interpolate(x, size, scale_factor, mode, align_corners, align_mode, data_format)


interpolate.__wrapped__ = _interpolate  # type: ignore[attr-defined]
