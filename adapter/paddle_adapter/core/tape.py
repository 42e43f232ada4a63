"""The tape: one node for each tensor that has a history."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, TypeAlias
from weakref import ref

from paddle_adapter.core.dtypes import DataType, bool_
from paddle_adapter.core.keeping import keeping_calls
from paddle_adapter.core.tensor import Snapshot, Storage, Tensor, UnlinkedStorage, WeakList, wrap
from paddle_backends.locks import fork_safe_lock

grad_mode: ContextVar[bool] = ContextVar("grad_mode", default=True)
grad_enabled = grad_mode.get
saving_hooks: ContextVar[tuple[Callable[[Tensor], Any], Callable[[Any], Tensor]] | None] = ContextVar(
    "saving_hooks", default=None
)
# One clock orders nodes and in-place writes. A node is always later than its inputs' nodes.
tick = itertools.count(1).__next__

Edge: TypeAlias = "Node | None"
Pullback: TypeAlias = Callable[..., Sequence["Tensor | None"]]


class Node:
    """One recorded call.

    `pullback(grad, wanted, *saved)` gives a gradient for each edge. A call with several results has a node
    without a shape, whose `grad` is a dict by result position, and a `branch` of it for each result.
    """

    __slots__ = ("dtype", "edges", "hooks", "name", "owner", "pullback", "saved", "shape", "time")
    owner: ref[Tensor]
    """Of a `Leaf`: the tensor whose `grad` gets what arrives."""

    def __init__(
        self,
        name: str,
        edges: Sequence[Edge],
        pullback: Pullback,
        saved: Sequence[Any] = (),
        shape: tuple[int, ...] | None = None,
        dtype: DataType | None = None,
    ) -> None:
        self.name = name
        self.edges = edges
        self.pullback: Pullback | None = pullback
        self.saved = saved
        self.time: float = tick()
        self.shape = shape
        self.dtype = dtype
        self.hooks: dict[object, Any] | None = None

    def __lt__(self, other: Node) -> bool:
        return False  # two nodes of one time do not depend on each other


class Leaf(Node):
    """Where the gradients of a tensor without a history end."""

    __slots__ = ()


def pass_on(grad: Tensor, wanted: Sequence[bool]) -> tuple[Tensor]:
    return (grad,)


class Clearing:
    """The pullback of a write to part of a tensor. Its edges are the value's and the tensor's former one.

    `take(grad, *saved)` gives the value's gradient, and zeroes that part of `grad`, which then goes on. The tape
    hands it a contiguous `grad` that nothing else sees, so a run of writes costs one copy of the whole.
    """

    __slots__ = ("take",)

    def __init__(self, take: Callable[..., Tensor]) -> None:
        self.take = take

    def __call__(self, grad: Tensor, wanted: Sequence[bool], *saved: Any) -> tuple[Tensor, Tensor]:
        return self.take(grad, *saved), grad


class Scalar(Tensor):
    """A Python number as an operand. A node that saves nothing else serves any number of backward passes."""

    __slots__ = ()


OUTDATED = Node("outdated", (), pass_on)
"""The history of a view until it is needed, and derived afresh from that of its source."""
OUTDATED.time = -math.inf
_making_leaves = fork_safe_lock()


def edge(x: Tensor | None) -> Edge:
    """Where the gradient of `x` goes, if anywhere."""
    if x is None or x.stop_gradient:
        return None
    node = x._node
    if node is None:
        return x._leaf or leaf_of(x)
    return node if x._origin is None or node.time > x._storage.written else history(x)  # type: ignore[union-attr]


def leaf_of(x: Tensor) -> Leaf:
    with _making_leaves:  # threads that share a parameter must share its node
        if x._leaf is None:
            leaf = Leaf("leaf", (), pass_on, (), x._array.shape, x.dtype)
            leaf.time, leaf.owner = -leaf.time, ref(x)  # before every call, however late it is first used
            x._leaf = leaf
    return x._leaf


def history(x: Tensor) -> Node | None:
    """The node of `x`. A write to a base leaves its views alone, so theirs may have to catch up first."""
    views = []
    while x._origin is not None and x._node is not None and x._node.time < x._storage.written:  # type: ignore[union-attr]
        views.append(x)
        x = x._origin[0]
    for view in reversed(views):
        if x._node is not None and x._node.time > view._node.time:  # type: ignore[union-attr]
            _catch_up(view, x._node)
        x = view
    return x._node


def _catch_up(view: Any, source_node: Node) -> None:
    (source, primitive, attrs), old, is_cut = view._origin, view._node, view.stop_gradient
    stand_in = wrap(source._backend, source._array)
    stand_in._node, stand_in.stop_gradient = source_node, False
    primitive.record(view, (stand_in,), attrs)
    node, view.stop_gradient = view._node, is_cut
    node.time = math.nextafter(source_node.time, math.inf)  # as if made right after the write
    node.hooks = old.hooks


def attach(out: Tensor, node: Node) -> Tensor:
    """Make `node` the history of `out`."""
    node.shape, node.dtype = out._array.shape, out.dtype
    out._node, out.stop_gradient = node, False
    return out


def branch(node: Node, position: int) -> Node:
    """The node for one of the several results of `node`."""
    return Node(node.name, (node,), lambda grad, _: ({position: grad},))  # type: ignore[return-value, arg-type]


def attach_all(outs: Sequence[Tensor], node: Node) -> None:
    """Make `node` the history of each float or complex result."""
    for position, out in enumerate(outs):
        if out.dtype.kind in "fc":
            attach(out, branch(node, position))


_blank_snapshots = itertools.starmap(object.__new__, itertools.repeat((Snapshot,)))


def snapshot(x: Tensor, history: Edge) -> Snapshot:
    """The present values of `x`, with this history."""
    twin = next(_blank_snapshots)
    twin._array = x._array
    twin._backend = x._backend
    twin.dtype = x.dtype
    twin._node = history
    twin.stop_gradient = history is None
    storage = twin._storage = x._storage
    if storage is None:
        storage = twin._storage = x._storage = Storage()
    elif type(storage) is UnlinkedStorage:
        storage, twin._storage = storage.source, UnlinkedStorage(x)
    snapshots = storage.snapshots
    if snapshots is None:
        snapshots = storage.snapshots = WeakList()
    elif len(snapshots) > snapshots.sweep_at:
        snapshots.live()
    snapshots.append(ref(twin))
    if keeping_calls or x.dtype is bool_:
        twin.is_kept = storage.has_kept = True
    return twin


def kept_snapshot(x: Tensor, history: Edge) -> Snapshot:
    """One that survives any write. See `keeping`."""
    twin = snapshot(x, history)
    storage: Any = twin._storage
    twin.is_kept = (storage.source if type(storage) is UnlinkedStorage else storage).has_kept = True
    return twin


class SavedResult:
    """A node's own result. With its history it would make a cycle, which only the collector frees."""

    __slots__ = ("position", "value")

    def __init__(self, out: Tensor, position: int | None = None) -> None:
        self.value, self.position = save(out, None), position


