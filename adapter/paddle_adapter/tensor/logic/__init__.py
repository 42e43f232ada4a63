"""Comparisons, and logical and bitwise ops."""

from paddle_adapter.tensor.logic.comparison import *
