"""The linear algebra that `paddle` and `Tensor` offer. `paddle.linalg` has the rest."""

from paddle_adapter.tensor.linalg.products import *
