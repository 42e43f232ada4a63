"""Initializers: callables that give a parameter its first values."""

from paddle_adapter.nn.initializer.fixed import *
from paddle_adapter.nn.initializer.initializer import Initializer, calculate_gain, set_global_initializer
from paddle_adapter.nn.initializer.sampled import *
