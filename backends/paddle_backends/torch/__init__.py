"""The PyTorch backend."""

from paddle_backends.protocol import import_topics
from paddle_backends.torch import huge_pages  # first, since it must precede torch

# isort: split
from paddle_backends.torch import borrowing
from paddle_backends.torch.backend import TorchBackend

import_topics(__name__, __path__)
borrowing.borrow_all()
