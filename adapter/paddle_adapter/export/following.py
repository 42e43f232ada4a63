"""Following a graph, node by node, into the ops of one format."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from paddle_adapter.core import Tensor, Unknown, is_known, wrap
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.core.primitive import tracer
from paddle_adapter.core.selection import use_backend
from paddle_adapter.core.tape import grad_mode
from paddle_adapter.export.refusal import Refusal, described, refused
from paddle_adapter.export.sizes import Sizes
from paddle_adapter.export.structure import STRUCTURE, is_structure
from paddle_adapter.export.writing import Writer, Writing, like_of
from paddle_adapter.graph.collector import uncollected
from paddle_adapter.graph.nodes import Graph, Holds, Node, Slot, holds, leading_to
from paddle_adapter.graph.paths import Path, explore, usual_answer
from paddle_adapter.graph.tracing import SIZES_DECIDE, lower
from paddle_adapter.graph.trial import META
from paddle_backends.unknown import NeedsValue, symbols

_MOST_CASES = 16
"""How many ways through one call may be written as branches."""


@uncollected()
def written(calls: Graph, table: Mapping[str, Writer], format: str, *, trains: bool = False) -> Graph:
    """Recorded calls as a pruned graph of the format's ops, or an error that lists each call that it lacks.

    With `trains`, the `stop_gradient` of each slot says where gradients pass.
    """
    fixed = leaves(calls.captured, Tensor) if not trains and _branches_on_weights(calls) else []
    mode = grad_mode.set(trains)
    try:
        graph = lower(_with_whole_calls(calls, table), has_attention="attention" in table, fixed=fixed)
        grad_mode.set(False)
        result, refusals = followed(graph, table)
    finally:
        grad_mode.reset(mode)
    if refusals:
        raise refused(format, [reason for _, reason in refusals])
    return result


def followed(graph: Graph, table: Mapping[str, Writer]) -> tuple[Graph, list[tuple[Node | None, str]]]:
    """A lowered graph in the format's ops, and each node that the format lacks with the reason. The tape is off."""
    follower = _Follower(Writing(table))
    return follower.whole(graph), follower.refusals


def _branches_on_weights(calls: Graph) -> bool:
    """Such a branch must be folded here, since ONNX Runtime can crash as it folds one."""
    nodes = list(calls.walk())
    conditions = [node.args[0] for node in nodes if node.type == "cond"]
    steps = (Graph(leading_to(nodes, [one], lambda node: False), [], [one]) for one in conditions)
    return any(not leaves(graph.captured, Slot) for graph in steps)


def _with_whole_calls(graph: Graph, table: Mapping[str, Writer]) -> Graph:
    """A writer named `op()` takes that public call with its own arguments, so the call must not be lowered."""
    nodes = [node.with_graphs(partial(_with_whole_calls, table=table)) for node in graph.nodes]
    return replace(graph, nodes=[replace(one, traceable=False) if f"{one.type}()" in table else one for one in nodes])


class _Attempt(NamedTuple):
    nodes: list[Node]
    sizes: Sizes
    results: list[Any] | Refusal


def _of_values(condition: Unknown) -> bool:
    return any([symbol.source is not None for symbol in symbols(condition)])


def _odd_sizes(path: Path) -> list[Unknown]:
    """What the path assumes of sizes, other than that they are large and unlike."""
    of_sizes = [one for one in path.assumptions if not _of_values(one)]
    return [one for one in of_sizes if (not usual_answer(one) if one.atom else usual_answer(1 - one))]


