"""Statistics."""

from paddle_adapter.tensor.stat.moments import *