class Packed:
    """A saved tensor in the hands of `saved_tensors_hooks`."""

    def __init__(
        self, x: Tensor, history: Edge, pack: Callable[[Tensor], Any], unpack: Callable[[Any], Tensor]
    ) -> None:
        self.history, self.unpack = history, unpack
        hooks, mode = saving_hooks.set(None), grad_mode.set(False)
        try:
            # The hook may keep what it is given, so only a leaf, which it may want to recognise, goes as it is.
            packed = pack(x if type(history) is Leaf else snapshot(x, None))
        finally:
            grad_mode.reset(mode)
            saving_hooks.reset(hooks)
        self.packed = snapshot(x, None) if packed is x else packed


def save(x: Tensor, history: Edge) -> Tensor | Packed:
    """`x` in the form that `Node.saved` keeps."""
    hooks = saving_hooks.get()
    return snapshot(x, history) if hooks is None else Packed(x, history, *hooks)


class SavedGroup(list[Any]):
    """Several saved tensors, which come back as one tuple."""


def save_all(tensors: Sequence[Tensor | None]) -> SavedGroup:
    return SavedGroup([None if x is None else save(x, edge(x)) for x in tensors])


class Consumable(list[Any]):
    """Arrays that a pullback takes out, so that each is freed after its last use. A retained node gives it a copy."""


SAVED_FORMS = frozenset([Snapshot, SavedResult, Packed, SavedGroup, Consumable])


def restore(node: Node, saved: Any) -> Any:
    """The value for an entry of `node.saved`, checked against writes made since."""
    if type(saved) is Snapshot:
        if saved._storage.written > node.time:
            raise RuntimeError(
                f"(PermissionDenied) The gradient of {node.name} needs a tensor of shape "
                f"{list(saved._shape)} that has been modified by an inplace operation. "
                "Clone it first, or use the op that returns a new tensor."
            )
        return saved
    if type(saved) is SavedResult:
        value = restore(node, saved.value)
        if grad_enabled() and value.dtype.kind in "fc":
            return with_history(value, node if saved.position is None else branch(node, saved.position))
        return value
    if type(saved) is Packed:
        value = restore(node, saved.unpack(saved.packed))
        return with_history(value, saved.history) if grad_enabled() else value
    if type(saved) is SavedGroup:
        return tuple([restore(node, item) for item in saved])
    return saved


def with_history(value: Tensor, history: Edge) -> Tensor:
    """A twin of `value` whose gradient goes to `history`, through a node of its own."""
    return attach(snapshot(value, None), Node("identity", (history,), pass_on))
