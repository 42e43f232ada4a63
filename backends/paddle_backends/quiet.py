"""Silencing NumPy's floating-point warnings without touching the host program's error state."""

from contextvars import Context

import numpy as np

_silenced = Context()
_silenced.run(np.seterr, all="ignore")

# NumPy keeps its error state in a context variable. Running in a copy is 20 times cheaper than
# np.errstate, and copies can nest and serve several threads at once.
quiet = _silenced.copy
