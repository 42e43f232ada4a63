"""The inner paths of Paddle that programs import."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.base import core, dygraph, framework
from paddle_adapter.core.places import (
    CPUPlace,
    CUDAPinnedPlace,
    CUDAPlace,
    CustomPlace,
    IPUPlace,
    XPUPinnedPlace,
    XPUPlace,
)

if _TYPE_CHECKING:
    from paddle_adapter.base._deferred import *
else:
    __getattr__, __dir__ = _lazy_names(__name__, "_deferred")
