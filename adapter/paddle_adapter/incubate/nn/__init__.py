"""Fused layers."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.incubate.nn import attn_bias, functional, memory_efficient_attention
from paddle_adapter.incubate.nn.layer.fused_dropout_add import FusedDropoutAdd
from paddle_adapter.incubate.nn.layer.fused_linear import FusedLinear
from paddle_adapter.incubate.nn.layer.fused_transformer import *

__getattr__, __dir__ = _lazy_names(__name__)
