"""Layers as functions, which take their parameters as arguments."""

from paddle_adapter.nn.functional.activation import *
from paddle_adapter.nn.functional.dropout import *
from paddle_adapter.nn.functional.linear import *
