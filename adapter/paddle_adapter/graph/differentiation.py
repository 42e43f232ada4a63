"""Lowering with the tape on the stand-ins, so that gradients become primitives and a run needs no tape."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from paddle_adapter.core import Array, Backend, Tensor, full_on, wrap
from paddle_adapter.core.basic import same
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.core.fused import Fused, KernelCall
from paddle_adapter.core.nests import leaves, listed
from paddle_adapter.core.primitive import Primitive
from paddle_adapter.core.tape import grad_enabled, grad_mode, saving_hooks
from paddle_adapter.graph.bare import stays_on
from paddle_adapter.graph.expansion import Expansion
from paddle_adapter.graph.folding import Folder
from paddle_adapter.graph.kernels import run_kernel, run_pullback
from paddle_adapter.graph.lowering import Lowering
from paddle_adapter.graph.merging import key_of
from paddle_adapter.graph.nodes import ArrayNode, Graph, Holds, Node, Slot, leading_to, primitive_node
from paddle_adapter.graph.programs.backward import differentiate
from paddle_adapter.graph.trial import META, shape_only
from paddle_backends.unknown import Atom


class Untraceable(Exception):
    """These gradients must be left to the tape."""


def _count_to_trace(calls: Sequence[Node], taped: bool) -> int:
    """No call may stay opaque before the last reader of the tape, which with `taped` is the caller."""
    return len(calls) if taped else max([at + 1 for at, call in enumerate(calls) if call.differentiates])


def can_differentiate(calls: Sequence[Node], taped: bool) -> bool:
    """Whether a `Differentiation` is worth trying."""
    before = calls[: _count_to_trace(calls, taped)]
    is_traceable = all([(call.traceable or call.differentiates) and not call.has_effect for call in before])
    return is_traceable and not any([call.graphs for call in calls])


def needs_tape(inputs: Iterable[Any]) -> bool:
    """Whether hooks want to see what is saved, or a gradient within the graph would see more than its stand-ins do."""
    seen = set()
    for x in inputs:
        if not getattr(x, "stop_gradient", True):
            if x._node is not None or id(x) in seen or (x._leaf is not None and x._leaf.hooks):
                return True
            seen.add(id(x))
    return saving_hooks.get() is not None


def saved_slot(name: str) -> Slot:
    slot = Slot(name, shape_only((), bool_))
    slot._holds = Holds.SAVED
    return slot


class _RememberingFolder(Folder):
    """Equal nodes fold to the same tensors, such as the ones that gradients start from, so their readers can merge."""

    def __init__(self, b: Backend, constants: Iterable[Tensor]) -> None:
        super().__init__(b, constants)
        self.folded: dict[Any, tuple[Node, list[Tensor]]] = {}

    def results_of(self, node: Node, likes: list[Tensor]) -> list[Tensor] | None:
        if any([isinstance(x, Slot) for x in node.args]):
            return None
        if (key := key_of(node)) not in self.folded:
            if (results := super().results_of(node, likes)) is None:
                return None
            self.folded[key] = node, results  # with the node, so that the ids in its key stay theirs
        return self.folded[key][1]


class Differentiation(Lowering):
    """Each stand-in keeps the history that its call gave it, so the tape can go back through them."""

    def __init__(self, b: Backend, constants: Iterable[Tensor], hints: dict[Atom, Any]) -> None:
        super().__init__(_RememberingFolder(b, constants), hints)
        self.with_pullback: dict[Node, Node] = {}
        """For the node of a fused primitive on the tape, one that also gives its kernel's pullback."""
        self._allows_opaque = False

    def lower(self, calls: Graph, entries: Sequence[Any], taped: bool) -> Graph:
        """The primitives of the calls and of their gradients, each with the tape as the calls had it."""
        count = _count_to_trace(calls.nodes, taped)
        with self.active():
            inputs = list(map(self.add_input, calls.inputs, entries))
            for at, call in enumerate(calls.nodes):
                self._allows_opaque = at >= count
                is_traceable = (call.traceable or call.differentiates) and not self.untyped(call)
                self.add_traced(call) if is_traceable else self.add_opaque(call)
        outputs = self.lowered(calls.outputs)
        read = {id(source) for node in self.nodes if isinstance(node, ArrayNode) for source in node.inputs}
        # A pullback needs its forward node even if nothing reads the result, as with a loss that is not fetched.
        pulled = [node.results for node, twin in self.with_pullback.items() if id(twin.outputs[-1]) in read]
        graph = Graph(leading_to(self.nodes, leaves([outputs, pulled])), inputs, outputs, self.guards)
        # A list, or a tensor of another backend, has no stand-in but may have a history.
        is_typed = not taped or all([id(x) in self._stand_ins for x in outputs if leaves(x, Slot)])
        if not is_typed or not stays_on(graph, self.folder.b) or not all([x.stop_gradient for x in graph.captured]):
            raise Untraceable
        return graph

    def has_history(self, source: Any) -> bool:
        return isinstance(source, Slot) and not self.stand_in(source).stop_gradient

    def off_tape(self, graph: Graph) -> Graph:
        nodes = [self.with_pullback.get(node, node) for node in graph.nodes]
        return replace(graph, nodes=[replace(one, grad_enabled=False) if one.grad_enabled else one for one in nodes])

    def expansion_of(self, call: Node) -> Expansion:
        return _OnTape(self, call)

    def attempt(self, call: Node, expansion: Expansion) -> list[Any]:
        if call.differentiates:  # a trace may be tried again, and must not reach the real leaves' callbacks
            call = replace(call, function=differentiate, kwargs={"retain_graph": True})
        return super().attempt(call, expansion)

    def add_opaque(self, call: Node, likes: list[Any] | None = None) -> None:
        if not self._allows_opaque:
            raise Untraceable
        super().add_opaque(call, likes)

    def inner(self, graph: Graph, taped: bool) -> NoReturn:
        raise Untraceable

    def pull_back(self, pullback: Slot, layouts: Sequence[Any], count: int, *grads: Array) -> list[Array | None]:
        """A kernel's pullback on stand-ins. `layouts` are as for `run_pullback`, of its `count` inputs."""
        expansion = self._expansion
        # The tape makes zeros for a result that nothing read.
        seeds = [wrap(META, grad) for grad in grads]
        seeds = [full_on(META, x._shape, 0, x.dtype) if self.origin_of(x)[0] is None else x for x in seeds]
        parts: list[Array | None] = [None] * count
        slots = []
        for at, shape, dtype in layouts:
            slots.append(self.new_slot("gradient", like := shape_only(shape, dtype)))
            self.pair(slots[-1], like)
            parts[at] = like._array
            expansion.is_whole &= all(map(self.knows, shape))
        args = self.folder.b, layouts, pullback, *map(expansion.source, seeds)
        expansion.nodes.append(ArrayNode("pullback", run_pullback, args, {}, slots, call=expansion.call))
        return parts


