"""Random tensors."""

from paddle_adapter.tensor.random.continuous import *
from paddle_adapter.tensor.random.discrete import *
from paddle_adapter.tensor.random.state import *
