"""Small tools for programs built on Paddle."""

from paddle_adapter._imports import lazy_names as _lazy_names
from paddle_adapter.tensor import check_shape
from paddle_adapter.utils import dlpack, unique_name
from paddle_adapter.utils.deprecation import deprecated
from paddle_adapter.utils.installation import require_version, run_check, try_import
from paddle_adapter.utils.layers_utils import *

__getattr__, __dir__ = _lazy_names(__name__)
