"""Names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter.autograd import grad, is_grad_enabled, no_grad, set_grad_enabled
from paddle_adapter.base import core
from paddle_adapter.framework import random
from paddle_adapter.framework.io import async_save, clear_async_save_task_queue, load, save
from paddle_adapter.framework.tracer import _dygraph_tracer
from paddle_adapter.graph.nodes import Node as Operator
from paddle_adapter.graph.programs.mode import disable_static, enable_static, in_dynamic_mode
from paddle_adapter.graph.programs.mode import in_dynamic_mode as in_dygraph_mode
from paddle_adapter.graph.programs.program import (
    Block,
    Program,
    default_main_program,
    default_startup_program,
    program_guard,
    switch_main_program,
    switch_startup_program,
)
from paddle_adapter.graph.programs.value import Variable
from paddle_adapter.nn.layer.layers import LayerHelper
from paddle_adapter.nn.parameter import ParamAttr, Parameter
from paddle_adapter.nn.parameter import Parameter as EagerParamBase
