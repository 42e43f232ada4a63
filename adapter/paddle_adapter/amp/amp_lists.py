"""Which ops run in low precision, and which in float32."""

from collections.abc import Iterable

LEVELS = ("OD", "O1", "O2")

_MATMULS = "matmul mm bmm mv addmm linear"
_LOSSES = """cross_entropy softmax_with_cross_entropy margin_cross_entropy nll_loss log_loss hsigmoid_loss kl_div
    binary_cross_entropy binary_cross_entropy_with_logits sigmoid_focal_loss smooth_l1_loss l1_loss mse_loss ctc_loss
    square_error_cost triplet_margin_loss"""
_LOW = f"{_MATMULS} einsum conv1d conv2d scaled_dot_product_attention flash_attention"
_ALWAYS_WIDE = "embedding scatter interpolate upsample"
_WIDE = f"""{_LOSSES} {_ALWAYS_WIDE} acos asin atanh cosh sinh tan exp expm1 log log2 log10 erfinv pow square
    rsqrt reciprocal softplus tanhshrink softmax log_softmax sum mean prod cumsum cumprod logsumexp var std
    norm vector_norm matrix_norm dist renorm normalize cosine_similarity layer_norm group_norm"""

# Custom lists name Paddle's C++ operators. These stand for public ops of other names.
_OPERATORS = {
    operator: ops.split()
    for operators, ops in {
        "matmul matmul_v2 mul": _MATMULS,
        "linear_v2 fused_gemm_epilogue": "linear",
        "conv2d depthwise_conv2d": "conv1d conv2d",
        "conv2d_transpose depthwise_conv2d_transpose": "conv1d_transpose conv2d_transpose",
        "flash_attn fused_attention": "scaled_dot_product_attention flash_attention",
        "pool2d max_pool2d_with_index": "max_pool1d max_pool2d avg_pool1d avg_pool2d adaptive_avg_pool2d",
        "elementwise_add": "add",
        "elementwise_sub": "subtract",
        "elementwise_mul": "multiply",
        "elementwise_div": "divide",
        "elementwise_pow": "pow",
        "elementwise_max": "maximum",
        "elementwise_min": "minimum",
        "lookup_table lookup_table_v2": "embedding",
        "linear_interp bilinear_interp trilinear_interp bicubic_interp nearest_interp": "interpolate upsample",
        "softmax_with_cross_entropy cross_entropy_with_softmax c_softmax_with_cross_entropy cross_entropy2": (
            "cross_entropy softmax_with_cross_entropy"
        ),
        "sigmoid_cross_entropy_with_logits": "binary_cross_entropy_with_logits",
        "bce_loss": "binary_cross_entropy",
        "huber_loss": "smooth_l1_loss",
        "warpctc": "ctc_loss",
        "pnorm p_norm frobenius_norm": "norm vector_norm matrix_norm",
        "sync_batch_norm": "batch_norm",
        "tanh_shrink": "tanhshrink",
        "hard_swish": "hardswish",
        "hard_sigmoid": "hardsigmoid",
        "grid_sampler": "grid_sample",
        "reshape2": "reshape",
        "transpose2": "transpose",
    }.items()
    for operator in operators.split()
}


def op_names(custom: Iterable[str]) -> set[str]:
    """The public ops that a custom list means."""
    names: set[str] = set()
    for name in custom:
        plain = name.removeprefix("reduce_").removesuffix("_v2")
        names.update(_OPERATORS.get(name) or _OPERATORS.get(plain) or (plain,))
    return names


def white_list() -> dict[str, dict[str, set[str]]]:
    """The ops that run in low precision, by dtype and level."""
    return {dtype: {level: set(_LOW.split()) for level in LEVELS} for dtype in ("float16", "bfloat16")}


def black_list() -> dict[str, dict[str, set[str]]]:
    """The ops that run in float32, by dtype and level."""
    by_level = dict(zip(LEVELS, ("", _WIDE, _ALWAYS_WIDE)))
    return {dtype: {level: set(ops.split()) for level, ops in by_level.items()} for dtype in ("float16", "bfloat16")}
