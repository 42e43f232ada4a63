"""Walking the tape backwards."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from heapq import heappop, heappush
from operator import truth
from typing import Any, NamedTuple
from weakref import ref

from paddle_adapter.core.basic import as_type, copy, filled_like, private, sum_to
from paddle_adapter.core.dispatch import handlers
from paddle_adapter.core.elementwise import plus
from paddle_adapter.core.errors import asserted, invalid
from paddle_adapter.core.memory import overwrite
from paddle_adapter.core.primitive import primitive, same_as_first
from paddle_adapter.core.tape import (
    SAVED_FORMS,
    Clearing,
    Consumable,
    Edge,
    Leaf,
    Node,
    edge,
    grad_enabled,
    grad_mode,
    history,
    restore,
    tick,
)
from paddle_adapter.core.tensor import Snapshot, Tensor, alias, wrap
from paddle_backends import Array, Backend

after_backward: dict[int, tuple[ref[Any], Callable[[Any, Collection[int]], None]]] = {}
_accumulating = threading.RLock()  # threads may share parameters
gradient_watchers: list[Callable[[str, Tensor], None]] = []
"""Each sees every gradient that a node gives, with the node's name, on any thread."""


def call_after_backward(owner: Any, callback: Callable[[Any, Collection[int]], None]) -> None:
    """While `owner` lives, end each accumulating pass with `callback(owner, ids of the leaves reached)`."""
    key, forget = id(owner), after_backward.pop
    after_backward[key] = ref(owner, lambda _: forget(key, None)), callback


def gradient_of(leaf: Tensor) -> Tensor | None:
    """The accumulated gradient, for reading only."""
    if leaf._grad is None and leaf._grad_is_zero:
        leaf._grad = filled_like(leaf, 0)
    return leaf._grad


def public_gradient(leaf: Tensor) -> Tensor | None:
    """The accumulated gradient as users hold it: theirs to write to, and updated in place from now on."""
    grad = gradient_of(leaf)
    if grad is not None and not leaf._grad_is_public:
        grad = leaf._grad = wrap(grad._backend, grad._backend.copy(grad._array))
        grad.stop_gradient, leaf._grad_is_public = False, True
    return grad


def set_gradient(leaf: Tensor, grad: Tensor | None) -> None:
    """Replace the gradient with a tensor that nothing will write to."""
    if leaf._grad_is_public and leaf._grad is not None and grad is not None:
        overwrite(leaf._grad, grad._array)
    else:
        leaf._grad, leaf._grad_is_public, leaf._grad_is_zero = grad, False, False


def clear_gradient(leaf: Tensor, set_to_zero: bool = True) -> None:
    if not set_to_zero:
        set_gradient(leaf, None)
    elif leaf._grad_is_public:
        set_gradient(leaf, filled_like(leaf, 0))
    elif leaf._grad is not None:
        leaf._grad, leaf._grad_is_zero = None, True


def _accumulate(leaf: Tensor, grad: Tensor) -> None:
    if leaf._grad is None and not grad_enabled():
        leaf._grad, leaf._grad_is_public, leaf._grad_is_zero = private(grad), False, False
        return
    if leaf._grad is not None and leaf._grad._array.shape != grad._array.shape:
        raise RuntimeError(
            f"(PreconditionNotMet) A tensor whose grad has the shape {list(leaf._grad._shape)} got a gradient of shape "
            f"{list(grad._shape)}, since its own shape has changed. Call clear_gradient(False) first."
        )
    total = private(grad) if leaf._grad is None else plus(leaf._grad, grad)
    if grad_enabled():  # the gradient has a history of its own, which users may go on from
        leaf._grad, leaf._grad_is_public = copy(total), True
    else:
        set_gradient(leaf, total)


class Retainer:
    """The hook of `retain_grads`. As in Paddle, each pass replaces the gradient that the last one left."""

    def __init__(self, x: Tensor) -> None:
        self.owner, self.walk = ref(x), 0

    def keep(self, grad: Tensor, walk: int) -> None:
        if (x := self.owner()) is not None:
            # A view that was used before and after a write to its base gets its gradient in parts.
            total = plus(x._grad, grad) if walk == self.walk and x._grad is not None else copy(grad)
            x._grad, x._grad_is_public, x._grad_is_zero, self.walk = total, grad_enabled(), False, walk


