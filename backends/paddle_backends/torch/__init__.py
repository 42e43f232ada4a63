"""The PyTorch backend."""

from paddle_backends.protocol import import_topics
from paddle_backends.torch import huge_pages
from paddle_backends.torch.backend import TorchBackend

import_topics(__name__, __path__)
