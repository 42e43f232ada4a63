"""The tape: one node for each tensor that has a history."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeAlias

from paddle_adapter.core.dtypes import DataType
from paddle_adapter.core.tensor import Tensor, storage_of, wrap

if TYPE_CHECKING:
    from weakref import ref

grad_mode: ContextVar[bool] = ContextVar("grad_mode", default=True)
grad_enabled = grad_mode.get
saving_hooks: ContextVar[tuple[Callable[[Tensor], Any], Callable[[Any], Tensor]] | None] = ContextVar(
    "saving_hooks", default=None
)
# One clock orders nodes and in-place writes. A node is always later than its inputs' nodes.
tick = itertools.count(1).__next__

Edge: TypeAlias = "Node | Tensor | None"
Pullback: TypeAlias = Callable[..., Sequence["Tensor | None"]]


class Node:
    """One recorded call.

    `pullback(grad, wanted, *saved)` gives a gradient for each edge. A call with several results has a node
    without a shape, whose `grad` is a dict by result position, and a `branch` of it for each result.
    """

    __slots__ = ("dtype", "edges", "hooks", "name", "pullback", "retained", "saved", "shape", "time")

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
        self.time = tick()
        self.shape = shape
        self.dtype = dtype
        self.hooks: dict[int, Callable[[Tensor], Tensor | None]] | None = None
        self.retained: ref[Tensor] | None = None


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


def edge(x: Tensor | None) -> Edge:
    """Where the gradient of `x` goes: to its node, to itself as a leaf, or nowhere."""
    return None if x is None or x.stop_gradient else x._node or x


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


class SavedResult:
    """A node's own result. The tensor itself would make a cycle, which only the collector frees."""

    __slots__ = ("position", "value")

    def __init__(self, out: Tensor, position: int | None = None) -> None:
        twin = wrap(out._backend, out._array)
        twin._storage = storage_of(out)
        self.value, self.position = save(twin), position


class Packed:
    """A saved tensor in the hands of `saved_tensors_hooks`."""

    def __init__(self, x: Tensor, pack: Callable[[Tensor], Any], unpack: Callable[[Any], Tensor]) -> None:
        self.edge, self.unpack = edge(x), unpack
        hooks, mode = saving_hooks.set(None), grad_mode.set(False)
        try:
            self.packed = pack(x)
        finally:
            grad_mode.reset(mode)
            saving_hooks.reset(hooks)


def save(x: Tensor | None) -> Tensor | Packed | None:
    """`x` in the form that `Node.saved` keeps."""
    hooks = saving_hooks.get()
    return x if hooks is None or x is None else Packed(x, *hooks)


def save_all(items: Sequence[Any]) -> list[Any]:
    return [
        save_all(item) if type(item) is list else save(item) if isinstance(item, Tensor) else item for item in items
    ]


def restore(node: Node, saved: Any) -> Any:
    """The value for an entry of `node.saved`, checked against writes made since."""
    if isinstance(saved, Tensor):
        storage = saved._storage
        if storage is not None and storage.written > node.time:
            raise RuntimeError(
                f"(PermissionDenied) The gradient of {node.name} needs a tensor of shape "
                f"{list(saved._shape)} that has been modified by an inplace operation. "
                "Clone it first, or use the op that returns a new tensor."
            )
        return saved
    if type(saved) is SavedResult:
        value = restore(node, saved.value)
        if grad_enabled() and value.dtype.kind in "fc":
            history = node if saved.position is None else branch(node, saved.position)
            return with_history(value, history)
        return value
    if type(saved) is Packed:
        value = saved.unpack(saved.packed)
        return with_history(value, saved.edge) if grad_enabled() else value
    if type(saved) is list:
        return tuple([restore(node, item) for item in saved])
    return saved


def with_history(value: Tensor, history: Edge) -> Tensor:
    """A twin of `value` whose gradient goes to `history`."""
    twin = wrap(value._backend, value._array)
    twin._storage = storage_of(value)
    return attach(twin, Node("identity", (history,), lambda grad, _: (grad,)))
