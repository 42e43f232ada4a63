"""Paddle's experimental names. Its fused GPU ops are composed here from ordinary ones, so they run anywhere."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.incubate.graphs import *
from paddle_adapter.incubate.operators import *

__getattr__, __dir__ = _lazy_names(__name__, "_deferred")
