"""Sorting and searching."""

from paddle_adapter.tensor.search.where import *
