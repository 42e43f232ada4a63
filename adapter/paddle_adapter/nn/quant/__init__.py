"""Linear maps whose weights are stored as 8-bit or 4-bit integers."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.nn.quant.quantized_linear import *

__getattr__, __dir__ = _lazy_names(__name__)
