"""Pooling and unpooling, in one, two and three dimensions."""

from paddle_adapter.nn.functional.pooling.adaptive import *
from paddle_adapter.nn.functional.pooling.unpooling import *
from paddle_adapter.nn.functional.pooling.windowed import *
