"""Names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter.base.core import DenseTensor
from paddle_adapter.base.core import DenseTensor as Tensor
from paddle_adapter.base.dygraph import disable_dygraph, enable_dygraph
from paddle_adapter.device import (
    is_compiled_with_cinn,
    is_compiled_with_cuda,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
)
from paddle_adapter.framework import get_flags, in_dynamic_or_pir_mode, in_pir_mode, set_flags
from paddle_adapter.graph.programs.mode import in_dynamic_mode as in_dygraph_mode
from paddle_adapter.nn.initializer import set_global_initializer
from paddle_adapter.nn.parameter import ParamAttr
from paddle_adapter.static import (
    BuildStrategy,
    CompiledProgram,
    Executor,
    Program,
    Scope,
    Variable,
    WeightNormParamAttr,
    append_backward,
    cpu_places,
    cuda_places,
    default_main_program,
    default_startup_program,
    device_guard,
    global_scope,
    gradients,
    name_scope,
    program_guard,
    scope_guard,
    xpu_places,
)
from paddle_adapter.utils import require_version, unique_name
