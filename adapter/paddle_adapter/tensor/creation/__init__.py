"""Making tensors."""

from paddle_adapter.tensor.creation.filled import *
from paddle_adapter.tensor.creation.from_data import *
