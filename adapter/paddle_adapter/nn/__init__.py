"""Layers, their functions, and their parameters."""

from paddle_adapter.nn import clip, functional, initializer, layer
from paddle_adapter.nn.clip import ClipGradByGlobalNorm, ClipGradByNorm, ClipGradByValue
from paddle_adapter.nn.layer.activation import *
from paddle_adapter.nn.layer.common import *
from paddle_adapter.nn.layer.container import *
from paddle_adapter.nn.layer.dropout import *
from paddle_adapter.nn.layer.layers import *
from paddle_adapter.nn.parameter import *
