"""Names that load on first use. `_lazy` reads these imports; only type checkers follow them."""

from paddle_adapter.device import is_compiled_with_cuda, is_compiled_with_rocm, is_compiled_with_xpu
from paddle_adapter.framework import get_flags, set_flags
from paddle_adapter.nn.parameter import ParamAttr
from paddle_adapter.static import (
    CompiledProgram,
    Executor,
    Program,
    Variable,
    default_main_program,
    default_startup_program,
    global_scope,
    program_guard,
    scope_guard,
)
from paddle_adapter.static.mode import in_dynamic_mode as in_dygraph_mode
from paddle_adapter.utils import unique_name
