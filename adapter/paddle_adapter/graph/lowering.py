"""Turning recorded calls into primitives. A call that cannot be traced stays one opaque node."""

from __future__ import annotations

import itertools
import math
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy as shallow_copy
from dataclasses import replace
from functools import partial
from typing import Any

from paddle_adapter.core import Tensor, Unknown, copy, to_host, wrap
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.nests import leaves, mapped, refilled
from paddle_adapter.core.primitive import tracer
from paddle_adapter.core.selection import use_backend
from paddle_adapter.core.tape import Node as History
from paddle_adapter.core.tape import attach, grad_mode, saving_hooks
from paddle_adapter.graph.expansion import Expansion
from paddle_adapter.graph.folding import Folder, is_constant
from paddle_adapter.graph.isolation import unshared
from paddle_adapter.graph.nodes import Graph, Node, Slot
from paddle_adapter.graph.paths import Path
from paddle_adapter.graph.trial import META, outline, shape_only
from paddle_backends.unknown import Atom, NeedsValue, evaluate, symbols

_LONGEST_READ = {"i": 64, "b": 1, "f": 4}
"""By the kind of their dtype, constants up to this long may be read as a shape, an axis or factors."""


class Lowering(ABC):
    """Follows calls along one path: that which the sizes in `hints` take. Its assumptions become the guards.

    A source is typed if it has a stand-in. Only a call whose inputs are all typed is traced.
    """

    def __init__(self, folder: Folder, hints: dict[Atom, Any]) -> None:
        self.folder, self.hints, self.path = folder, hints, Path(self._answer)
        self.nodes: list[Node] = []
        self.values: dict[int, Any] = {}
        """For each source of the calls: a slot, a real tensor, Python's numbers, or a list of these."""
        self._stand_ins: dict[int, tuple[Any, Tensor]] = {}
        self._origins: dict[int, tuple[Any, Any, Any]] = {}
        self._opaque_results: set[int] = set()
        self._expansion: Expansion
        self._names = itertools.count()

    @contextmanager
    def active(self) -> Iterator[None]:
        token = saving_hooks.set(None)
        try:
            with eagerly(), use_backend(META), self.path.followed():
                yield
        finally:
            saving_hooks.reset(token)

    @property
    def guards(self) -> list[Unknown]:
        return list(filter(self.knows, self.path.assumptions))

    def knows(self, size: Any) -> bool:
        """Whether the shapes of the inputs tell this number."""
        return type(size) is int or symbols(size) <= self.hints.keys()

    def _answer(self, condition: Unknown) -> bool:
        answer = self.answer(condition) if self.knows(condition) else self._expansion.check(condition)
        if answer is None:
            raise NeedsValue
        return answer

    def answer(self, condition: Unknown) -> bool:
        return evaluate(condition, self.hints)

    def new_slot(self, label: str, like: Any) -> Slot:
        return Slot(f"{label}.{next(self._names)}", like)

    def pair(self, source: Any, like: Tensor) -> None:
        """Make `like` the stand-in of `source`."""
        if id(like._array) in self._origins:
            like._array = like._array.like()
        if is_constant(source) and math.prod(source._shape) <= _LONGEST_READ.get(source.dtype.kind, -1):
            like._array.values = to_host(source).astype(object)
        if not like.stop_gradient and like._node is None:  # with a history, since a leaf would refuse writes
            attach(like, History("input", (), lambda *_: ()))
        self._stand_ins[id(source)] = source, like
        self._origins[id(like._array)] = source, None if like.stop_gradient else like._node, like._array

    def typed_input(self, name: str, like: Tensor) -> Slot:
        for size in like._shape:
            bool(size >= 1)  # one answer, which settles what most ops ask
        self.pair(slot := Slot(name, like), like)
        return slot

    def add_input(self, recorded: Any, entry: Any) -> Slot:
        """`entry` has the shape, dtype and `stop_gradient` that it has in a run, or is None for no tensor."""
        if entry is None:
            slot = shallow_copy(recorded) if isinstance(recorded, Slot) else Slot(recorded.name, recorded)
        else:
            like = shape_only(*entry[:2])
            like.stop_gradient = entry[2]
            slot = self.typed_input(recorded.name, like)
        self.values[id(recorded)] = slot
        return slot

    def stand_in(self, source: Any) -> Tensor:
        if id(source) not in self._stand_ins:
            self.pair(source, outline(source))
        return self._stand_ins[id(source)][1]

    def origin_of(self, x: Tensor) -> tuple[Any, Any]:
        return self.origin_of_array(x._array)

    def origin_of_array(self, array: Any) -> tuple[Any, Any]:
        """The source whose stand-in has this array, and the history that the stand-in had."""
        return self._origins.get(id(array), (None, None))[:2]

    def lowered(self, nest: Any) -> Any:
        """`nest`, of the calls' sources, in ours."""
        return mapped(lambda leaf: self.values.get(id(leaf), leaf), nest)

    def untyped(self, call: Node) -> list[Slot]:
        """The inputs whose shapes are not known until they are computed."""
        inputs = leaves([self.values.get(id(source)) for source in call.inputs], Slot)
        return [slot for slot in inputs if id(slot) not in self._stand_ins or not all(map(self.knows, slot.shape))]

    def expansion_of(self, call: Node) -> Expansion:
        return Expansion(self, call)

    def add_traced(self, call: Node) -> None:
        """Add the primitives of a traceable call whose inputs are all typed, or failing that the call."""
        expansion = self._expansion = self.expansion_of(call)
        if call.function is unshared and id(call.args[0]) in self._opaque_results:  # only a run tells what it shares
            expansion.is_whole = False
        results: list[Any] | None
        try:
            results = self.attempt(call, expansion)
            if not all([self._raises(call, at + 1) for at in range(expansion.checks)]):
                results = None  # values choose what it does
        except Exception:  # it needs values, or it is a mistake that the run will report
            results = None
        values = mapped(expansion.result, results or [])
        if results is None or not expansion.is_whole or any(map(_was_written, expansion.tensors)):
            for x in expansion.tensors:  # an op may have cached one
                self._origins.pop(id(x._array), None)
            return self.add_opaque(call, results)
        self.nodes += expansion.nodes
        self.values.update(zip(map(id, call.outputs), values))

    def _raises(self, call: Node, failing: int) -> bool:
        self._expansion = Expansion(self, call, keeps_nodes=False, failing=failing)
        try:
            self.attempt(call, self._expansion)
        except Exception as error:
            return not isinstance(error, NeedsValue)
        return False

    def attempt(self, call: Node, expansion: Expansion) -> list[Any]:
        """What the call gives on stand-ins, for each of its outputs."""
        before: list[tuple[Any, Tensor, Any]] = []

        def argument(leaf: Any) -> Any:
            if not isinstance(leaf, (Slot, Tensor)):
                return leaf
            return targets[id(leaf)] if id(leaf) in targets else mapped(stand_in, self.values.get(id(leaf), leaf))

        def stand_in(source: Any) -> Any:
            if not isinstance(source, (Slot, Tensor)):
                return source
            before.append((source, x := self.stand_in(source), x._array))
            return x

        targets = {id(source): _twin(stand_in(self.lowered(source))) for source in call.writes}
        args, kwargs = mapped(argument, call.args), mapped(argument, call.kwargs)
        mode, tracing, self.path.needed = grad_mode.set(call.grad_enabled), tracer.set(expansion), None
        try:
            result = call.function(*args, **kwargs)
            expansion.tensors += filter(_was_written, targets.values())
            fresh = {id(x._array) for x in expansion.tensors if x._storage is None}
            written = [x if id(x._array) in fresh else copy(x) for x in targets.values()]
        finally:
            tracer.reset(tracing)
            grad_mode.reset(mode)
            for source, x, array in before:
                if x._array is not array or _was_written(x):  # it wrote to memory, which no primitive does
                    expansion.is_whole = False
                    self.pair(source, outline(x, array.shape))
        if self.path.needed:  # the op caught it
            raise self.path.needed
        if isinstance(call.results, Slot):
            return [result, *written]
        if not leaves(call.results, Slot):
            return written
        pairs = zip(leaves(call.results), result if call.has_flat_results else leaves(result), strict=True)
        return [*[value for slot, value in pairs if isinstance(slot, Slot)], *written]

    def add_opaque(self, call: Node, likes: list[Any] | None = None) -> None:
        """Keep the call whole. `likes` are its results without data, if it could be run on shapes."""
        slots = list(map(self.opaque_result, call.outputs, likes or itertools.repeat(None)))
        # What it writes to may have become a constant, or one slot with another argument.
        targets = {source: shallow_copy(source) for source in call.writes}
        for source, target in targets.items():
            self.nodes.append(Node("same", _same, (self.lowered(source),), {}, target, grad_enabled=call.grad_enabled))
        values = ChainMap({id(source): target for source, target in targets.items()}, self.values)
        args, kwargs = mapped(lambda leaf: values.get(id(leaf), leaf), (call.args, call.kwargs))
        results = refilled(call.results, slots, Slot)
        writes = dict(zip(targets.values(), slots[len(slots) - len(targets) :]))
        node = replace(call, args=args, kwargs=kwargs, results=results, writes=writes, call=call)
        self.nodes.append(node.with_graphs(partial(self.inner, taped=call.grad_enabled)))
        self.values.update(zip(map(id, call.outputs), slots))
        self._opaque_results.update(map(id, call.outputs))

    def opaque_result(self, recorded: Slot, like: Any) -> Slot:
        if not isinstance(like, Tensor) or not all(map(self.knows, like._shape)):
            return shallow_copy(recorded)
        self.pair(slot := Slot(recorded.name, like), outline(like))
        return slot

    @abstractmethod
    def inner(self, graph: Graph, taped: bool) -> Any:
        """What a node gets in place of this branch or loop body."""


def _twin(x: Tensor) -> Tensor:
    """One that a write can make stand for another value, which leaves `x` as it is."""
    twin = wrap(META, x._array)
    twin._node, twin.stop_gradient = x._node, x.stop_gradient
    return twin


def _same(x: Tensor) -> Tensor:
    return x


def _was_written(x: Tensor) -> bool:
    return x._array.written or (x._storage is not None and bool(x._storage.written))
