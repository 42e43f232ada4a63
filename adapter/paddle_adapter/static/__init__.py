"""Static programs: ops are recorded with their shapes, and an Executor replays them."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from paddle_adapter._imports import lazy_names as _lazy_names

if _TYPE_CHECKING:
    from paddle_adapter.static._deferred import *
else:
    __getattr__, __dir__ = _lazy_names(__name__, "_deferred")
