"""The dtypes that Paddle refuses while it builds a program. In dynamic mode they are computed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core import DataType
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.tensor import TensorData

_NO_INTEGERS = """
    adaptive_avg_pool2d adaptive_max_pool1d adaptive_max_pool2d addmm affine_grid alpha_dropout angle as_complex
    avg_pool1d avg_pool2d baddbmm batch_norm bernoulli bilinear binary_cross_entropy
    binary_cross_entropy_with_logits bmm cdist celu channel_shuffle cholesky cholesky_inverse
    cholesky_solve complex cond conv1d_transpose conv2d_transpose conv3d_transpose corrcoef cosine_similarity cov
    cross_entropy ctc_loss cumulative_trapezoid det dist dropout dropout1d dropout2d dropout3d eig eigh eigvals elu
    feature_alpha_dropout fold fractional_max_pool2d gammainc gammaincc gammaln gaussian_nll_loss gelu glu
    group_norm gumbel_softmax hardshrink hardsigmoid hardswish hardtanh hinge_embedding_loss histogramdd
    householder_product hsigmoid_loss inner instance_norm isclose kl_div l1_loss label_smooth layer_norm leaky_relu
    lerp log_loss log_sigmoid log_softmax lp_pool1d lp_pool2d lu lu_solve margin_ranking_loss matrix_norm
    matrix_power matrix_rank max_pool1d max_pool2d maxout mish mm multi_label_margin_loss
    multi_label_soft_margin_loss multi_margin_loss multigammaln multinomial mv nanmean nanquantile nextafter
    nll_loss norm normalize npair_loss ormqr pairwise_distance pca_lowrank pdist pinv pixel_shuffle pixel_unshuffle
    poisson poisson_nll_loss polar prelu qr quantile relu relu6 renorm rnnt_loss rrelu selu sgn sigmoid_focal_loss
    silu sinc slogdet smooth_l1_loss soft_margin_loss softmax softmax_with_cross_entropy softplus softshrink
    softsign solve standard_gamma std svd svd_lowrank svdvals swiglu swish tanhshrink temporal_shift tensordot
    thresholded_relu trapezoid triangular_solve triplet_margin_loss triplet_margin_with_distance_loss var
    vector_norm
"""
_NO_NARROW_INTEGERS = """
    abs amax amin atan2 bucketize combinations conj cross cummax cummin cumprod diag diag_embed diagflat dot exp
    expm1 floor_mod fmax fmin frac heaviside histogram hypot increment index_sample isfinite isin isnan kron
    kthvalue log log10 log1p log2 logaddexp max max_unpool1d max_unpool2d max_unpool3d maximum min minimum mode
    nansum pow prod round searchsorted square square_error_cost topk trace trunc unique unique_consecutive vander
"""
_NO_BOOL = """
    acos acosh argmax argmin argsort asin asinh atan atanh ceil cos cosh cumsum digamma erf erfinv floor floor_divide
    i0 i0e i1 i1e interpolate isinf isneginf isposinf lgamma linear logcumsumexp logit logsumexp matmul msort pad
    polygamma put_along_axis reciprocal rsqrt scatter_add scatter_nd_add scatter_reduce sigmoid sign signbit sin
    sinh sort sqrt stanh take_along_axis tan tanh
"""
_CREATING = ("empty", "full", "gaussian", "ones", "rand", "randn", "standard_normal", "uniform", "zeros")
_REFUSED = {
    **dict.fromkeys(_NO_INTEGERS.split(), ("bool", "uint8", "int8", "int16", "int32", "int64")),
    **dict.fromkeys(_NO_NARROW_INTEGERS.split(), ("bool", "uint8", "int8", "int16")),
    **dict.fromkeys(_NO_BOOL.split(), ("bool",)),
}


class RefusedDtype(TypeError):
    """An input that the same op takes in dynamic mode."""


def check_first_input(op: str, dtype: DataType) -> None:
    if dtype.label in _REFUSED.get(op, ()):
        raise RefusedDtype(f"(InvalidType) In a program, {op} does not take {dtype.label}; cast its input")


def check_shape(op: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    """In a program, a tensor that gives the shape of a new one holds integers."""
    if op.__name__ in _CREATING:
        for size in leaves(args[0] if args else kwargs.get("shape"), TensorData):
            if size.dtype.kind != "i":
                raise RefusedDtype(f"(InvalidArgument) In a program, {op.__name__} takes no {size.dtype.label} shape")
