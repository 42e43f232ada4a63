"""Names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter.autograd import grad, is_grad_enabled, no_grad, set_grad_enabled
from paddle_adapter.base import core
from paddle_adapter.framework import random
from paddle_adapter.framework.io import async_save, clear_async_save_task_queue, load, save
from paddle_adapter.framework.tracer import _dygraph_tracer
from paddle_adapter.nn.layer.layers import LayerHelper
from paddle_adapter.nn.parameter import ParamAttr, Parameter
from paddle_adapter.nn.parameter import Parameter as EagerParamBase
from paddle_adapter.static import (
    Operator,
    Program,
    Variable,
    default_main_program,
    default_startup_program,
    program_guard,
)
from paddle_adapter.static.mode import disable_static, enable_static, in_dynamic_mode
from paddle_adapter.static.mode import in_dynamic_mode as in_dygraph_mode
from paddle_adapter.static.program import Block, switch_main_program, switch_startup_program
