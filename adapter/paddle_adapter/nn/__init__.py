"""Layers, their functions, and their parameters.

Subclass `Layer` for a model, or chain layers with `Sequential`. `functional` has the same operations without state.

>>> net = paddle.nn.Sequential(paddle.nn.Linear(4, 8), paddle.nn.ReLU(), paddle.nn.Linear(8, 2))
>>> net(paddle.ones([3, 4])).shape
paddle.Size([3, 2])
"""

from paddle_adapter.nn import attention, clip, decode, functional, init, initializer, layer, quant, utils
from paddle_adapter.nn.clip import ClipGradByGlobalNorm, ClipGradByNorm, ClipGradByValue
from paddle_adapter.nn.decode import *
from paddle_adapter.nn.layer import loss
from paddle_adapter.nn.layer.activation import *
from paddle_adapter.nn.layer.common import *
from paddle_adapter.nn.layer.container import *
from paddle_adapter.nn.layer.conv import *
from paddle_adapter.nn.layer.distance import *
from paddle_adapter.nn.layer.dropout import *
from paddle_adapter.nn.layer.hierarchical import *
from paddle_adapter.nn.layer.layers import *
from paddle_adapter.nn.layer.loss import *
from paddle_adapter.nn.layer.norm import *
from paddle_adapter.nn.layer.padding import *
from paddle_adapter.nn.layer.pooling import *
from paddle_adapter.nn.layer.resample import *
from paddle_adapter.nn.layer.rnn import *
from paddle_adapter.nn.layer.transformer import *
from paddle_adapter.nn.layer.vision import *
from paddle_adapter.nn.parameter import *
from paddle_adapter.nn.utils import spectral_norm
