"""`to_static`, and saving and loading models."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.jit import marker
from paddle_adapter.jit.api import enable_to_static, ignore_module, set_code_level, set_verbosity, to_static
from paddle_adapter.jit.marker import not_to_static

if _TYPE_CHECKING:
    from paddle_adapter.jit._deferred import *
else:
    __getattr__, __dir__ = _lazy_names(__name__, "_deferred")
