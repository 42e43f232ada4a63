"""In-place writes that keep gradients right, through views too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import ref

from paddle_adapter.core.basic import copy, filled_like
from paddle_adapter.core.dispatch import op
from paddle_adapter.core.errors import invalid, wrong_type
from paddle_adapter.core.graph import Node, attach, edge, grad_enabled, grad_mode, tick
from paddle_adapter.core.tensor import Expendable, Tensor, TensorData, become, mixed_backends, storage_of, wrap

F = TypeVar("F", bound=Callable[..., Any])

_SETTINGS = frozenset([bool, int, float, type(None)])


def mark_written(x: Tensor) -> None:
    """Note a write to the memory of `x`, so that gradients which saved its old values refuse to run."""
    storage_of(x).written = tick()


def _is_trainable_leaf(x: Tensor) -> bool:
    return x._node is None and not x.stop_gradient


def _root(x: Tensor) -> Tensor:
    while x._origin is not None and not _is_trainable_leaf(x):
        x = x._origin[0]
    return x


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
        _rewrite_history(x, value)
    return x


def replace(x: Tensor, value: Tensor) -> Tensor:
    """Make `x` stand for `value`, of any shape and dtype. Other views keep the old memory."""
    tracked = needs_history(x, value)
    if value._origin is not None and value._origin[0] is x:  # as in reshape_: the old `x` stays the source
        former = wrap(x._backend, x._array)
        former._node, former.stop_gradient = x._node, x.stop_gradient
        former._storage, former._origin = x._storage, x._origin
        origin = (former, *value._origin[1:])
    else:
        former, origin = None, value._origin  # type: ignore[assignment]
    for view in _views(x):
        if view._origin is not None and view._origin[0] is x:
            view._origin = None if former is None else (former, *view._origin[1:])
    become(x, value)
    x._origin = origin
    if origin is not None and x._storage is not None and x._storage.views is not None:
        x._storage.views += [ref(view) for view in (x, former) if view is not None]
    if tracked:
        _set_history(x, Node("assign", (edge(value),), lambda grad, _: (grad,)))
    return x


def _views(x: Tensor) -> list[Tensor]:
    """The live views of the memory of `x`, each after its source."""
    references = x._storage.views or () if x._storage else ()
    return sorted(
        {id(view): view for reference in references if (view := reference()) is not None}.values(), key=_depth
    )


def _depth(x: Tensor) -> int:
    depth = 0
    while x._origin is not None:
        x, depth = x._origin[0], depth + 1
    return depth


def _set_history(x: Tensor, node: Node) -> None:
    if x._node is not None:
        node.retained, x._node.retained = x._node.retained, None
    attach(x, node)


def _rewrite_history(x: Tensor, value: Tensor) -> None:
    # If the value has no history, the old one still gets zeros, so that its leaves have a gradient.
    node = Node(
        "assign",
        (edge(value), edge(x) if value.stop_gradient else None),
        lambda grad, wanted: (grad, filled_like(grad, 0) if wanted[1] else None),
    )
    while x._origin is not None:
        node.shape, node.dtype = x._shape, x.dtype
        x, make_view, *attrs = x._origin
        node = Node("assign", (node, edge(x)), _through_view(make_view, attrs))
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


def _through_view(make_view: Callable[..., Tensor], attrs: Sequence[Any]) -> Callable[..., Any]:
    def pullback(grad: Tensor, wanted: Sequence[bool]) -> tuple[Tensor, Tensor | None]:
        rest = copy(grad)
        window = make_view(rest, *attrs)
        inside = copy(window)
        write(window, filled_like(window, 0))
        return inside, rest

    return pullback


def inplace(function: F, *, target: int = 0, reshapes: bool = False, one_step: bool = False, name: str = "") -> F:
    """The twin of an op that writes its result into the argument at position `target`.

    With `reshapes`, that tensor takes the result's shape and memory instead. `one_step` promises that the op is
    elementwise, and that for real numbers it checks its arguments and then reads the first only once. The result then
    needs no memory of its own.
    """
    name = name or f"{function.__name__}_"

    @wraps(function)
    def twin(*args: Any, **kwargs: Any) -> Tensor:
        if len(args) > target and not isinstance(args[target], Tensor):
            raise wrong_type(f"{name} needs a Tensor to write to, not {type(args[target]).__name__}")
        if one_step and args and _is_expendable(args[0], (*args[1:], *kwargs.values())):
            return _overwritten(function, *args, **kwargs)
        if len(args) <= target:
            parameters = function.__wrapped__.__code__.co_varnames[len(args) : target + 1]  # type: ignore[attr-defined]
            if not kwargs.keys() >= set(parameters):
                raise wrong_type(f"{name} is missing the tensor to write to")
            args = (*args, *[kwargs.pop(parameter) for parameter in parameters])
        x, before, after = args[target], args[:target], args[target + 1 :]
        tracked = needs_history(x, *before, *after, *kwargs.values())
        if tracked and not reshapes:  # the gradient may need the values that are about to be overwritten
            old = copy(x)
            args = tuple([old if arg is x else arg for arg in args])
        mode = grad_mode.set(tracked or (reshapes and grad_enabled()))
        try:
            result = function(*args, **kwargs)
        finally:
            grad_mode.reset(mode)
        if not reshapes and (result.ndim != x.ndim or any(map(_differs, result._shape, x._shape))):
            raise invalid(f"{name} cannot write a result of shape {list(result._shape)} into {list(x._shape)}")
        if reshapes or result.dtype is not x.dtype:
            return replace(x, result)
        return write(x, result) if tracked else _put(x, result, (*args, *kwargs.values()))

    twin.__doc__ = f"`{function.__name__}`, in place."
    made = op(aliases=vars(function).get("aliases", {}), name=name, mutates=True)(twin)
    vars(made)["target"] = target
    return cast(F, made)


def is_untracked(x: Tensor) -> bool:
    """Whether `x` plainly has no history for a write to change. `needs_history` decides the other cases."""
    return (x.stop_gradient and x._origin is None) or not grad_enabled()


def _is_expendable(x: Tensor, settings: Sequence[Any]) -> bool:
    is_dense = x._storage is None or x._storage.views is None or x._backend.is_contiguous(x._array)
    return is_dense and x.dtype.kind != "c" and is_untracked(x) and _SETTINGS.issuperset(map(type, settings))


def _overwritten(function: Callable[..., Tensor], x: Tensor, /, *args: Any, **kwargs: Any) -> Tensor:
    source = wrap(x._backend, x._array)
    source.__class__ = Expendable
    result = function(source, *args, **kwargs)
    if result._array is not x._array:
        return _put(x, result, ()) if result.dtype is x.dtype else replace(x, result)
    mark_written(x)
    return x


def _put(x: Tensor, result: Tensor, arguments: Sequence[Any]) -> Tensor:
    """Give `x` the values of `result`, which has no history."""
    if not _can_take_over(x, result, arguments):
        return write(x, result)
    x._array = result._array
    mark_written(x)
    return x


def _can_take_over(x: Tensor, result: Tensor, arguments: Sequence[Any]) -> bool:
    """Whether nothing else sees the memory of either, so that `x` may take that of `result` in place of a copy."""
    b = x._backend
    is_unseen = result._storage is None and (x._storage is None or x._storage.views is None)
    is_new = result._backend is b and id(result) not in map(id, arguments)
    return is_unseen and is_new and b.holds_data and b.is_contiguous(result._array)


def _differs(first: int, second: int) -> bool:
    return first != second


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
