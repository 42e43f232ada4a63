"""Running the primitives that write no tape on the backend's bare arrays, in the memory of dead ones where they can."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from paddle_adapter.core import Array, Backend, Tensor, is_known
from paddle_adapter.core.elementwise import Elementwise
from paddle_adapter.core.fused import Fused
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.core.primitive import Creation, Primitive
from paddle_adapter.core.promotion import promote_scalar
from paddle_adapter.graph.kernels import run_kernel
from paddle_adapter.graph.nodes import ArrayNode, Graph, Node, Slot
from paddle_backends.thresholds import LARGE

_VIEWS_OF_ANY_LAYOUT = {"broadcast_view", "column", "permute", "relay", "reshape", "same", "sliced", "with_unit_axes"}
"""The other views depend on how their input lies in memory as users see it, which only a tensor knows."""


def on_arrays(graph: Graph, b: Backend) -> Graph:
    """`graph` with an `ArrayNode` for each node that needs no tensors."""
    if not stays_on(graph, b):
        return graph
    as_tensors = set(map(id, leaves(graph.outputs)))
    chosen = set()
    for node in reversed(graph.nodes):
        # Whoever gets a view as a tensor must see which memory it shares.
        if _can_be_bare(node, b) and not (_is_view(node) and id(node.results) in as_tensors):
            chosen.add(node)
        elif not isinstance(node, ArrayNode):
            as_tensors.update(map(id, node.inputs))
    spare = _spare_buffers(graph, chosen)
    nodes = [_bare(node, b, spare.get(node, [])) if node in chosen else node for node in graph.nodes]
    return replace(graph, nodes=[_with_arrays(node) if isinstance(node, ArrayNode) else node for node in nodes])


def stays_on(graph: Graph, b: Backend) -> bool:
    """Whether its primitives' constants are all on `b`, as their other inputs are."""
    nodes = [node for node in graph.nodes if node.primitive or isinstance(node, ArrayNode)]
    real = [x for node in nodes for x in node.inputs if isinstance(x, Tensor)]
    return b.holds_data and all([x._backend is b for x in real])


def _is_view(node: Node) -> bool:
    return node.primitive is not None and node.primitive.is_view


def _can_be_bare(node: Node, b: Backend) -> bool:
    primitive = node.primitive
    if primitive is None or node.grad_enabled:
        return False
    if isinstance(primitive, Elementwise):
        return _needs_no_promotion(primitive, node)
    if isinstance(primitive, Fused):
        return primitive.name in b.routes
    return node.type in _VIEWS_OF_ANY_LAYOUT if primitive.is_view else type(primitive) in (Primitive, Creation)


def _needs_no_promotion(primitive: Elementwise, node: Node) -> bool:
    dtype = primitive.working_dtype(node.inputs[0].dtype)
    numbers = [x for x in node.args if not isinstance(x, Slot | Tensor)]
    fit = [type(number) in (bool, int, float, complex) and promote_scalar(dtype, number) is dtype for number in numbers]
    return all(fit) and all([x.dtype is dtype for x in node.inputs])


def _spare_buffers(graph: Graph, chosen: set[Node]) -> dict[Node, list[Slot]]:
    """For each node, the inputs that it may overwrite: it reads them last, and nothing else holds their memory."""
    last_readers: dict[int, tuple[Node, Slot] | None] = {}
    for node in graph.nodes:
        holds_nothing = node in chosen and not _is_view(node)
        for source in node.inputs:
            if id(source) in last_readers:
                last_readers[id(source)] = node, source  # type: ignore[assignment]
                if not holds_nothing:
                    del last_readers[id(source)]
        if holds_nothing:
            last_readers.update(dict.fromkeys(map(id, node.outputs)))
    for output in leaves(graph.outputs):
        last_readers.pop(id(output), None)
    spare: dict[Node, list[Slot]] = {}
    for node, slot in filter(None, last_readers.values()):
        spare.setdefault(node, []).append(slot)
    return spare


def _with_arrays(node: Node) -> Node:
    if all([isinstance(source, Slot) for source in node.inputs]):
        return node
    return replace(node, args=mapped(lambda leaf: leaf._array if isinstance(leaf, Tensor) else leaf, node.args))


def _bare(node: Node, b: Backend, spare: list[Slot]) -> ArrayNode:
    primitive: Any = node.primitive
    bare = ArrayNode(node.type, node.function, node.args, node.kwargs, node.results, call=node.call, line=node.line)
    if isinstance(primitive, Fused):
        bare.function, bare.args, bare.results = run_kernel, (primitive, b, None, *node.args), (*node.outputs, None)
        return bare
    if isinstance(primitive, Elementwise):
        _as_elementwise(bare, primitive, b, spare)
    elif node.type == "patched" and any([x is node.args[0] for x in spare]):
        bare.function, bare.is_shielded = partial(_patched_in_place, b), True
    else:
        attributes = primitive.parameters.defaults | node.kwargs
        bare.args, bare.kwargs = primitive.arranged(node.args, [attributes[name] for name in primitive.attributes])
        route, portable = primitive.functions(b, node.args[0].dtype if node.args else None, len(node.args))
        bare.function = portable if route is None else _first_to_answer(route, portable)
        bare.is_shielded = primitive.shielded
    if not all([slot.shape for slot in node.outputs]):
        bare.function = _without_scalars(bare.function, b, isinstance(node.results, Slot))
    return bare


def _as_elementwise(node: ArrayNode, primitive: Elementwise, b: Backend, spare: list[Slot]) -> None:
    out, dtype = node.results, leaves(node.args, (Slot, Tensor))[0].dtype
    plan, size = primitive.plan(b, dtype), math.prod(out.shape) if is_known(*out.shape) else None
    node.function = plan.function
    node.args = tuple([x if isinstance(x, Slot | Tensor) else plan.scalars.of(x) for x in node.args])
    if size is None:
        return
    spare = [x for x in spare if out.shape and is_known(*x.shape) and (x.shape, x.dtype) == (out.shape, out.dtype)]
    if size < plan.below:
        node.function, node.is_shielded = (
            b.small_elementwise(primitive.route, primitive.forward, plan.dtype.label),
            True,
        )
        if spare and size > 1 and b.takes_out(node.function):
            node.kwargs = node.kwargs | {"out": spare[0]}
    elif (
        size >= LARGE
        and any([x is node.args[0] for x in spare])
        and all([isinstance(x, Tensor) and not x.ndim for x in node.args[1:]])
    ):
        node.function = partial(primitive.overwriting, plan)


def _patched_in_place(b: Backend, total: Array, *parts: Array, add_to: Callable[..., None], place: Any) -> Array:
    add_to(b, total, place, *parts)
    return total


def _first_to_answer(route: Callable[..., Any], portable: Callable[..., Any]) -> Callable[..., Any]:
    def run(*args: Any, **kwargs: Any) -> Any:
        result = route(*args, **kwargs) if kwargs else route(*args)
        return portable(*args, **kwargs) if result is NotImplemented else result

    return run


def _without_scalars(function: Callable[..., Any], b: Backend, is_single: bool) -> Callable[..., Any]:
    """A library may give a scalar for a 0-D result."""
    convert = b.as_array if is_single else partial(map, b.as_array)
    return lambda *args, **kwargs: convert(function(*args, **kwargs) if kwargs else function(*args))
