"""Paddle's tools for C++ operators. Their names import, and raise when used."""

from paddle_adapter._imports import lazy_names as _lazy_names

CUDA_HOME = None

__getattr__, __dir__ = _lazy_names(__name__)
