"""Names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter.nn.quant.functional_layers import (
    FloatFunctionalLayer,
    add,
    concat,
    divide,
    flatten,
    matmul,
    multiply,
    reshape,
    subtract,
    transpose,
)
from paddle_adapter.nn.quant.quant_layers import QuantStub
from paddle_adapter.nn.quant.stub import Stub
