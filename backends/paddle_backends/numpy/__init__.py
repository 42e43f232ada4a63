"""The NumPy backend."""

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import import_topics

import_topics(__name__, __path__)
