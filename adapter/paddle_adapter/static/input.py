"""The inputs of programs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import DTypeLike, Tensor, as_dtype, copy, invalid, op, wrong_type
from paddle_adapter.graph.input_spec import InputSpec as InputSpec
from paddle_adapter.graph.input_spec import declared_shape
from paddle_adapter.graph.programs.mode import require_static_mode


def data(name: str, shape: Sequence[int | None], dtype: DTypeLike | None = None, lod_level: int = 0) -> Tensor:
    """An input of the program, which each run is fed by name. A size of -1 or None may differ between runs."""
    from paddle_adapter.graph.programs.program import default_main_program
    from paddle_adapter.graph.trial import shape_only

    require_static_mode("static.data")
    if not isinstance(name, str):
        raise wrong_type(f"The name of data must be a str, not {type(name).__name__}")
    sizes = declared_shape(shape, name)
    if min(sizes, default=0) < -1:
        raise invalid(f"Only -1 and None stand for an unknown size, but {name} has the shape {list(sizes)}")
    value = default_main_program().global_block().new_value(shape_only(sizes, as_dtype(dtype)), name)
    value._slot.is_feed, value.stop_gradient, value.lod_level = True, True, lod_level
    return value


@op
def setitem(x: Tensor, index: Any, value: Any) -> Tensor:
    """A copy of `x` that has `value` at `index`."""
    out = copy(x)
    out[index] = value
    return out
