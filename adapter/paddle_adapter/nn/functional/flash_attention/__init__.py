"""The FlashAttention family, computed exactly on any backend."""

from paddle_adapter.nn.functional.flash_attention.batched import (
    calc_reduced_attention_scores,
    flash_attention,
    flash_attn_qkvpacked,
    flashmask_attention,
    sdp_kernel,
)
from paddle_adapter.nn.functional.flash_attention.ragged import (
    flash_attention_v3_varlen,
    flash_attn_unpadded,
    flash_attn_varlen_func,
    flash_attn_varlen_qkvpacked,
)
from paddle_adapter.nn.functional.sdpa import scaled_dot_product_attention

# Without `flash_attention`: in `nn.functional`, that name is this package.
__all__ = [
    "flash_attention_v3_varlen",
    "flash_attn_qkvpacked",
    "flash_attn_varlen_qkvpacked",
    "flashmask_attention",
    "sdp_kernel",
]
