"""The meta backend: shapes and dtypes without data."""

from paddle_backends.meta.array import MetaArray
from paddle_backends.meta.backend import MetaBackend
from paddle_backends.protocol import import_topics

import_topics(__name__, __path__)
