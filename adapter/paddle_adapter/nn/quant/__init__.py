"""Linear maps with integer weights, and the layers that `paddle.quantization` puts into a model."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.nn.quant.quantized_linear import *

__getattr__, __dir__ = _lazy_names(__name__, "_deferred")
