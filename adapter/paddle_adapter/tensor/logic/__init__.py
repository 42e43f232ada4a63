"""Comparisons, and logical and bitwise ops."""

from paddle_adapter.tensor.logic.boolean import *
from paddle_adapter.tensor.logic.comparison import *
from paddle_adapter.tensor.logic.predicates import *