class _OnTape(Expansion):
    """A tensor stands for the source that has its array, whatever its history."""

    lowering: Differentiation

    def __call__(self, primitive: Primitive, inputs: tuple[Any, ...], attributes: dict[str, Any]) -> Any:
        wanted = tuple([isinstance(x, Tensor) and not x.stop_gradient for x in inputs])
        if not (isinstance(primitive, Fused) and grad_enabled() and any(wanted)):
            return super().__call__(primitive, inputs, attributes)
        if primitive.like is None and primitive.name not in self.lowering.folder.b.routes:
            return primitive.portable(*inputs, **attributes)
        return self._kernel(primitive, inputs, wanted, attributes)

    def _kernel(self, fused: Fused, inputs: Any, wanted: tuple[bool, ...], attributes: dict[str, Any]) -> Any:
        lowering = self.lowering
        inputs = tuple([lowering.stand_in(x) if x is not None and x._backend.holds_data else x for x in inputs])
        sources = tuple(map(self.source, inputs))
        mode = grad_mode.set(False)
        try:
            result = super().__call__(fused, inputs, attributes)
        finally:
            grad_mode.reset(mode)
        if not self.is_whole or fused.draws:  # its portable form would draw again
            self.is_whole = False
            return result
        node, pullback = self.nodes[-1], saved_slot("pullback")
        node.args, node.grad_enabled = sources, True
        args, results = (fused, lowering.folder.b, wanted, *sources), (*node.outputs, pullback)
        lowering.with_pullback[node] = ArrayNode(fused.name, run_kernel, args, node.kwargs, results, call=self.call)
        lowering.with_pullback[node].line = node.line
        layouts = [(at, x._shape, x.dtype) for at, x in enumerate(inputs) if wanted[at]]
        KernelCall(
            fused, inputs, wanted, attributes, result, partial(lowering.pull_back, pullback, layouts, len(inputs))
        )
        for slot, like in zip(node.outputs, listed(result)):
            slot.stop_gradient = like.stop_gradient
        return result

    def _add(self, primitive: Primitive, inputs: Any, attributes: Any, result: Any, likes: list[Tensor]) -> None:
        # Pairing would give it another array than the one that the tape has just saved.
        if any([not x.stop_gradient and self.lowering.origin_of(x)[0] is not None for x in likes]):
            self.is_whole = False
        super()._add(primitive, inputs, attributes, result, likes)

    def source(self, x: Any) -> Any:
        if not isinstance(x, Tensor) or x._backend.holds_data:
            return super().source(x)
        source = self.lowering.origin_of(x)[0]
        if source is None and not x.ndim and x._array.values is not None:  # a number that the tape saved
            return self.source(full_on(META, (), x._array.values[()], x.dtype))
        if source is None:
            self.is_whole = False
        elif x.stop_gradient and not source.stop_gradient and grad_enabled():
            return self._twin(source, x)
        return source

    def result(self, x: Any) -> Any:
        """Later calls must find its own history, so a twin of another tensor gets a slot of its own."""
        if not isinstance(x, Tensor) or x._backend.holds_data:
            return super().source(x)
        if (source := self.lowering.origin_of(x)[0]) is None:
            self.is_whole = False
        elif (own := self.lowering.stand_in(source)) is not x and not (own.stop_gradient and x.stop_gradient):
            self.lowering.pair(source := self._twin(source, x), x)
        else:
            self.is_whole &= x.stop_gradient or x._node is not None
        return source

    def _twin(self, source: Any, x: Tensor) -> Slot:
        node = primitive_node(same.primitive, [source], {}, self.call)  # type: ignore[attr-defined]
        node.grad_enabled, node.results = not x.stop_gradient, self.lowering.new_slot("twin", x)
        self.nodes.append(node)
        return node.results
