"""Layers as functions, which take their parameters as arguments."""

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
