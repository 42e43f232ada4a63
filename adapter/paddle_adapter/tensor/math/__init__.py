"""Elementwise mathematics and reductions."""

from paddle_adapter.tensor.math.arithmetic import *
from paddle_adapter.tensor.math.exponential import *
from paddle_adapter.tensor.math.reductions import *
