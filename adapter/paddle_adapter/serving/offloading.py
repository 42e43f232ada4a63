"""Handing the head of a lowered graph to ONNX Runtime: each primitive that it can run and that follows only such."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_adapter.core import Backend, Tensor, Unknown, is_known, to_host, wrap
from paddle_adapter.core.nests import leaves
from paddle_adapter.export.following import followed
from paddle_adapter.export.onnx.model import as_model
from paddle_adapter.export.onnx.opsets import OPSETS, is_held
from paddle_adapter.export.onnx.table import table_for
from paddle_adapter.graph.algebra.rewriting import name_of
from paddle_adapter.graph.attributes import sizes_in
from paddle_adapter.graph.expansion import refuse_any
from paddle_adapter.graph.nodes import Graph, Node, distinct
from paddle_adapter.graph.running import Declined
from paddle_adapter.serving.runtime import Session
from paddle_backends.unknown import evaluate, symbols

_HEAVY = {"attention", "conv", "conv_transpose", "linear", "matmul", "recurrence"}
"""A graph without any of these gains less than a session costs to start."""
_CHECK_LABELS = {"cross_entropy", "mean_cross_entropy", "nll_loss"}
"""These refuse a negative label, which ONNX would count from the end."""
_AS_ARITHMETIC = {"quantize_linear", "dequantize_linear"}
"""Given ONNX's own ops for these, ONNX Runtime moves to integer kernels, which round in other places."""


def offloaded(graph: Graph, b: Backend, *, threads: int, is_forced: bool) -> Graph:
    """`graph`, with one node in the place of its head. If that cannot be written, it stays as it is."""
    if any([node.has_effect and node.function is not refuse_any for node in graph.nodes]):
        return graph
    refused = {node for node in graph.nodes if name_of(node) in _CHECK_LABELS}
    table = {name: writer for name, writer in table_for(OPSETS[-1]).items() if name not in _AS_ARITHMETIC}
    for _ in range(2):  # the first try finds what has no writer
        head, tail = _split(graph, refused)
        if not head or not (is_forced or _HEAVY.intersection(map(name_of, head))):
            break
        part, checks = _as_graph(graph, head, tail)
        written, refusals = followed(part, table)
        if not refusals:
            if not (session := Session.of(as_model(written, OPSETS[-1]), threads)):
                break
            run = _Head(session, b, part, checks)
            node = Node("onnxruntime", run, (*part.inputs,), results=part.outputs[checks:], grad_enabled=False)
            return replace(graph, nodes=[node, *tail])
        refused.update([node for node, _ in refusals if node])
    return graph


def _split(graph: Graph, refused: Container[Node]) -> tuple[list[Node], list[Node]]:
    """Draws stay here, where `paddle.seed` reaches them."""
    head, tail, late = list[Node](), list[Node](), set[int]()
    for node in graph.nodes:
        suits = node.function is refuse_any or (node.primitive and not node.primitive.draws and node not in refused)
        if suits and late.isdisjoint(map(id, node.inputs)) and all([is_held(x.dtype) for x in _tensors(node)]):
            head.append(node)
        else:
            tail.append(node)
            late.update(map(id, node.outputs))
    return head, tail


def _tensors(node: Node) -> list[Any]:
    return [*node.inputs, *node.outputs]


def _as_graph(graph: Graph, head: list[Node], tail: list[Node]) -> tuple[Graph, int]:
    """The head, and how many of its first outputs are conditions that must be false."""
    checks = [node.args[0] for node in head if node.function is refuse_any]
    nodes = [node for node in head if node.primitive]
    own = {id(slot) for node in nodes for slot in node.outputs}
    results = [x for x in Graph(tail, [], graph.outputs).captured if id(x) in own]
    read = {id(x) for node in head for x in node.inputs}
    needed = set().union(*map(symbols, sizes_in([(node.args, node.kwargs) for node in nodes])))
    inputs = [x for x in graph.inputs if id(x) in read or any([size.atom in needed for size in sizes_in(x.shape)])]
    return Graph(nodes, distinct(inputs), [*checks, *results], graph.guards), len(checks)


class _Head:
    """It declines what ONNX Runtime would treat in its own way. The calls then give the result or the error."""

    def __init__(self, session: Session, b: Backend, graph: Graph, checks: int) -> None:
        self.session, self.b, self.checks = session, b, checks
        self.shapes = [slot.shape for slot in graph.inputs]
        fed = set().union(*map(symbols, sizes_in(self.shapes)))
        shapes = [slot.shape for node in graph.nodes for slot in node.outputs] + self.shapes
        sizes = {size if is_known(size) else size.key: size for shape in shapes for size in shape}
        self.sizes = [size for size in sizes.values() if symbols(size) <= fed]
        self.is_ever_empty = lru_cache(256)(self._is_ever_empty)

    def _is_ever_empty(self, *shapes: Sequence[int]) -> bool:
        """ONNX Runtime ends the process on some empty tensors, such as an LSTM's."""
        pairs = zip(leaves(self.shapes), leaves(shapes))
        values = {own.atom: size for own, size in pairs if isinstance(own, Unknown) and own.atom}
        return not all([evaluate(size, values) for size in self.sizes])

    def __call__(self, *inputs: Tensor) -> list[Tensor]:
        arrays = [np.asarray(to_host(x), order="C") for x in inputs]
        if self.is_ever_empty(*[x.shape for x in arrays]) or any(map(_has_nan, arrays)):
            raise Declined
        results = self.session.run(arrays)
        if results is None or any(results[: self.checks]):
            raise Declined
        return [wrap(self.b, self.b.from_host(x)) for x in results[self.checks :]]


def _has_nan(x: np.ndarray) -> bool:
    """ONNX leaves it open whether a maximum passes one on."""
    return x.dtype.kind == "f" and math.isnan(x.max())
