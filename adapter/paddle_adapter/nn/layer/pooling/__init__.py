"""Pooling and unpooling layers."""

from paddle_adapter.nn.layer.pooling.adaptive import *
from paddle_adapter.nn.layer.pooling.windowed import *
