"""The table from our primitives to PIR's ops. They are those that Paddle's own export has, so its passes fuse them."""

from paddle_adapter.export.pir.operators import (
    algebra,
    control,
    detection,
    elementwise,
    layout,
    levels,
    networks,
    reductions,
    windows,
)
from paddle_adapter.export.pir.operators.emitting import widened

_COMPUTING = algebra.WRITERS | detection.WRITERS | elementwise.WRITERS | layout.WRITERS | networks.WRITERS
_COMPUTING |= levels.WRITERS | reductions.WRITERS | windows.WRITERS
WRITERS = {name: widened(writer) for name, writer in _COMPUTING.items()} | layout.FOR_ANY_DTYPE | control.WRITERS
