"""Layers as functions that make their own parameters, and control flow."""

from paddle_adapter.static.nn.common import *
from paddle_adapter.static.nn.control_flow import *
from paddle_adapter.static.parameters import create_parameter
from paddle_adapter.static.python_op import py_func
