"""Layers for sparse tensors."""

from paddle_adapter.sparse.nn import functional
from paddle_adapter.sparse.nn.layer.activation import *
from paddle_adapter.sparse.nn.layer.conv import *
from paddle_adapter.sparse.nn.layer.norm import *
from paddle_adapter.sparse.nn.layer.pooling import *
