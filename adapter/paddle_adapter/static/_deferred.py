"""The names of `paddle.static`. They load on first use, since eager code needs little more than InputSpec."""

from paddle_adapter.framework import is_persistable
from paddle_adapter.graph.nodes import Node as Operator
from paddle_adapter.graph.programs.backward import append_backward, gradients
from paddle_adapter.graph.programs.program import (
    Program,
    default_main_program,
    default_startup_program,
    name_scope,
    program_guard,
)
from paddle_adapter.graph.programs.scope import Scope, global_scope, scope_guard
from paddle_adapter.graph.programs.value import Variable
from paddle_adapter.inference.loading import load_inference_model
from paddle_adapter.nn.parameter import Parameter
from paddle_adapter.static import amp, nn
from paddle_adapter.static.averaging import ExponentialMovingAverage
from paddle_adapter.static.executor import BuildStrategy, CompiledProgram, Executor
from paddle_adapter.static.input import InputSpec, data, setitem
from paddle_adapter.static.io import load, load_program_state, save, save_inference_model, set_program_state
from paddle_adapter.static.meta_tensor import MetaTensor
from paddle_adapter.static.metrics import accuracy, auc
from paddle_adapter.static.parameters import WeightNormParamAttr, create_global_var, create_parameter
from paddle_adapter.static.places import cpu_places, cuda_places, device_guard, xpu_places
from paddle_adapter.static.python_op import Print, py_func, register_op