def _run_hooks(hooks: Mapping[object, Any], grad: Tensor, walk: _Walk) -> Tensor:
    for hook in list(hooks.values()):
        if type(hook) is Retainer:
            hook.keep(grad, walk.started)
            continue
        given = copy(grad)  # a hook may write to it or keep it
        result = hook(given)
        if result is not None and (not isinstance(result, Tensor) or result._shape != grad._shape):
            raise invalid(f"A gradient hook must return None or a Tensor of shape {list(grad._shape)}")
        grad = given if result is None else as_type(result, grad.dtype)
        alias(grad)
    return grad


def _leading_to(roots: Sequence[Edge], targets: Collection[Edge], blocked: Collection[Edge]) -> set[Edge]:
    """The targets, and the nodes through which a gradient can reach one."""
    stack = [root for root in roots if root is not None]
    nodes = set(stack)
    while stack:
        for source in stack.pop().edges:
            if source is not None and source not in nodes and source not in blocked:
                nodes.add(source)
                stack.append(source)
    useful = set(targets) - {None}
    for node in sorted(nodes, key=lambda node: node.time):
        if not useful.isdisjoint(node.edges):
            useful.add(node)
    return useful


class Patch(NamedTuple):
    """A gradient that is zero but for a part. Many reads from one tensor then cost only their own size."""

    add_to: Callable[..., None]
    """`add_to(backend, total, place, *parts)`, on arrays."""
    place: Any
    parts: Sequence[Tensor]
    whole: Callable[[], Tensor]
    """In memory of its own."""


@primitive(like=same_as_first)
def patched(b: Backend, total: Array, *parts: Array, add_to: Callable[..., None], place: Any) -> Array:
    """A `Patch` as a graph has it. A replay leaves out the copy if nothing else reads `total`."""
    add_to(b, total := b.copy(total), place, *parts)
    return total


class _Walk:
    """Gradients on their way. The latest node goes first, so all of its uses have been seen by then."""

    def __init__(self) -> None:
        self.started = tick()
        self.queue: list[tuple[float, Node]] = []
        self.pending: dict[Node, Any] = {}
        """Leaves are never queued, so their totals are what remains at the end."""
        self.unseen: dict[Node, ref[Tensor]] = {}
        """For a node, a total that nothing else has seen."""

    def owns(self, target: Node, total: Tensor | None) -> bool:
        reference = self.unseen.get(target)
        return reference is not None and total is not None and reference() is total

    def patch(self, target: Node, patch: Patch) -> None:
        total: Any = self.pending.get(target)
        if not self.owns(target, total):
            self.hand_over(target, patch.whole())
        elif total._backend.holds_data:
            patch.add_to(total._backend, total._array, patch.place, *[part._array for part in patch.parts])
        else:
            total = self.pending[target] = patched(total, *patch.parts, add_to=patch.add_to, place=patch.place)
            self.unseen[target] = ref(total)

    def hand_over(self, target: Node, grad: Tensor) -> None:
        """Send a gradient that nothing else has seen."""
        self.send(target, grad)
        total = self.pending[target]
        if total._array.shape == grad._array.shape and total.dtype is grad.dtype and not grad_enabled():
            self.unseen[target] = ref(total)

    def clear(self, node: Node, grad: Tensor, wanted: Sequence[bool], saved: Sequence[Any]) -> Sequence[Any]:
        """Go back through a `Clearing`. This gives the value's gradient, and sends the other."""
        if not (self.owns(node, grad) and grad._backend.is_contiguous(grad._array)):
            grad = copy(grad)
        inside, rest = node.pullback(grad, wanted, *saved)  # type: ignore[misc]
        if wanted[1]:
            self.hand_over(node.edges[1], rest)  # type: ignore[arg-type]
        return (inside,)

    def send(self, target: Node, grad: Any) -> None:
        if target.shape is not None and (grad._array.shape != target.shape or grad.dtype is not target.dtype):
            grad = fitted(grad, target.shape, target.dtype)
        total = self.pending.get(target)
        if total is None:
            self.pending[target] = grad
            if type(target) is not Leaf:
                heappush(self.queue, (-target.time, target))
        elif target.shape is not None:
            self.pending[target] = plus(total, grad)
        else:
            for position, part in grad.items():
                total[position] = plus(total[position], part) if position in total else part


