"""PyTorch's forms of the names that mean something else in Paddle."""

from paddle_adapter.compat import nn
from paddle_adapter.compat.functions import *
from paddle_adapter.compat.proxy import disable_compat, enable_compat, use_torch_proxy_guard

use_compat_guard = use_torch_proxy_guard
enable_torch_proxy, disable_torch_proxy = enable_compat, disable_compat
