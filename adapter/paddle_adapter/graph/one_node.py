"""A whole graph as one node of the tape: a forward replay, and a backward one for each way that it is asked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property
from threading import RLock
from typing import Any

from paddle_adapter.core import Tensor, wrap
from paddle_adapter.core.backward import gradient_watchers, run_backward
from paddle_adapter.core.memory import SetAside, mark_written, prepare_write
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.tape import (
    SAVED_FORMS,
    Consumable,
    attach,
    branch,
    edge,
    grad_enabled,
    grad_mode,
    kept_snapshot,
    with_history,
)
from paddle_adapter.core.tape import Node as History
from paddle_adapter.core.tensor import storage_of
from paddle_adapter.graph.collector import uncollected
from paddle_adapter.graph.differentiation import Differentiation, Untraceable, saved_slot
from paddle_adapter.graph.merging import draws, without_repeats
from paddle_adapter.graph.nodes import ArrayNode, Graph, Node, Slot
from paddle_adapter.graph.replay import Replay
from paddle_adapter.graph.trial import outline
from paddle_backends.unknown import Atom

_MOST_BACKWARDS = 8


class OneNode:
    """It runs as a `Replay` of `primitives` with the tape on would.

    A backward pass that needs more than a replay can give, such as one with `create_graph`, runs them again on the
    tape. It then calls `prefer_tape`, since the next would most likely do the same.
    """

    def __init__(self, lowering: Differentiation, primitives: Graph, prefer_tape: Callable[[], None]) -> None:
        self.lowering, self.primitives, self.prefer_tape = lowering, primitives, prefer_tape
        self.b, self.lock = lowering.folder.b, RLock()
        self.tracked = [at for at, output in enumerate(primitives.outputs) if lowering.has_history(output)]
        has_pullbacks = any([isinstance(node, ArrayNode) for node in primitives.nodes])
        if has_pullbacks or not _are_freed_together([lowering.stand_in(primitives.outputs[at]) for at in self.tracked]):
            raise Untraceable
        read = {*map(id, primitives.outputs), *[id(source) for node in primitives.nodes for source in node.inputs]}
        self.read = [at for at, slot in enumerate(primitives.inputs) if id(slot) in read]
        """The positions of the inputs that the tape's node keeps, and has edges for."""
        self.inputs = [primitives.inputs[at] for at in self.read]
        self.drawn = [slot for node in primitives.nodes if draws(node) for slot in node.outputs]
        self.forward_nodes = lowering.off_tape(primitives).nodes
        usual = tuple(self.tracked), tuple(map(lowering.has_history, self.inputs))
        forward, backward = self._traced(*usual)
        self.residuals = [source for source in backward.captured if isinstance(source, Slot)]
        """What the backward graphs read of the forward one."""
        keeping = ArrayNode("keep", Consumable, (self.residuals,), {}, saved_slot("kept"))
        outputs = [primitives.outputs, keeping.results, self.drawn]
        self.graph = Graph([*forward, keeping], primitives.inputs, outputs, lowering.guards)
        self.forward = self._replay(self.graph, taped=True)
        self.backwards: dict[Any, Replay | None] = {usual: self._backward_replay(backward)}

    def sized(self, sizes: Mapping[Atom, int]) -> Callable[[Replay], list[Any]]:
        return cache(lambda replay: replay.sized(sizes))

    def run(self, sized: Callable[[Replay], list[Any]], *values: Any) -> list[Tensor]:
        outputs, kept, drawn = self.forward.run(sized(self.forward), *values)
        edges, inputs = [], []
        for at in self.read:
            edges.append(source := edge(values[at]))
            inputs.append(kept_snapshot(values[at], source))
        node = History("a traced call", edges, self._pull_back, (sized, kept, drawn, *inputs))
        for at in self.tracked:
            twin = wrap(self.b, outputs[at]._array)
            twin._storage = storage_of(outputs[at])
            outputs[at] = attach(twin, branch(node, at))
        return outputs

    def _replay(self, graph: Graph, taped: bool) -> Replay:
        return Replay(graph, self.b, taped, bool(self.lowering.hints))

    def _traced(self, given: Sequence[int], wanted: Sequence[bool]) -> tuple[list[Node], Graph]:
        """The forward nodes, and the graph from the gradients of the `given` outputs to the `wanted` inputs'."""
        lowering, outputs = self.lowering, [self.primitives.outputs[at] for at in given]
        sources = [slot for slot, want in zip(self.inputs, wanted) if want]
        call = Node(
            "backward",
            run_backward,
            (),
            {"retain_graph": True},
            [Slot("gradient", lowering.stand_in(x)) for x in sources],
        )
        lowering.nodes, call.grad_enabled = [], False
        with lowering.active():
            seeds = []
            for output in outputs:
                like = outline(lowering.stand_in(output))
                like.stop_gradient = True
                seeds.append(lowering.new_slot("seed", like))
                lowering.pair(seeds[-1], like)
            call.args = outputs, seeds, sources
            lowering.add_traced(call)
        found = iter([lowering.values.pop(id(slot)) for slot in call.outputs])
        # Unlike the outputs of a graph, the gradients that the tape passes on may share memory.
        giving = Node("give", tuple, ([next(found) if want else None for want in wanted],), grad_enabled=False)
        giving.results = saved_slot("gradients")
        both = Graph([*self.forward_nodes, *lowering.nodes, giving], [], [self.primitives.outputs, giving.results])
        nodes = without_repeats(both).nodes
        count = sum([node.call is not call for node in nodes]) - 1
        return nodes[:count], Graph(nodes[count:], seeds, [giving.results])

    def _backward_replay(self, graph: Graph) -> Replay:
        kept = saved_slot("kept")
        unpacking = ArrayNode("unpack", _taken_out, (kept,), {}, self.residuals)
        return self._replay(Graph([unpacking, *graph.nodes], [kept, *graph.inputs], graph.outputs), taped=False)

    @uncollected()
    def _new_backward(self, asked: tuple[Any, Any]) -> Replay | None:
        """None if it would need more than the forward replay has kept, or than the guards promise."""
        try:
            graph = self._traced(*asked)[1]
        except Untraceable:
            return None
        is_kept = set(leaves(graph.captured, Slot)) <= set(self.residuals)
        return self._backward_replay(graph) if is_kept and len(self.lowering.guards) == len(self.graph.guards) else None

    def _pull_back(
        self, grads: dict[int, Tensor], wanted: tuple[bool, ...], sized: Any, kept: Any, drawn: Any, *inputs: Tensor
    ) -> Sequence[Tensor | None]:
        asked = tuple(sorted(grads)), wanted
        if asked not in self.backwards and len(self.backwards) < _MOST_BACKWARDS:
            with self.lock:
                self.backwards[asked] = self._new_backward(asked)
        replay, was_written = self.backwards.get(asked), SetAside in [type(x._storage) for x in inputs]
        if replay is not None and not (was_written or grad_enabled() or gradient_watchers):
            with suppress(Exception):  # the tape says what is wrong in the op's own words
                return replay.run(sized(replay), kept, *map(grads.get, asked[0]))[0]
        self.prefer_tape()
        return self._through_tape(grads, wanted, sized(self._on_tape), drawn, inputs)

    @cached_property
    def _on_tape(self) -> Replay:
        """The primitives, with what they drew as further inputs."""
        nodes = [node for node in self.primitives.nodes if not draws(node)]
        return self._replay(Graph(nodes, [*self.inputs, *self.drawn], self.primitives.outputs), taped=True)

    def _through_tape(
        self, grads: dict[int, Tensor], wanted: Sequence[bool], sized: Any, drawn: Any, inputs: Sequence[Any]
    ) -> Sequence[Tensor | None]:
        uses, overwritten = [], []
        for x in inputs:
            source = x._node
            if type(x._storage) is SetAside and not x._storage.was_silent:
                overwritten.append(x := wrap(self.b, x._array))
            # A node for each use, or an input given twice would get the sum twice.
            uses.append(with_history(x, source) if source else x)
        mode = grad_mode.set(True)
        try:
            outputs = self._on_tape.run(sized, *uses, *drawn)
        finally:
            grad_mode.reset(mode)
        for x in overwritten:  # so that a gradient which needs it refuses, as it would have
            prepare_write(x)
            mark_written(x)
        roots, sources = [outputs[at] for at in grads], [use for use, want in zip(uses, wanted) if want]
        seeds = list(grads.values())
        found = iter(run_backward(roots, seeds, sources, retain_graph=True, create_graph=grad_enabled()))
        return [next(found) if want else None for want in wanted]


def _taken_out(kept: list[Any]) -> list[Any]:
    items, kept[:] = kept[:], []
    return items


def _are_freed_together(outputs: Sequence[Tensor]) -> bool:
    """Whether going back from any of them frees something that all need. One node can be freed only as a whole."""
    return bool(set.intersection(*map(_nodes_that_save, outputs)))


def _nodes_that_save(x: Tensor) -> set[History]:
    pending: list[Any] = [x._node]
    nodes = set(pending)
    while pending:
        earlier = set(pending.pop().edges) - nodes - {None}
        nodes |= earlier
        pending += earlier
    return {node for node in nodes if not SAVED_FORMS.isdisjoint(map(type, node.saved))}
