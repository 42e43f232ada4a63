"""Layers as functions, which take their parameters as arguments.

They hold no state, so those that differ in training, such as `dropout`, take `training=`.

>>> import paddle.nn.functional as F
>>> F.relu(paddle.to_tensor([-1.0, 2.0])).tolist()
[0.0, 2.0]
"""

from paddle_adapter.nn.functional.activation import *
from paddle_adapter.nn.functional.beams import *
from paddle_adapter.nn.functional.conv import *
from paddle_adapter.nn.functional.distance import *
from paddle_adapter.nn.functional.dropout import *
from paddle_adapter.nn.functional.flash_attention import *
from paddle_adapter.nn.functional.input import *
from paddle_adapter.nn.functional.linear import *
from paddle_adapter.nn.functional.loss import *
from paddle_adapter.nn.functional.norm import *
from paddle_adapter.nn.functional.padding import *
from paddle_adapter.nn.functional.pooling import *
from paddle_adapter.nn.functional.resample import *
from paddle_adapter.nn.functional.sdpa import *
from paddle_adapter.nn.functional.sparse_attention import *
from paddle_adapter.nn.functional.unrolling import *
from paddle_adapter.nn.functional.vision import *
from paddle_adapter.tensor import diag_embed
