"""Making tensors."""

from paddle_adapter.tensor.creation.exchange import *
from paddle_adapter.tensor.creation.filled import *
from paddle_adapter.tensor.creation.from_data import *
from paddle_adapter.tensor.creation.sequences import *
from paddle_adapter.tensor.creation.typed import *
