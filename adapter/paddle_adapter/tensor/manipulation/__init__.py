"""Changing shapes, joining, splitting and indexing."""

from paddle_adapter.tensor.manipulation.joining import *
from paddle_adapter.tensor.manipulation.shapes import *
