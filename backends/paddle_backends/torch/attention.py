"""Attention on torch."""

from typing import Any

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged


@TorchBackend.kernel
@bridged
def attention(
    q: Array, k: Array, v: Array, bias: Array | None, keep: Array | None, *, scale: float, boost: float, causal: bool
) -> Any:
    # torch would draw a dropout mask of its own, and it scales the scores after hiding the later ones.
    if keep is not None or scale <= 0 or not (q.numel() and v.numel()):
        return None
    if bias is not None:
        bias = bias[(None,) * (4 - bias.ndim)]  # the fused route takes no other rank
    return torch.nn.functional.scaled_dot_product_attention(q, k, v, bias, is_causal=causal, scale=scale)
