"""Running recorded calls: lowered for the inputs that really come, simplified, and replayed.

The first run lowers them for its own sizes, which is quick. Other sizes lower them again with symbols, and that
serves every size that passes its guards. Where values decide a shape, the calls after it are a stretch of their own,
which is lowered in the same way when a run gets there.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from threading import RLock
from typing import Any, NamedTuple, TypeAlias

from paddle_adapter.core import Backend, Tensor, copy, current_backend, fresh_size, is_known
from paddle_adapter.core.dispatch import result_watchers
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.graph.algebra import reduced
from paddle_adapter.graph.attributes import sizes_in
from paddle_adapter.graph.collector import uncollected
from paddle_adapter.graph.differentiation import Differentiation, Untraceable, can_differentiate, needs_tape
from paddle_adapter.graph.expansion import refuse_any
from paddle_adapter.graph.folding import Folder, is_constant
from paddle_adapter.graph.fusion import with_frozen_maps
from paddle_adapter.graph.isolation import unshared
from paddle_adapter.graph.lowering import Lowering
from paddle_adapter.graph.merging import without_repeats
from paddle_adapter.graph.nodes import ArrayNode, Graph, Holds, Node, Slot, has_effect, holds, leading_to
from paddle_adapter.graph.one_node import OneNode
from paddle_adapter.graph.replay import Replay, failed_nodes
from paddle_adapter.graph.taping import flagged
from paddle_adapter.graph.trial import shape_only
from paddle_backends.unknown import Atom, evaluate

Signature: TypeAlias = tuple[Any, ...]
"""The backend; then for each input its shape, dtype and `stop_gradient`, or None if it is no tensor there."""
Engine: TypeAlias = Callable[[Graph, Backend], Graph]
"""It may put one node, which comes first and can raise `Declined`, in the place of many."""

_MOST_VERSIONS = 8
"""Of one stretch. Inputs that none of them serves are run call by call."""
_MOST_SIGNATURES = 256
_WORTH_LOWERING = 24
"""Fewer calls, in a branch, a loop or after a shape that values decide, run as they are unless one has weights."""


class Declined(Exception):
    """An engine leaves these inputs to the calls."""


class Runner:
    """`graph`, from `taping.with_tape`, as a function. A real tensor that is none of its inputs is a constant.

    Call it with ops running eagerly, and with the tape on if `taped` and off otherwise.
    """

    def __init__(self, graph: Graph, taped: bool, known: Mapping[int, Any] = {}, engine: Engine | None = None) -> None:
        self.first = _Stretch(graph, taped, known, engine)

    def __call__(self, *values: Any) -> Any:
        """The outputs, which may share memory with anything that the graph reads."""
        if result_watchers:
            return self.watched.as_calls(current_backend()).replay.run([], *values)
        return self.first.to_the_end(*values)

    @cached_property
    def watched(self) -> _Stretch:
        return _Stretch(_with_watches(self.first.calls), self.first.taped, self.first.known)


def _watch(name: str, result: Any) -> None:
    for watch in tuple(result_watchers):
        watch(name, result)


def _with_watches(graph: Graph) -> Graph:
    """`graph`, where the result of each call is shown to such as `FLAGS_check_nan_inf`."""
    nodes = []
    for call in graph.nodes:
        nodes.append(call.with_graphs(_with_watches))
        if call.traceable and call.function not in (flagged, unshared):
            shown = call.type, call.results if isinstance(call.results, Slot) else call.outputs
            nodes.append(Node("watch", _watch, shown, has_effect=True, grad_enabled=False, line=call.line))
    return replace(graph, nodes=nodes)


def add_notes(error: BaseException) -> None:
    """Say which call raised `error`."""
    for node in failed_nodes(error)[-1:]:
        error.add_note(f"while running {node.call or node!r}")
        if node.line:
            error.add_note(f"which was recorded at {node.line}")


class _Version(NamedTuple):
    """A stretch as it is lowered for some inputs."""

    signature: Signature
    graph: Graph
    replay: Any
    """A `Replay` or a `OneNode`."""
    rest: _Stretch | None

    def sizes_for(self, signature: Signature) -> dict[Atom, int] | None:
        """The values of its symbols, if it serves these inputs."""
        if _kinds(signature) != _kinds(self.signature):
            return None
        sizes = {}
        for own, size in zip(_sizes(self.signature), _sizes(signature)):
            if not is_known(own):
                sizes[own.atom] = size
            elif own != size:
                return None
        return sizes if all(evaluate(guard, sizes) for guard in self.graph.guards) else None


def _sizes(signature: Signature) -> list[Any]:
    return [size for entry in signature[1:] if entry for size in entry[0]]


def _kinds(signature: Signature) -> list[Any]:
    return [signature[0], *[entry and (len(entry[0]), *entry[1:]) for entry in signature[1:]]]


class _Stretch:
    """Calls from some point to the end. `known` has the constants that earlier calls gave."""

    def __init__(self, calls: Graph, taped: bool, known: Mapping[int, Any], engine: Engine | None = None) -> None:
        self.calls, self.taped, self.known, self.engine = calls, taped, known, engine
        self.versions: list[_Version] = []
        self.ready: dict[Signature, tuple[Any, Any, _Stretch | None]] = {}
        self.plain: dict[Backend, _Version] = {}
        self.frozen: dict[Any, Any] = {}
        self.lock = RLock()
        self.reads_tape = any([call.differentiates for call in calls.nodes])
        self.traces_gradients = (taped or self.reads_tape) and can_differentiate(calls.nodes, taped)
        self.prefers_tape = False

    @cached_property
    def on_tape(self) -> _Stretch:
        """The same calls, with their gradients left to the tape."""
        twin = _Stretch(self.calls, self.taped, self.known, self.engine)
        twin.traces_gradients = False
        return twin

    def prefer_tape(self) -> None:
        self.prefers_tape = True

    def to_the_end(self, *values: Any) -> Any:
        stretch: _Stretch | None = self
        while stretch is not None:
            values, stretch = stretch.run(values)
        return values

    def run(self, values: Sequence[Any]) -> tuple[Any, _Stretch | None]:
        """The inputs of the next stretch and that stretch, or the outputs and None."""
        if self.traces_gradients and (self.prefers_tape or needs_tape(values if self.reads_tape else ())):
            return self.on_tape.run(values)
        b = current_backend()
        entries: list[Any] = [b]
        for x in values:
            is_typed = getattr(x, "_backend", None) is b
            entries.append((x._array.shape, x.dtype, x.stop_gradient) if is_typed else None)
        signature = tuple(entries)
        run, sized, rest = self.ready.get(signature) or self.prepared(signature)
        try:
            return run(sized, *values), rest
        except Declined:
            return self.as_calls(b).replay.run([], *values), None
        except Exception as error:
            failure, node = error, failed_nodes(error)[:1]
            if not node or not (node[0].primitive or isinstance(node[0], ArrayNode) or node[0].function is refuse_any):
                raise
        grad_mode.set(self.taped)
        # Only a call can say what is wrong in its own words.
        if not any(map(has_effect, self.calls.nodes)):
            return self.as_calls(b).replay.run([], *values), None
        self.explain(node[0].call, values, b)
        raise failure

    def explain(self, failed: Any, values: Sequence[Any], b: Backend) -> None:
        """Run the calls up to `failed` again, with their writes going to copies."""
        nodes = leading_to(self.calls.nodes, [], lambda node: node is failed)
        written = {id(source) for node in nodes if node.has_effect for source in node.inputs}
        pairs = zip(self.calls.inputs, values)
        values = [copy(x) if id(source) in written and isinstance(x, Tensor) else x for source, x in pairs]
        stretch = _Stretch(Graph(nodes, self.calls.inputs, failed.outputs), self.taped, self.known)
        stretch.as_calls(b).replay.run([], *values)

    def as_calls(self, b: Backend) -> _Version:
        """The calls as they are, which serve any inputs."""
        if b not in self.plain:
            self.plain[b] = self.lowered((b, *[None] * len(self.calls.inputs)), {}, traces=False)
        return self.plain[b]

    def prepared(self, signature: Signature) -> tuple[Any, Any, _Stretch | None]:
        with self.lock:
            for version in self.versions:
                if (sizes := version.sizes_for(signature)) is not None:
                    break
            else:
                version, sizes = self.new_version(signature)
            if len(self.ready) >= _MOST_SIGNATURES:
                self.ready.clear()
            ready = self.ready[signature] = version.replay.run, version.replay.sized(sizes), version.rest
            return ready

    def new_version(self, signature: Signature) -> tuple[_Version, dict[Atom, int]]:
        b = signature[0]
        if len(self.versions) >= _MOST_VERSIONS or not b.holds_data:
            return self.as_calls(b), {}
        hints: dict[Atom, int] = {}
        earlier = next((one.signature for one in self.versions if _kinds(one.signature) == _kinds(signature)), None)
        if earlier is not None:
            signature = (b, *map(partial(_with_symbols, hints), signature[1:], earlier[1:], self.calls.inputs))
        version = self.lowered(signature, hints)
        # An engine keeps a copy of the weights for each version, so one that the new one can stand in for goes.
        fixed = [one for one in self.versions if self.engine and is_known(*_sizes(one.signature))]
        served = [one for one in fixed if version.sizes_for(one.signature)]
        self.versions = [*[one for one in self.versions if not any([one is other for other in served])], version]
        self.ready.clear()
        return version, hints

    @uncollected()
    def lowered(self, signature: Signature, hints: dict[Atom, int], traces: bool = True) -> _Version:
        calls, own = self.calls, set(map(id, self.calls.inputs))
        constants = [x for x in leaves([*calls.captured, *self.known.values()], Tensor) if id(x) not in own]
        if traces and self.traces_gradients:
            with suppress(Untraceable):
                return self.differentiated(signature, Differentiation(signature[0], constants, hints))
        lowering = _ForRun(Folder(signature[0], constants), hints)
        lowering.values.update(self.known)
        lowering.engine = engine = self.engine if traces else None
        with lowering.active():
            inputs = list(map(lowering.add_input, calls.inputs, signature[1:]))
            count = lowering.add_all(calls.nodes) if traces else len(list(map(lowering.add_opaque, calls.nodes)))
        outputs, rest = calls.outputs, None
        if count < len(calls.nodes):
            outputs, known = lowering.split(Graph(calls.nodes[count:], [], calls.outputs))
            rest = _Stretch(Graph(calls.nodes[count:], outputs, calls.outputs), self.taped, known, engine)
        graph = Graph(lowering.nodes, inputs, lowering.lowered(outputs), lowering.guards)
        graph = self.simplified(graph, lowering.folder, engine)
        return _Version(signature, graph, Replay(graph, signature[0], self.taped, bool(hints)), rest)

    def simplified(self, graph: Graph, folder: Folder, engine: Engine | None) -> Graph:
        graph = reduced(graph, folder)
        return without_repeats(with_frozen_maps(engine(graph, folder.b) if engine else graph, self.frozen))

    def differentiated(self, signature: Signature, lowering: Differentiation) -> _Version:
        lowering.values.update(self.known)
        graph = lowering.lower(self.calls, signature[1:], self.taped)
        if self.taped and any(map(lowering.has_history, leaves(graph.outputs))):
            replay = OneNode(lowering, graph, self.prefer_tape)
            return _Version(signature, replay.graph, replay, None)
        graph = lowering.off_tape(graph)
        graph = without_repeats(graph) if self.reads_tape else self.simplified(graph, lowering.folder, self.engine)
        return _Version(signature, graph, Replay(graph, signature[0], self.taped, bool(lowering.hints)), None)


def _with_symbols(hints: dict[Atom, int], entry: Any, earlier: Any, recorded: Any) -> Any:
    """An entry of a signature, with a symbol for each size that was seen or declared to vary."""
    if entry is None:
        return None
    shape, declared = list(entry[0]), recorded.shape if isinstance(recorded, Slot) else ()
    for axis, size in enumerate(shape):
        if not is_known(earlier[0][axis], *declared[axis : axis + 1]) or size != earlier[0][axis]:
            shape[axis] = fresh_size()
            hints[shape[axis].atom] = size
    return (*shape,), *entry[1:]


class _ForRun(Lowering):
    engine: Engine | None = None

    def add_all(self, calls: Sequence[Node]) -> int:
        """Add calls until one could be traced if only the shapes of its inputs were there; say how many."""
        inputs = set(map(id, leaves(list(self.values.values()), Slot)))
        for at, call in enumerate(calls):
            if not call.traceable:
                self.add_opaque(call)
            elif not (untyped := self.untyped(call)):
                self.add_traced(call)
            elif all([holds(x) is Holds.TENSOR and id(x) not in inputs for x in untyped]) and self._gains(calls[at:]):
                return at
            else:
                self.add_opaque(call)
        return len(calls)

    def _gains(self, calls: Sequence[Node]) -> bool:
        values = (self.values.get(id(source), source) for call in calls for source in call.inputs)
        return len(calls) >= _WORTH_LOWERING or any(is_constant(value) and value.ndim > 1 for value in values)

    def split(self, graph: Graph) -> tuple[list[Any], dict[int, Any]]:
        """What `graph` reads from before it: the sources that each run must hand it, and the constant ones' values."""
        sources, known = [], {}
        for source in graph.captured:
            value = self.values.get(id(source), source)
            if leaves(value, Slot) or sizes_in(value):
                sources.append(source)
            else:
                known[id(source)] = value
        return sources, known

    def inner(self, graph: Graph, taped: bool) -> Slot:
        sources, known = self.split(graph)
        calls = _Stretch(Graph(graph.nodes, [*sources, *graph.inputs], graph.outputs), taped, known, self.engine)
        body = calls.to_the_end if self._gains(graph.nodes) else partial(calls.as_calls(self.folder.b).replay.run, ())
        function = self.new_slot("function", shape_only((), bool_))
        self.nodes.append(Node("bind", partial, (body, *self.lowered(sources)), {}, function, grad_enabled=taped))
        return function
