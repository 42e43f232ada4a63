"""Activations, convolution, pooling, normalisation and resizing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.inference.operators.row import Row, namesakes
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.clip import clip_by_norm


def dropout(x: Tensor, p: float, is_test: bool, mode: str, fix_seed: bool = False, seed: int = 0) -> Tensor:
    if fix_seed and not is_test and p < 1:  # the same mask in every run; a seed of 0 would mean none
        kept = ops.where(ops.uniform(x._shape, "float32", 0, 1, seed % 2**31 + 1) >= p, x, ops.zeros_like(x))
        return kept / (1 - p) if mode == "upscale_in_train" else kept
    if is_test and mode == "upscale_in_train":
        return x  # no node writes to a tensor, so it needs no copy
    return F.dropout(x, p, training=not is_test, mode=mode.replace("downgrade", "downscale"))


def _layout(x: Tensor, data_format: str) -> str:
    """PIR says NCHW or NHWC for any rank."""
    space = {3: "W", 4: "HW", 5: "DHW"}[x.ndim]
    return f"N{space}C" if data_format.endswith("C") else f"NC{space}"


def _padding(paddings: list[int], algorithm: str) -> Any:
    return paddings if algorithm == "EXPLICIT" else algorithm


def _conv(function: Callable[..., Tensor], inputs: str = "", attributes: str = "") -> Row:
    def conv(x: Tensor, weight: Tensor, *, paddings: list[int], algorithm: str, layout: str, **others: Any) -> Tensor:
        size, more = others.pop("output_size", None), others.pop("output_padding", None)
        others |= {"output_size": size} if size else {"output_padding": more} if more else {}
        return function(x, weight, padding=_padding(paddings, algorithm), data_format=_layout(x, layout), **others)

    settings = "stride=strides paddings algorithm=padding_algorithm dilation=dilations groups layout=data_format"
    return Row(conv, f"x filter {inputs}; {settings} {attributes}")


def _pool(
    x: Tensor,
    kernel_size: list[int],
    *,
    strides: list[int],
    paddings: list[int],
    global_pooling: bool,
    adaptive: bool,
    ceil_mode: bool = False,
    exclusive: bool = True,
    data_format: str = "NCHW",
    pooling_type: str = "max",
    padding_algorithm: str = "EXPLICIT",
    **others: Any,
) -> Any:
    rank, layout = x.ndim - 2, _layout(x, data_format)
    kind = {"max": "max", "avg": "avg", "lp": "lp"}[pooling_type]
    if global_pooling or adaptive:
        last = layout.endswith("C")
        pool = getattr(F, f"adaptive_{kind}_pool{rank}d")
        out = pool(ops.moveaxis(x, -1, 1) if last else x, 1 if global_pooling else kernel_size, **others)
        return ops.moveaxis(out, 1, -1) if last else out
    others |= {"exclusive": exclusive} if kind == "avg" else {}
    return getattr(F, f"{kind}_pool{rank}d")(
        x,
        kernel_size=kernel_size,
        stride=strides,
        padding=_padding(paddings, padding_algorithm),
        ceil_mode=ceil_mode,
        data_format=layout,
        **others,
    )


def _fractional(rank: int) -> Row:
    def pool(x: Tensor, *, output_size: list[int], kernel_size: list[int], random_u: float) -> Any:
        """Zeros stand for no window and for a random offset."""
        function = getattr(F, f"fractional_max_pool{rank}d")
        return function(x, output_size, kernel_size if any(kernel_size) else None, random_u or None, True)

    return Row(pool, "x; output_size kernel_size random_u", 2)


def _unpool(x: Tensor, indices: Tensor, size: list[int], **settings: Any) -> Tensor:
    unpool = F.max_unpool2d if x.ndim == 4 else F.max_unpool3d
    return unpool(x, indices, output_size=None if -1 in size else size, **settings)


def _moves_statistics(is_test: bool, use_global_stats: bool, trainable_statistics: bool, **_: Any) -> bool:
    return not use_global_stats and (trainable_statistics or not is_test)


def _batch_norm(*inputs: Any, momentum: float, epsilon: float, data_format: str, **mode: bool) -> Tensor:
    x, mean, variance, scale, bias = inputs
    is_fixed = not _moves_statistics(**mode)
    return F.batch_norm(x, mean, variance, scale, bias, not is_fixed, momentum, epsilon, data_format, is_fixed)


def _layer_norm(x: Tensor, scale: Any, bias: Any, *, epsilon: float, begin_norm_axis: int) -> Tensor:
    return F.layer_norm(x, x._shape[begin_norm_axis:], scale, bias, epsilon)


def _affine_channel(x: Tensor, scale: Tensor, bias: Tensor, *, data_layout: str) -> Tensor:
    shape = [-1] if data_layout == "NHWC" else [-1, *[1] * (x.ndim - 2)]
    return x * ops.reshape(scale, shape) + ops.reshape(bias, shape)


def _prelu(x: Tensor, alpha: Tensor, *, data_format: str, mode: str) -> Tensor:
    return ops.where(x > 0, x, x * alpha) if mode == "element" else F.prelu(x, alpha, data_format)


def _mish(x: Tensor, *, threshold: float) -> Tensor:
    return F.mish(x) if threshold == 20 else x * ops.tanh(F.softplus(x, 1, threshold))


def _linear(x: Tensor, weight: Tensor, bias: Tensor | None, *, transpose_weight: bool = False) -> Tensor:
    return F.linear(x, ops.t(weight) if transpose_weight else weight, bias)


def _embedding(x: Tensor, table: Tensor, *, padding_idx: int, **settings: Any) -> Tensor:
    return F.embedding(x, table, None if padding_idx == -1 else padding_idx, **settings)


def _resize(
    x: Tensor,
    out_size: list[int] | None,
    size_tensor: list[int] | None,
    scale_tensor: Tensor | None,
    *,
    out_d: int,
    out_h: int,
    out_w: int,
    scale: list[float],
    mode: str,
    align_corners: bool,
    align_mode: int,
    data_format: str,
    antialias: bool = False,
) -> Tensor:
    if mode == "nearest" and align_corners:
        raise unsupported("nearest_interp with align_corners is not supported")
    size, factors = size_tensor or out_size, (scale or None) if scale_tensor is None else scale_tensor
    if not size and factors is None:
        size = [out_d, out_h, out_w][5 - x.ndim :]
    return F.interpolate(
        x,
        size,
        None if size else factors,
        mode,
        align_corners,
        int(align_mode),
        _layout(x, data_format),
        None,
        antialias,
    )


_WINDOW = "strides paddings global_pooling adaptive"
_POOL = f"{_WINDOW} ceil_mode exclusive data_format pooling_type padding_algorithm"
_NORM = "x mean variance scale bias; momentum epsilon data_format is_test use_global_stats trainable_statistics"
_RESIZE = Row(
    _resize,
    "x out_size:ints size_tensor:ints scale_tensor;"
    "out_d out_h out_w scale mode=interp_method align_corners align_mode data_format",
)

ROWS = {
    **namesakes(F, "hardswish relu relu6 sigmoid silu softsign swish"),
    **namesakes(F, "celu elu", "x; alpha"),
    **namesakes(F, "hardshrink softshrink", "x; threshold"),
    **namesakes(F, "softmax log_softmax", "x; axis"),
    "gelu": Row(F.gelu, "x; approximate"),
    "hardsigmoid": Row(F.hardsigmoid, "x; slope offset"),
    "hardtanh": Row(F.hardtanh, "x; min=t_min max=t_max"),
    "leaky_relu": Row(F.leaky_relu, "x; negative_slope"),
    "logsigmoid": Row(F.log_sigmoid),
    "maxout": Row(F.maxout, "x; groups axis"),
    "mish": Row(_mish, "x; threshold=lambda"),
    "prelu": Row(_prelu, "x alpha; data_format mode"),
    "rrelu": Row(lambda x, is_test, **span: F.rrelu(x, **span, training=not is_test), "x; lower upper is_test"),
    "selu": Row(F.selu, "x; scale alpha"),
    "softplus": Row(F.softplus, "x; beta threshold"),
    "swiglu": Row(F.swiglu, "x y"),
    "tanh_shrink": Row(F.tanhshrink),
    "thresholded_relu": Row(F.thresholded_relu, "x; threshold value:optional"),
    "dropout": Row(dropout, "x seed_tensor:unused p:number; is_test mode fix_seed:optional seed:optional"),
    # Linear maps
    "linear_v2": Row(_linear, "input weight bias; transpose_weight:optional"),
    "bilinear": Row(F.bilinear, "x y weight bias"),
    "embedding": Row(_embedding, "x weight; padding_idx"),
    "embedding_with_scaled_gradient": Row(partial(_embedding, scale_grad_by_freq=True), "x weight; padding_idx"),
    "one_hot": Row(F.one_hot, "x num_classes:int"),
    **dict.fromkeys(("conv2d", "depthwise_conv2d"), _conv(F.conv2d)),
    "conv3d": _conv(F.conv3d),
    "depthwise_conv2d_bias": _conv(F.conv2d, "bias=bias"),
    "depthwise_conv3d_bias": _conv(F.conv3d, "bias=bias"),
    **dict.fromkeys(
        ("conv2d_transpose", "depthwise_conv2d_transpose"),
        _conv(F.conv2d_transpose, "output_size=output_size:ints", "output_padding"),
    ),
    "conv3d_transpose": _conv(F.conv3d_transpose, "", "output_size output_padding"),
    # Pooling and rearranging
    "pool2d": Row(_pool, f"x kernel_size:ints; {_POOL}"),
    "pool3d": Row(_pool, f"x; kernel_size {_POOL}"),
    "lp_pool2d": Row(_pool, f"x; kernel_size norm_type {_POOL}"),
    **dict.fromkeys(
        ("max_pool2d_with_index", "max_pool3d_with_index"),
        Row(lambda x, **settings: _pool(x, **settings, return_mask=True), f"x; kernel_size {_WINDOW} ceil_mode", 2),
    ),
    "unpool": Row(_unpool, "x indices output_size:ints; kernel_size=ksize stride=strides padding data_format"),
    "unpool3d": Row(
        _unpool, "x indices; size=output_size kernel_size=ksize stride=strides padding=paddings data_format"
    ),
    **{f"fractional_max_pool{rank}d": _fractional(rank) for rank in (2, 3)},
    "unfold": Row(F.unfold, "x; kernel_sizes strides paddings dilations"),
    "fold": Row(F.fold, "x; output_sizes kernel_sizes strides paddings dilations"),
    "pixel_shuffle": Row(F.pixel_shuffle, "x; upscale_factor data_format"),
    "pixel_unshuffle": Row(F.pixel_unshuffle, "x; downscale_factor data_format"),
    "channel_shuffle": Row(F.channel_shuffle, "x; groups data_format"),
    "shuffle_channel": Row(F.channel_shuffle, "x; groups=group"),
    "temporal_shift": Row(F.temporal_shift, "x; seg_num shift_ratio data_format"),
    **{f"{mode}_interp": _RESIZE for mode in ("nearest", "linear", "bilinear", "bicubic", "trilinear")},
    "interp_antialias": Row(partial(_resize, antialias=True), _RESIZE.form),
    "grid_sample": Row(F.grid_sample, "x grid; mode padding_mode align_corners"),
    "affine_grid": Row(F.affine_grid, "input output_shape:ints; align_corners"),
    # Normalisation
    **dict.fromkeys(("batch_norm", "sync_batch_norm"), Row(_batch_norm, _NORM, 1, _moves_statistics)),
    "layer_norm": Row(_layer_norm, "x scale bias; epsilon begin_norm_axis"),
    "rms_norm": Row(F.rms_norm, "x weight=scale; normalized_shape eps=epsilon", 2),
    "clip_by_norm": Row(clip_by_norm, "x; max_norm"),
    "group_norm": Row(F.group_norm, "x weight=scale bias=bias; epsilon num_groups=groups data_format"),
    "instance_norm": Row(F.instance_norm, "x weight=scale bias=bias; eps=epsilon"),
    "affine_channel": Row(_affine_channel, "x scale bias; data_layout"),
}
