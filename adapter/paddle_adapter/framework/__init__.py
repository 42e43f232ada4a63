"""Process-wide settings, and saving and loading."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.core.places import CPUPlace, CUDAPinnedPlace, CUDAPlace, CustomPlace, IPUPlace, XPUPlace
from paddle_adapter.framework.flags import disable_signal_handler, get_flags, set_flags
from paddle_adapter.framework.internals import *
from paddle_adapter.tensor import get_default_dtype, seed, set_default_dtype

if _TYPE_CHECKING:
    from paddle_adapter.framework._deferred import *
else:
    __getattr__, __dir__ = _lazy_names(__name__, "_deferred")
