"""Devices. Calling this module, as in `paddle.device("cpu")`, makes a `Device`."""

import sys as _sys
from types import ModuleType as _ModuleType

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.core.devices import Device, XPUPlace, device_guard
from paddle_adapter.core.places import IPUPlace
from paddle_adapter.device import cuda
from paddle_adapter.device.inventory import *
from paddle_adapter.device.runtime import *
from paddle_adapter.device.streams import *
from paddle_adapter.tensor.creation.typed import *

device = device_guard
__getattr__, __dir__ = _lazy_names(__name__)


class _CallableModule(_ModuleType):
    __call__ = staticmethod(Device)


_sys.modules[__name__].__class__ = _CallableModule
