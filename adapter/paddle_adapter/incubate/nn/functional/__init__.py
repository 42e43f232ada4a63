"""Fused ops."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.incubate.nn.functional.dense import *
from paddle_adapter.incubate.nn.functional.experts import *
from paddle_adapter.incubate.nn.functional.norms import *
from paddle_adapter.incubate.nn.functional.padded_attention import *
from paddle_adapter.incubate.nn.functional.rotary import *
from paddle_adapter.incubate.nn.functional.transformer import *
from paddle_adapter.nn.functional import swiglu

__getattr__, __dir__ = _lazy_names(__name__)