def fitted(grad: Tensor, shape: tuple[int, ...], dtype: Any) -> Tensor:
    """What a rule gave, as the gradient of a tensor of this shape and dtype."""
    if grad._array.shape != shape:
        grad = sum_to(grad, shape)
    return grad if grad.dtype is dtype else as_type(grad, dtype)


def run_backward(
    outputs: Sequence[Tensor],
    seeds: Sequence[Tensor | None],
    inputs: Sequence[Tensor] | None = None,
    *,
    retain_graph: bool = False,
    create_graph: bool = False,
    blocked: Sequence[Tensor] = (),
) -> list[Tensor | None]:
    """Give the gradient of each of `inputs` (None if unused); without `inputs`, accumulate into the leaves."""
    mode, interception = grad_mode.set(create_graph), handlers.set(())
    try:
        walk = _Walk()
        roots = list(map(edge, outputs))
        for output, root, seed in zip(outputs, roots, seeds):
            if seed is not None and seed._shape != output._shape:
                raise asserted(f"An output of shape {list(output._shape)} got a gradient of shape {list(seed._shape)}")
            if root is not None:
                walk.send(root, filled_like(output, 1) if seed is None else copy(seed))
        if inputs is None:
            _propagate(walk, None, {}, retain_graph)
            _reach_leaves(walk)
            return []
        targets = [history(x) or x._leaf for x in inputs]
        found: dict[Edge, Tensor | None] = dict.fromkeys(targets)
        _propagate(walk, _leading_to(roots, found, {history(x) for x in blocked}), found, retain_graph)
        found.update(walk.pending.items())  # as in Paddle, the hooks of leaves do not run
        return [None if (result := found[target]) is None else copy(result) for target in targets]
    finally:
        handlers.reset(interception)
        grad_mode.reset(mode)


def _reach_leaves(walk: _Walk) -> None:
    reached = set()
    for node, grad in walk.pending.items():
        if node.hooks:
            grad = _run_hooks(node.hooks, grad, walk)
        if (leaf := node.owner()) is not None:
            with _accumulating:
                _accumulate(leaf, grad)
            reached.add(id(leaf))
    for reference, callback in list(after_backward.values()) if after_backward else ():
        if (owner := reference()) is not None:
            callback(owner, reached)


def _propagate(walk: _Walk, useful: set[Edge] | None, found: dict[Edge, Any], retain_graph: bool) -> None:
    queue, pending, send, watchers = walk.queue, walk.pending, walk.send, tuple(gradient_watchers)
    while queue:
        node = heappop(queue)[1]
        grad = pending.pop(node)
        if node.hooks:
            grad = _run_hooks(node.hooks, grad, walk)
        if useful is None:
            wanted = tuple(map(truth, node.edges))
        else:
            wanted = tuple(map(useful.__contains__, node.edges))
            if node in found:
                found[node] = grad
                walk.unseen.pop(node, None)
            if True not in wanted:
                continue
        if node.pullback is None:
            raise SystemError(
                f"(Fatal) Cannot go back through {node.name} a second time: the first pass freed what it "
                "had saved. Pass retain_graph=True to the first."
            )
        saved, frees = [], False
        for item in node.saved:
            if type(item) in SAVED_FORMS:
                frees = not retain_graph
                if type(item) is not Snapshot or item._storage.written > node.time:
                    item = list(item) if retain_graph and type(item) is Consumable else restore(node, item)
            saved.append(item)
        if type(node.pullback) is Clearing:
            grads = walk.clear(node, grad, wanted, saved)
        else:
            grads = node.pullback(grad, wanted, *saved)
        if frees:
            node.pullback, node.saved = None, ()
        for source, want, part in zip(node.edges, wanted, grads):
            if want and part is not None:
                walk.patch(source, part) if type(part) is Patch else send(source, part)  # type: ignore[arg-type]
                if watchers and isinstance(part, Tensor):
                    for watch in watchers:
                        watch(node.name, part)
        grad = grads = part = saved = item = None  # type: ignore[assignment]
