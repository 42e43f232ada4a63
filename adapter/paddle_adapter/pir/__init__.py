"""Paddle's newer names for the parts of a program."""

from paddle_adapter.static.program import Block, Program
from paddle_adapter.static.steps import Step as Operation
from paddle_adapter.static.value import Value
