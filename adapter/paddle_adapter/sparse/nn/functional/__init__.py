"""The functions of sparse networks."""

from paddle_adapter.sparse.nn.functional.activation import *
from paddle_adapter.sparse.nn.functional.conv import *
from paddle_adapter.sparse.nn.functional.pooling import *
from paddle_adapter.sparse.nn.functional.transformer import *
