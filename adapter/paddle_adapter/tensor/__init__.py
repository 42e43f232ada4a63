"""Ops by topic, and the Tensor class.

An op reaches other topics as `ops.name`, after `import paddle_adapter.tensor as ops`, so none depends on the order of
these imports.

The module is also a function, as in Paddle: `tensor(data, dtype=None, device=None, requires_grad=False,
pin_memory=False)` is `to_tensor` in PyTorch's spelling.

>>> paddle.tensor([1.0, 2.0], requires_grad=True).stop_gradient
False
"""

import sys as _sys
from types import ModuleType as _ModuleType

from paddle_adapter.core import Tensor
from paddle_adapter.tensor.attribute import *
from paddle_adapter.tensor.creation import *
from paddle_adapter.tensor.creation.from_data import tensor as _tensor
from paddle_adapter.tensor.linalg import *
from paddle_adapter.tensor.logic import *
from paddle_adapter.tensor.manipulation import *
from paddle_adapter.tensor.math import *
from paddle_adapter.tensor.random import *
from paddle_adapter.tensor.search import *
from paddle_adapter.tensor.softmax import *
from paddle_adapter.tensor.stat import *


class _CallableModule(_ModuleType):
    __call__ = staticmethod(_tensor)


_sys.modules[__name__].__class__ = _CallableModule
