"""Paddle's newer names for the parts of a program."""

from paddle_adapter.graph.nodes import Node as Operation
from paddle_adapter.graph.programs.program import Block, Program
from paddle_adapter.graph.programs.value import Value