class _Follower:
    def __init__(self, writing: Writing) -> None:
        self.writing = writing
        self.guards: Sequence[Unknown] = ()
        self.values: dict[int, Any] = {}
        """For each slot: a tensor without data, or Python's numbers."""
        self.refusals: list[tuple[Node | None, str]] = []

    def whole(self, graph: Graph) -> Graph:
        w, token = self.writing, tracer.set(self.writing.trace)
        try:
            with eagerly(), use_backend(META):
                w.feeds = list(map(w.stand_in, graph.inputs))
                for feed in w.feeds:
                    w.sizes.note(feed, fed=True)
                outputs = list(map(w.source, self.inline(graph, *w.feeds)))
        finally:
            tracer.reset(token)
        return Graph(leading_to(w.nodes, outputs), graph.inputs, outputs)

    def inline(self, graph: Graph, *arguments: Any) -> list[Any]:
        """Write the nodes of `graph` into the current block."""
        w = self.writing
        outer = w.sizes, w.trains, self.guards
        w.sizes, self.guards = Sizes(w, w.sizes), graph.guards  # another call may give its sizes other values
        try:
            self.bind(graph.inputs, arguments)
            for node in leading_to(graph.nodes, leaves([graph.outputs, graph.measured]), self.matters):
                w.trains, w.made = node.grad_enabled, []
                try:
                    self.bind(node.outputs, self.results_of(node), keeps_shapes=node.function.__name__ == "_same")
                except Refusal as reason:
                    if not self.refusals or all([id(x) in self.values for x in node.inputs if isinstance(x, Slot)]):
                        self.refusals.append((node, described(node, reason)))
                    self.make_up(node.outputs)
            self.make_up([slot for slot in leaves(graph.outputs, Slot) if id(slot) not in self.values], graph)
            return mapped(self.value, graph.outputs)
        finally:
            w.sizes, w.trains, self.guards = outer

    def matters(self, node: Node) -> bool:
        """An op's checks of its inputs are left to the runtime, and assertions too where it has none."""
        return node.has_effect and node.type != "check" and (node.type != "assert" or "assert" in self.writing.table)

    def make_up(self, slots: Sequence[Slot], outputs_of: Graph | None = None) -> None:
        """Stand-ins for what was refused, so that the ops after it can be tried too."""
        slots = [slot for slot in slots if outputs_of or holds(slot) is not Holds.NUMBERS]
        if slots and not self.refusals:
            self.refusals.append((None, f"{slots[0].name}: this result has no form in an exported model"))
        self.bind(slots, list(map(self.writing.stand_in, slots)))

    def value(self, leaf: Any) -> Any:
        if isinstance(leaf, Graph):
            return partial(self.inline, leaf)
        if isinstance(leaf, Slot):
            if id(leaf) not in self.values:
                raise Refusal(f"it reads {leaf.name}, which has no form in an exported model")
            return self.values[id(leaf)]
        return self.writing.stand_in(leaf) if isinstance(leaf, Tensor) else leaf

    def bind(self, slots: Sequence[Slot], values: Sequence[Any], keeps_shapes: bool = False) -> None:
        w = self.writing
        for slot, value in zip(slots, values):
            if isinstance(value, Tensor) and holds(slot) is Holds.TENSOR and not keeps_shapes:
                if value.ndim != len(slot.shape) or value.dtype is not slot.dtype:
                    raise Refusal("its number of dimensions or its dtype is not known until the model runs")
                source = w.source(value)
                if slot.stop_gradient and not source.stop_gradient and "detach" in w.table:
                    source = w.source(w.write("detach", like_of(slot), value))
                w.sizes.note(value := w.stand_in(source, like_of(slot)))
            self.values[id(slot)] = value

    def results_of(self, node: Node) -> list[Any]:
        if is_structure(node):
            args, kwargs = mapped(self.value, (node.args, node.kwargs))
            with Path(_no_answer, self.guards).followed():
                return STRUCTURE[node.type](self.writing, list(map(like_of, node.outputs)), *args, **kwargs)
        if node.has_effect:
            raise Refusal("it changes a parameter, a buffer or something else outside the model in each run")
        if (
            not node.traceable
            and node.type not in ("same", "stop_gradient")
            and f"{node.type}()" not in self.writing.table
        ):
            raise Refusal("it runs Python code or reads gradients")
        try:
            paths = explore(partial(self.attempt, node), self.guards)
        except NeedsValue:
            raise Refusal("it needs a size or value that is not known until the model runs") from None
        except (ValueError, TypeError, LookupError, RuntimeError) as error:
            raise Refusal(f"{error}") from error
        return self.chosen(paths, node.primitive is None and node.type in SIZES_DECIDE)

    def attempt(self, node: Node) -> _Attempt:
        w = self.writing
        with w.apart() as (nodes, sizes):
            w.made = []
            try:
                results = self.called(node)
                if any([x._array.written or (x._storage and x._storage.written) for x in w.made]):
                    raise Refusal("it writes to a tensor's memory")
                for x in leaves(results, Tensor):
                    w.source(x)
            except Refusal as reason:
                return _Attempt(nodes, sizes, reason)
        return _Attempt(nodes, sizes, results)

    def called(self, node: Node) -> list[Any]:
        w, twins = self.writing, dict[int, Any]()

        def twin(x: Any) -> Any:
            """Its own tensor, since a write gives that another array."""
            if not isinstance(x, Tensor) or holds(x) is not Holds.TENSOR:
                return x
            w.sizes.note(x)
            w.made.append(wrap(META, x._array))
            return w.made[-1]

        def argument(leaf: Any) -> Any:
            if isinstance(leaf, Slot | Tensor) and id(leaf) not in twins:
                twins[id(leaf)] = mapped(twin, self.value(leaf))
            return twins.get(id(leaf), leaf)

        args, kwargs = mapped(argument, (node.args, node.kwargs))
        if node.primitive and not kwargs and type(node.results) is Slot and not node.results.shape:
            # A loop's first test reads its start, so this may fold to a constant that decides a branch.
            return [w.trace(node.primitive, tuple(args), {})]
        if node.primitive:
            return leaves(w.primitive(node.primitive, mapped(like_of, node.results), args, kwargs))
        result = args[0] if node.type == "stop_gradient" else NotImplemented
        if (whole := f"{node.type}()") in w.table and hasattr(node.function, "mutates"):
            result = w.write(whole, list(map(like_of, node.outputs)), *args, **kwargs)
        if result is NotImplemented:
            result = node.function(*args, **kwargs)
        if isinstance(node.results, Slot):
            results = [result]
        else:
            pairs = zip(leaves(node.results), result if node.has_flat_results else leaves(result))
            results = [value for slot, value in pairs if isinstance(slot, Slot)]
        return [*results, *[twins[id(target)] for target in node.writes]]

    def chosen(self, paths: list[Path], sizes_decide: bool) -> list[Any]:
        """The results on the path of usual sizes. Where there is none, or values choose, the model branches."""
        if not sizes_decide:  # then the usual answers about sizes only pass over shortcuts
            least = min([len(_odd_sizes(path)) for path in paths])
            paths = [path for path in paths if len(_odd_sizes(path)) == least]
            for path in paths:
                path.assumptions = [*filter(_of_values, path.assumptions), *_odd_sizes(path)]
        for path in paths:
            if isinstance(path.result.results, Refusal):
                raise path.result.results
        if (paths[0].has_unseen_siblings and any(map(_of_values, paths[0].assumptions))) or len(paths) > _MOST_CASES:
            raise Refusal("what it does depends on the values of its inputs in too many ways")
        with Path(_no_answer, self.guards).followed():
            return self.cases(paths)

    def cases(self, paths: list[Path]) -> list[Any]:
        w, (first, *others) = self.writing, paths
        nodes, sizes, results = first.result
        if not others:
            w.nodes += nodes
            w.sizes.adopt(sizes)
            return results
        forms = {tuple([(x.ndim, x.dtype) if isinstance(x, Tensor) else None for x in p.result.results]) for p in paths}
        if len(forms) > 1 or None in forms.pop():
            raise Refusal("the form of its result depends on the sizes or values of its inputs")
        shared = set.intersection(*[{condition.key for condition in path.assumptions} for path in paths])
        holds_here = math.prod([one for one in first.assumptions if one.key not in shared])
        likes = []
        for versions in zip(*[path.result.results for path in paths]):
            columns = zip(*[x._shape for x in versions])
            likes.append(
                like_of(versions[0], [one[0] if is_known(*one) and len({*one}) == 1 else -1 for one in columns])
            )
        with w.apart() as (asking, _):
            condition = w.scalar(holds_here, bool_)
        early = leading_to([*nodes, *asking], [w.source(condition)], lambda node: False)  # it may read the call's steps
        w.nodes += early
        first.result = first.result._replace(nodes=[node for node in nodes if node not in early])
        return w.write("branch", likes, condition, partial(self.cases, [first]), partial(self.cases, others))


def _no_answer(condition: Unknown) -> bool:
    raise Refusal("it needs a size or value that is not known until the model runs")
