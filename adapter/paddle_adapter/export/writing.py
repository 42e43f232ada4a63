"""Turning tensors without data into the ops of one format.

A writer is `write(writing, out, *inputs, **attributes)`, where `out` is like the primitive's result. It gives that
result from `Writing.emit`, from our own ops, or both; or NotImplemented, to leave it to a rewrite or portable form.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn, TypeAlias

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, is_known, to_host, wrap
from paddle_adapter.core.dtypes import int64
from paddle_adapter.core.elementwise import Elementwise
from paddle_adapter.core.fused import Fused
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.core.primitive import Primitive, tracer
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.rewrites import REWRITES
from paddle_adapter.export.sizes import Sizes
from paddle_adapter.graph.attributes import sizes_in
from paddle_adapter.graph.folding import is_constant
from paddle_adapter.graph.nodes import Graph, Holds, Node, Slot, Source, holds, leading_to
from paddle_adapter.graph.trial import META, outline, shape_only
from paddle_backends import load_backend
from paddle_backends.unknown import LONGEST_CARRIED

Writer: TypeAlias = Callable[..., Any]
_MOST_FOLDED = 4096
"""Elements that a constant may have beyond those of the constants that it comes from."""


def like_of(source: Any, shape: Sequence[Any] | None = None) -> Tensor:
    """A tensor without data that is like a slot or a tensor."""
    own = source.shape if isinstance(source, Slot) else source._shape
    like = shape_only(own if shape is None else shape, source.dtype)
    if holds(source) is not Holds.TENSOR:
        vars(like)["_holds"] = holds(source)
    return like


def _foreign(*_: object, **__: object) -> NoReturn:
    raise TypeError("This node is an op of an exported format, and cannot run")


class Writing:
    """One export in progress. Its nodes are the format's ops; the real tensors in them are constants or parameters."""

    def __init__(self, table: Mapping[str, Writer]) -> None:
        self.table, self.sizes = table, Sizes(self)
        self.nodes: list[Node] = []
        self.feeds: list[Tensor] = []
        self.trains = False
        """Whether gradients pass through what is being written."""
        self.made: list[Tensor] = []
        """The results of the primitives that the current node has called."""
        self._sources: dict[int, tuple[Source, Any]] = {}
        self._rewriting: list[str] = []

    def stand_in(self, source: Source, like: Tensor | None = None) -> Tensor:
        """The tensor that writers see for `source`. `like` becomes it, if given."""
        like = like_of(source) if like is None else like
        if is_constant(source) and source.dtype.kind in "bif" and math.prod(source.shape) <= 4 * LONGEST_CARRIED:
            like._array.values = to_host(source).astype(object)
        self._sources[id(like._array)] = source, like._array
        return like

    def source(self, x: Tensor) -> Source:
        if x._backend.holds_data:
            return x
        if id(x._array) not in self._sources:
            raise Refusal("it computes on raw arrays")
        return self._sources[id(x._array)][0]

    def known(self, x: Tensor | None) -> np.ndarray | None:
        """The values of a constant. Parameters and buffers are none."""
        return to_host(source) if x is not None and is_constant(source := self.source(x)) else None

    def scalar(self, number: Any, dtype: DataType = int64) -> Tensor:
        """A 0-D tensor for a number, which may be an unknown size."""
        return self.sizes.scalar(number, dtype)

    def vector(self, numbers: Sequence[Any], dtype: DataType = int64) -> Tensor:
        if is_known(*numbers):
            return self.scalar(list(numbers), dtype)
        return ops.stack([self.scalar(number, dtype) for number in numbers])

    def emit(self, type: str, inputs: Sequence[Any], attributes: Any, like: Any, *, has_effect: bool = False) -> Any:
        """Add one op of the format, and give a tensor for each in the nest `like`.

        `inputs` are tensors, None, blocks, or lists of these. An op without an effect is dropped if nothing reads it.
        """
        args = mapped(lambda x: self.source(x) if isinstance(x, Tensor) else x, tuple(inputs))
        node = Node(type, _foreign, args, attributes, mapped(lambda x: x if x is None else Slot(type, x), like))
        node.has_effect = has_effect or any([inner.has_effect for graph in node.graphs for inner in graph.nodes])
        flows = self.trains and not all([source.stop_gradient for source in node.inputs])
        for slot in node.outputs:
            slot.node, slot.stop_gradient = node, not (flows and slot.dtype.kind in "fc")
        self.nodes.append(node)
        return mapped(lambda slot: slot and self.stand_in(slot), node.results)

    @contextmanager
    def apart(self) -> Iterator[tuple[list[Node], Sizes]]:
        """Write into a list of its own."""
        outer = self.nodes, self.sizes
        self.nodes, self.sizes = [], Sizes(self, self.sizes)
        try:
            yield self.nodes, self.sizes
        finally:
            self.nodes, self.sizes = outer

    def block(self, function: Callable[..., Sequence[Tensor]], likes: Sequence[Tensor] = ()) -> Graph:
        """A branch or the body of a loop, whose arguments are like `likes`."""
        with self.apart() as (nodes, _):
            slots = [Slot("argument", like) for like in likes]
            for slot in slots:
                slot.stop_gradient = not (self.trains and slot.dtype.kind in "fc")
            outputs = list(map(self.source, function(*map(self.stand_in, slots))))
        return Graph(leading_to(nodes, outputs), slots, outputs)

    def write(self, name: str, out: Any, /, *inputs: Any, **attributes: Any) -> Any:
        """Use the format's writer of this name, for what is no primitive."""
        if name not in self.table:
            raise Refusal(f"the format has no {name}")
        return self.table[name](self, out, *inputs, **attributes)

    def primitive(self, primitive: Primitive, out: Any, inputs: Sequence[Any], attributes: dict[str, Any]) -> Any:
        """The results of a primitive: by the format's writer, by a rewrite, or by its portable form."""
        name, result = primitive.name, NotImplemented
        if isinstance(primitive, Elementwise):
            dtype = next(x.dtype for x in inputs if isinstance(x, Tensor))
            inputs = [x if isinstance(x, Tensor) else self.scalar(x, dtype) for x in inputs]
        if name == "constant":
            return self._from_sizes(out, attributes["data"])
        if name in self.table:
            result = self.table[name](self, out, *inputs, **attributes)
        others = [REWRITES.get(name), primitive.portable if isinstance(primitive, Fused) else None]
        for rewrite in others if self._rewriting.count(name) < 3 else ():  # two rewrites may use each other
            if rewrite and result is NotImplemented:
                self._rewriting.append(name)
                try:
                    result = rewrite(*inputs, **attributes)
                finally:
                    self._rewriting.pop()
        if result is NotImplemented:
            dtypes = ", ".join(dict.fromkeys([x.dtype.label for x in leaves([*inputs] or out, Tensor)]))
            raise Refusal(f"nothing writes `{name}`" + f" of {dtypes} with these settings" * (name in self.table))
        results = [as_type(x, like.dtype) for x, like in zip(leaves(result), leaves(out), strict=True)]
        return tuple(results) if type(out) is tuple else results[0]

    def _from_sizes(self, out: Tensor, data: Any) -> Tensor:
        if not sizes_in(data):
            return self.scalar(data, out.dtype)
        numbers = [self.scalar(number, out.dtype) for number in leaves(data)]
        return ops.reshape(ops.stack(numbers), out._shape) if out.ndim else numbers[0]

    def trace(self, primitive: Primitive, inputs: tuple[Any, ...], attributes: dict[str, Any]) -> Any:
        """The tracer, through which writers use our own ops."""
        inputs = tuple([self.stand_in(x) if isinstance(x, Tensor) and x._backend.holds_data else x for x in inputs])
        token = tracer.set(None)
        try:
            out = primitive.call(*(inputs or [META]), **attributes)
            results = self._folded(primitive, inputs, attributes, leaves(out))
        finally:
            tracer.reset(token)
        if results is None:
            results = self.primitive(primitive, mapped(outline, out), inputs, attributes)
        for like, result in zip(leaves(out), leaves(results), strict=True):
            if id(like._array) in self._sources:  # a forward without data may give its input
                like._array = like._array.like()
            like._array.written = False
            self.made.append(self.stand_in(self.source(result), like))
            self.sizes.note_new(like)
        return out

    def _folded(self, primitive: Primitive, inputs: Any, attributes: dict[str, Any], likes: list[Tensor]) -> Any:
        tensors = leaves(inputs, Tensor)
        if primitive.draws or sizes_in([inputs, attributes, [x._shape for x in likes]]):
            return None
        if not all([is_constant(self.source(x)) for x in tensors]):
            return None
        growth = sum([math.prod(x._shape) for x in likes]) - sum([math.prod(x._shape) for x in tensors])
        if growth > _MOST_FOLDED and primitive.name != "constant":
            return None
        host = load_backend("numpy")
        real = [wrap(host, self.known(x)) if isinstance(x, Tensor) else x for x in inputs]
        return primitive.call(*(real or [host]), **attributes)
