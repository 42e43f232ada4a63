"""In-place writes that keep gradients right, through views too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast
from weakref import ref

from paddle_adapter.core.basic import copy, filled_like
from paddle_adapter.core.dispatch import op
from paddle_adapter.core.errors import invalid
from paddle_adapter.core.graph import Clearing, Node, attach, edge, grad_enabled, tick
from paddle_adapter.core.tensor import Tensor, TensorData, become, mixed_backends, storage_of, wrap


def mark_written(x: Tensor) -> None:
    """Note a write to the memory of `x`, so that gradients which saved its old values refuse to run."""
    storage_of(x).written = tick()


def _is_trainable_leaf(x: Tensor) -> bool:
    return x._node is None and not x.stop_gradient


def _root(x: Tensor) -> Tensor:
    while x._origin is not None and not _is_trainable_leaf(x):
        x = x._origin[0]
    return x


def is_untracked(x: Tensor) -> bool:
    """Whether `x` plainly has no history for a write to change. `needs_history` decides the other cases."""
    return (x.stop_gradient and x._origin is None) or not grad_enabled()


def needs_history(x: Tensor, *values: Any) -> bool:
    """Whether a write of `values` into `x` must go on the tape. Raises if `x` may not be written."""
    if not grad_enabled():
        return False
    root = _root(x)
    brings_history = any([isinstance(value, Tensor) and not value.stop_gradient for value in values])
    if not _is_trainable_leaf(root):
        return brings_history or not root.stop_gradient or not x.stop_gradient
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
    x._backend.assign(x._array, ..., value._array)
    mark_written(x)
    if tracked:
        # If the value has no history, the old one still gets zeros, so that its leaves have a gradient.
        edges = edge(value), edge(x) if value.stop_gradient else None
        rewrite_history(x, Node("assign", edges, _to_value))
    return x


def _to_value(grad: Tensor, wanted: Sequence[bool]) -> tuple[Tensor, Tensor | None]:
    return grad, filled_like(grad, 0) if wanted[1] else None


def replace(x: Tensor, value: Tensor) -> Tensor:
    """Make `x` stand for `value`, of any shape and dtype. Other views keep the old memory."""
    tracked = needs_history(x, value)
    dependents: list[Any] = [
        view for view in _live_views(x) if view._origin and view._origin[0] is x and view is not value
    ]
    former, origin = None, value._origin
    if origin is not None and origin[0] is x:  # as in reshape_
        if tracked or dependents or x._origin is not None:  # the old `x` stays, as the source that links them
            former = wrap(x._backend, x._array)
            former._node, former.stop_gradient = x._node, x.stop_gradient
            former._storage, former._origin = x._storage, x._origin
        origin = None if former is None else (former, *origin[1:])
    for view in dependents:
        view._origin = None if former is None else (former, *view._origin[1:])
    become(x, value)
    x._origin = origin
    if origin is not None and x._storage is not None and x._storage.views is not None:
        x._storage.views += [ref(view) for view in (x, former) if view is not None]
    if tracked:
        _set_history(x, Node("assign", (edge(value),), lambda grad, _: (grad,)))
    return x


def _live_views(x: Tensor) -> list[Tensor]:
    if x._storage is None or not x._storage.views:
        return []
    x._storage.sweep()
    return [view for reference in x._storage.views if (view := reference()) is not None]


def _views(x: Tensor) -> list[Tensor]:
    """The live views of the memory of `x`, each after its source."""
    return sorted({id(view): view for view in _live_views(x)}.values(), key=_depth)


def _depth(x: Tensor) -> int:
    depth = 0
    while x._origin is not None:
        x, depth = x._origin[0], depth + 1
    return depth


def _set_history(x: Tensor, node: Node) -> None:
    if x._node is not None:
        node.retained, x._node.retained = x._node.retained, None
    attach(x, node)


def rewrite_history(x: Tensor, node: Node) -> None:
    """Make `node`, which stands for a write to `x`, its history. Its base and that base's other views follow."""
    while x._origin is not None:
        node.shape, node.dtype = x._shape, x.dtype
        x, make_view, *attrs = x._origin
        node = Node("assign", (node, edge(x)), Clearing(partial(_take_window, make_view, attrs)))
    _set_history(x, node)
    stale = {id(x)}
    for view in _views(x):
        if view._origin is None or id(view._origin[0]) not in stale or _is_trainable_leaf(view):
            continue
        source, make_view, *attrs = view._origin
        was_cut = view.stop_gradient and view._node is not None
        if not was_cut and (fresh := make_view(source, *attrs)._node) is not None:
            _set_history(view, fresh)
            stale.add(id(view))


def _take_window(make_view: Callable[..., Tensor], attrs: Sequence[Any], grad: Tensor) -> Tensor:
    window = make_view(grad, *attrs)
    inside = copy(window)
    write(window, filled_like(window, 0))
    return inside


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
