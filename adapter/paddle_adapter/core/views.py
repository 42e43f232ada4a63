"""Keeping histories right when a view or its base is written, and when a tensor comes to stand for other memory."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any, NoReturn

from paddle_adapter.core.basic import copy, filled_like, same
from paddle_adapter.core.memory import mark_written, overlaps_itself, prepare_write, strides_of
from paddle_adapter.core.primitive import Primitive, link
from paddle_adapter.core.tape import (
    OUTDATED,
    Clearing,
    Edge,
    Node,
    Pullback,
    grad_mode,
    history,
    leaf_of,
    tick,
)
from paddle_adapter.core.tensor import Tensor, wrap
from paddle_backends.extras import layout


class _Former(Tensor):
    """What a tensor was before it changed, as the source of the views that still see that."""

    __slots__ = ()


def is_trainable_leaf(x: Tensor) -> bool:
    return x._node is None and not x.stop_gradient


def base_of(x: Tensor) -> Tensor:
    while x._origin is not None and not is_trainable_leaf(x):
        x = x._origin[0]
    return x


def rewrite_history(
    x: Tensor, value: Edge, pullback: Pullback, saved: Sequence[Any] = (), overwrites_all: bool = False
) -> None:
    """Put a write to `x` on the tape. Its base follows now, and other views when used.

    `pullback` gives the gradients of the value and of the former `x`. As in Paddle, hooks and retained gradients stay
    with the value that was overwritten.
    """
    chain = [x]
    while chain[-1]._origin is not None:
        chain.append(chain[-1]._origin[0])
    *views, base = chain
    # A value with a history clears `stop_gradient`, up to the first tensor that gradients already pass.
    resumed = list(takewhile(lambda member: member.stop_gradient, chain)) if value else []
    drops_history = len(resumed) == len(chain)
    plain = [view for view in views if view._node is None]
    for view in plain if base._node is not None and not drops_history else ():
        view._node = OUTDATED
    # A view's `stop_gradient` does not cut the base's elements that the write leaves alone.
    history(x)  # which brings the whole chain up to date
    formers = [*[view._node for view in views], None if drops_history else base._node]
    # If a value without a history overwrites all, the former one still gets zeros, so its leaves have a gradient.
    node = Node("assign", (value, None if overwrites_all and value else formers[0]), pullback, saved)
    node.shape, node.dtype = x._shape, x.dtype
    path: list[Any] = []
    overlaps = bool(views) and overlaps_itself(x)
    for view, source, former in zip(views, chain[1:], formers[1:]):
        view._node, path = OUTDATED, [view._origin[1:], *path]  # type: ignore[index]
        if source is base or not overlaps_itself(source):  # in overlapping windows, one element has several gradients
            take = Clearing(partial(_take_window, path, overlaps))
            node, path = Node("assign", (node, former), take, (), source._shape, source.dtype), []
    base._node = node
    for member in resumed:
        member.stop_gradient = False
    for view in plain:
        if view.stop_gradient:
            view._node, view._storage.has_plain_views = None, True  # type: ignore[union-attr]
    if base._storage is not None and base._storage.has_plain_views:
        base._storage.has_plain_views = _bring_history_to_views(base)


def _bring_history_to_views(base: Tensor) -> bool:
    """Whether one is left without, because its source stops gradients."""
    sources, is_one_left = [base], False
    for source in sources:
        for view in _views_of(source):
            if view._node is not None:
                sources.append(view)
            elif view.stop_gradient and source.stop_gradient:
                is_one_left = True
            elif view.stop_gradient:
                view._node, view.stop_gradient = OUTDATED, False
                sources.append(view)
    return is_one_left


def _take_window(path: Sequence[tuple[Primitive, Sequence[Any]]], overlaps: bool, grad: Tensor) -> Tensor:
    if overlaps:
        raise RuntimeError(
            "(PreconditionNotMet) A gradient cannot pass an in-place write to a view whose elements share memory, as "
            "overlapping windows do. Write to a clone."
        )
    window = grad
    for primitive, attrs in path:
        window = primitive.call(window, *attrs)
    inside, zeros = copy(window), filled_like(window, 0)
    prepare_write(window)
    window._backend.assign(window._array, ..., zeros._array)
    mark_written(window)
    if not grad.stop_gradient:
        rewrite_history(window, None, lambda *_: (), overwrites_all=True)
    return inside


def step_aside(x: Tensor) -> Tensor:
    """Put a twin in the place of `x` among its source and its views, and give it."""
    former = wrap(x._backend, x._array)
    former.__class__ = _Former
    former._node, former.stop_gradient, former._storage = x._node, x.stop_gradient, x._storage
    if x._origin is not None:
        link(former, *x._origin)
    for view in _views_of(x):
        link(view, former, *view._origin[1:])
    x._origin = x._views = None
    return former


def _views_of(x: Tensor) -> list[Any]:
    views = {id(view): view for view in x._views.live()} if x._views else {}
    return [view for view in views.values() if view._origin is not None and view._origin[0] is x]


def become(x: Tensor, source: Tensor) -> None:
    """Point `x` at the memory of `source`, whatever its shape and dtype. Its views keep the old memory."""
    if getattr(x, "_array", None) is not None:
        if x._origin is not None:
            history(x)  # while it can still catch up
        if x._views:
            step_aside(x)
        if x._array.shape != source._array.shape or x._backend is not source._backend:
            _cut_off(x, source)
    x._array, x._backend, x.dtype = source._array, source._backend, source.dtype
    x._storage, x._origin = source._storage, None
    if x._leaf is not None:
        x._leaf.dtype = x.dtype


def _cut_off(x: Tensor, source: Tensor) -> None:
    """No gradient fits both what `x` was and what it becomes."""
    before, after = f"{list(x._shape)} on {x._backend}", f"{list(source._shape)} on {source._backend}"

    def refuse(*_: object) -> NoReturn:
        raise RuntimeError(
            f"(PreconditionNotMet) A gradient cannot pass a tensor whose data changed from {before} to {after} in place"
        )

    if x._node is not None:
        x._node = Node("data", (x._node,), refuse, (), source._array.shape, source.dtype)
    elif x._leaf is not None:
        _renew_leaf(x, x._leaf, source, refuse)


def _renew_leaf(x: Tensor, old: Any, like: Tensor, convert: Callable[[Tensor], Tensor]) -> None:
    """Give `x` a leaf for its new shape. Gradients from earlier uses reach it through `convert`."""
    x._leaf = None
    new = leaf_of(x)
    new.shape, new.hooks = like._array.shape, old.hooks
    old.__class__, old.edges, old.pullback = Node, (new,), lambda grad, _: (convert(grad),)
    old.hooks = None
    old.time = -tick()


def take_place_of(x: Tensor, value: Tensor) -> None:
    """`become`, and if `value` is a view, be that view."""
    become(x, value)
    if value._origin is not None:
        link(x, *_shortest_origin(x, *value._origin))


def rearrange(x: Tensor, function: Callable[[Tensor], Tensor]) -> Tensor:
    """Make `x` what `function` gives for it, as `reshape_` does. No value changes, so gradients follow in any mode."""
    mode, stop_gradient, has_history = grad_mode.set(True), x.stop_gradient, x._node is not None
    try:
        x.stop_gradient = not has_history
        result = function(x)
    finally:
        x.stop_gradient = stop_gradient
        grad_mode.reset(mode)
    if result is x:
        return x
    if not has_history:
        if x._origin is None and list(map(id, _views_of(x))) == [id(result)]:
            result._origin = x._views = None  # nothing else needs what `x` was
        if x._grad is not None:
            x._grad, x._grad_is_public = copy(function(wrap(x._backend, x._grad._array))), False
    leaf, x._leaf = x._leaf, None
    take_place_of(x, result)
    x._node = result._node
    if leaf is not None:
        _renew_leaf(x, leaf, result, function)
    return x


def _shortest_origin(x: Tensor, source: Tensor, primitive: Primitive, attrs: Any) -> tuple[Tensor, Primitive, Any]:
    """A tensor that is reshaped back and forth must not keep all that it has been."""
    origin, placement = (source, primitive, attrs), _placement(x)
    earlier: Tensor | None = source
    while type(earlier) is _Former:
        if _placement(earlier) == placement:
            origin = earlier, same.primitive, ()  # type: ignore[attr-defined]
        earlier = earlier._origin and earlier._origin[0]
    return origin


def _placement(x: Tensor) -> object:
    steps = [step for size, step in zip(x._array.shape, strides_of(x)) if size != 1]
    return x._array.shape, steps, layout.offset(x._backend, x._array), x.dtype, x._storage
