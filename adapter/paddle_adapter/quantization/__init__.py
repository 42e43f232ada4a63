"""Quantising a whole model: while it trains with `QAT`, or afterwards with `PTQ`."""

from paddle_adapter.quantization import observers, quanters
from paddle_adapter.quantization.base_quanter import BaseObserver, BaseQuanter
from paddle_adapter.quantization.config import QuantConfig
from paddle_adapter.quantization.factory import quanter
from paddle_adapter.quantization.quantize import PTQ, QAT
