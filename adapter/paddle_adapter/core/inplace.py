"""In-place writes that keep gradients right, through views too."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from paddle_adapter.core.basic import copy, filled_like
from paddle_adapter.core.dispatch import op
from paddle_adapter.core.errors import invalid
from paddle_adapter.core.memory import mark_written, prepare_write
from paddle_adapter.core.primitive import is_traced
from paddle_adapter.core.tape import Node, attach, edge, grad_enabled, pass_on
from paddle_adapter.core.tensor import Tensor, TensorData, is_shared, mixed_backends
from paddle_adapter.core.views import base_of, is_trainable_leaf, rewrite_history, take_place_of


def is_untracked(x: Tensor) -> bool:
    """Whether `x` plainly has no history for a write to change. `needs_history` decides the other cases."""
    return (x.stop_gradient and x._origin is None) or not grad_enabled()


def needs_history(x: Tensor, *values: Any) -> bool:
    """Whether a write of `values` into `x` must go on the tape. Raises if `x` may not be written."""
    if not grad_enabled():
        return False
    root = base_of(x)
    brings_history = any([isinstance(value, Tensor) and not value.stop_gradient for value in values])
    if not is_trainable_leaf(root):
        return brings_history or not root.stop_gradient or (not x.stop_gradient and root._node is not None)
    if root is x or brings_history:
        raise invalid(
            "Leaf Tensor that doesn't stop gradient can't use inplace strategy: the write would lose its "
            "gradient. Write under paddle.no_grad(), or to a clone."
        )
    return False  # through a view, a leaf just gets new values, as with set_value


def write(x: Tensor, value: Tensor) -> Tensor:
    """Give `x` the values and history of `value`, which has its shape and dtype."""
    if value._backend is not x._backend:
        raise mixed_backends("an in-place write", x._backend, value._backend)
    tracked = needs_history(x, value)
    if is_traced(x._backend) and not is_shared(x):  # in a graph, `x` just stands for `value`
        x._array, x._storage, x._node, x.stop_gradient = value._array, value._storage, value._node, value.stop_gradient
        return x
    source = edge(value) if tracked else None
    prepare_write(x)
    x._backend.assign(x._array, ..., value._array)
    mark_written(x)
    if tracked:
        rewrite_history(x, source, _to_value, overwrites_all=True)
    return x


def _to_value(grad: Tensor, wanted: Sequence[bool]) -> tuple[Tensor, Tensor | None]:
    return grad, filled_like(grad, 0) if wanted[1] else None


def replace(x: Tensor, value: Tensor) -> Tensor:
    """Make `x` stand for `value`, of any shape and dtype. Other views keep the old memory."""
    tracked, source = needs_history(x, value), edge(value)
    take_place_of(x, value)
    return attach(x, Node("assign", (source,), pass_on)) if tracked else x


@op(mutates=True)
def store(out: Tensor, result: Tensor) -> Tensor:
    """Make `out` hold `result`, whatever its shape and dtype were."""
    if out._node is None and not out.stop_gradient:
        out.stop_gradient = result.stop_gradient or not grad_enabled()
        if out.stop_gradient:  # a trainable leaf that is given plain values stays one
            store(out, result).stop_gradient = False
            return out
        out.stop_gradient = True
    fits = out._shape == result._shape and out.dtype is result.dtype and out._backend is result._backend
    return write(out, result) if fits else replace(out, copy(result))


def write_out(out: Any, result: Any) -> Any:
    """Serve an op's `out=`: None, a tensor, or one tensor for each result."""
    if out is None:
        return result
    if isinstance(result, TensorData):  # a static value too
        return store(out, cast(Tensor, result))
    if isinstance(out, TensorData) or len(out) != len(result):
        raise invalid(f"out must hold {len(result)} tensors")
    stored = [store(target, part) for target, part in zip(out, result)]
    return type(result)(*stored) if hasattr(result, "_fields") else type(result)(stored)
