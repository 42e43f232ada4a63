"""Running the models that Paddle 3 exports."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from paddle_adapter._imports import lazy_names as _lazy_names

if _TYPE_CHECKING:
    from paddle_adapter.inference._deferred import *
else:
    __getattr__, __dir__ = _lazy_names(__name__, "_deferred")
