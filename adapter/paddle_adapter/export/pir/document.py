"""NAME.json, from a graph of PIR's ops."""

from __future__ import annotations

import itertools
import json
from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, invalid, to_host
from paddle_adapter.core.nests import leaves
from paddle_adapter.export.pir.attributes import ANYWHERE, CPU, attributes_of, sizes_of, type_of
from paddle_adapter.graph.folding import is_constant
from paddle_adapter.graph.nodes import Graph, Holds, Node, Slot, holds
from paddle_adapter.inference.files.program import NEWEST_VERSION

_LONGEST_LISTED = 64
"""A longer constant goes among the parameters, unless its elements are all equal."""
_DIALECTS = {"combine": 0, "split_vector": 0, "yield": 2}


def _as_floats(values: np.ndarray) -> np.ndarray | None:
    """The program holds numbers as float64, so only those that this keeps exactly can go there."""
    if values.dtype.kind == "c" or (values.dtype.kind in "iu" and values.size and np.abs(values * 1.0).max() >= 2**53):
        return None
    numbers = values.astype("float64").ravel()
    return None if np.isnan(numbers).any() else numbers  # Paddle cannot read a NaN there


class Document:
    """The text of a program, and the parameters that it names."""

    def __init__(self, graph: Graph) -> None:
        self.parameters: dict[str, Tensor] = {}
        self._numbers: dict[int, int] = {}
        self._values, self._arguments, self._regions = itertools.count(1), itertools.count(-1, -1), itertools.count(1)
        self._declarations: list[dict[str, Any]] = []
        self._ops: list[dict[str, Any]] = []
        names = [slot.name for slot in graph.inputs]
        if len(set(names)) < len(names):
            raise invalid(f"The inputs of an export need different names, but have {names}")
        self._taken = set(names)
        for slot in graph.inputs:
            shape = {"#": "1.a_intarray", "D": sizes_of(slot.shape)}
            self._add("data", [], {"name": slot.name, "shape": shape, "dtype": slot.dtype, "place": ANYWHERE}, [slot])
        for column, (source, number) in enumerate(zip(graph.outputs, self._results(graph))):
            self._add(
                "fetch", [number], {"name": self._unique(f"fetch_name_{column}"), "col": column}, [_another(source)]
            )
            self._ops[-1]["OA"] += attributes_of("fetch", {"persistable": [True]})
        block = {"#": "block_0", "args": [], "ops": [*self._declarations, *self._ops]}
        header = {"magic": "pir", "trainable": True, "version": NEWEST_VERSION}
        document = {"base_code": header, "program": {"regions": [{"#": "region_0", "blocks": [block]}]}}
        self.text = json.dumps(document, separators=(",", ":")).encode()

    def _unique(self, name: str) -> str:
        names = itertools.chain([name], (f"{name}_{count}" for count in itertools.count(1)))
        self._taken.add(name := next(one for one in names if one not in self._taken))
        return name

    def _add(self, name: str, inputs: list[int], attributes: dict[str, Any], results: Sequence[Any]) -> int:
        """Add one op, and give the number of its last result."""
        numbers = [next(self._values) for _ in results]
        self._numbers.update({id(x): number for x, number in zip(results, numbers) if isinstance(x, Slot)})
        stops = [all([x.stop_gradient for x in leaves(result)]) for result in results]
        self._ops.append(
            {
                "#": f"{_DIALECTS.get(name, 1)}.{name.removesuffix('_vector')}",
                "A": attributes_of(name, attributes),
                "I": [{"%": number} for number in inputs],
                "O": [{"%": number, "TT": type_of(x)} for x, number in zip(results, numbers)],
                "OA": attributes_of(name, {"stop_gradient": stops} if results else {}),
            }
        )
        return numbers[-1] if numbers else 0

    def _number(self, source: Any) -> int:
        if source is None:
            return 0
        if isinstance(source, list):
            return self._add("combine", list(map(self._number, source)), {}, [source])
        if id(source) in self._numbers:
            return self._numbers[id(source)]
        return (is_constant(source) and self._constant(source)) or self._parameter(source)

    def _constant(self, x: Tensor) -> int | None:
        """Each reader gets its own, as Paddle's passes expect."""
        values, typed = to_host(x), {"dtype": x.dtype, "place": ANYWHERE}
        if values.ndim == 1 and x.dtype.label == "int64" and values.size <= _LONGEST_LISTED:
            return self._add("full_int_array", [], typed | {"value": values.tolist(), "place": CPU}, [x])
        if (numbers := _as_floats(values)) is None:
            return None
        if (numbers.view("int64") == numbers[:1].view("int64")).all():
            shape, value = {"#": "1.a_intarray", "D": sizes_of(x._shape)}, numbers[0] if numbers.size else 0.0
            return self._add("full", [], typed | {"shape": shape, "value": value}, [x])
        if numbers.size > _LONGEST_LISTED or x.dtype.label not in ("float32", "float64", "int32", "int64"):
            return None
        return self._add("assign_value", [], typed | {"shape": sizes_of(x._shape), "values": numbers.tolist()}, [x])

    def _parameter(self, x: Tensor) -> int:
        name = self._unique(f"constant_{len(self.parameters)}" if is_constant(x) else x.name)
        self.parameters[name], number, stops = x, next(self._values), int(x.stop_gradient)
        self._numbers[id(x)] = number
        output = {"%": number, "TT": type_of(x)}
        op = {"#": "p", "A": [0, 1, 1, name], "DA": [], "O": output, "OA": [1, stops, 1 - stops], "QA": []}
        self._declarations.append(op)
        return number

    def _node(self, node: Node) -> None:
        inputs = [self._number(source) for source in node.args if not isinstance(source, Graph)]
        regions = list(map(self._region, node.graphs))
        results = list(node.results) if isinstance(node.results, tuple) else [node.results]
        last = self._add(node.type, inputs, node.kwargs, results)
        if regions:
            self._ops[-1]["regions"] = regions
        for number, result in enumerate(results, last - len(results) + 1):
            if isinstance(result, list):
                self._add("split_vector", [number], {}, result)

    def _results(self, graph: Graph) -> list[int]:
        """Add the nodes of `graph`. Paddle hands on the very memory of a result, so each must be new."""
        for node in graph.nodes:
            self._node(node)
        fresh, numbers = {id(slot) for node in graph.nodes for slot in node.outputs}, []
        for source in graph.outputs:
            number = self._number(source)
            is_inline = isinstance(source, Tensor) and id(source) not in self._numbers
            if id(source) not in fresh and not is_inline and holds(source) is Holds.TENSOR:
                number = self._add("assign", [number], {}, [_another(source)])
            fresh.discard(id(source))
            numbers.append(number)
        return numbers

    def _region(self, graph: Graph) -> dict[str, Any]:
        outer, self._ops, count = self._ops, [], next(self._regions)
        self._numbers.update(zip(map(id, graph.inputs), self._arguments))
        arguments = [{"#": self._numbers[id(slot)], "TT": type_of(slot)} for slot in graph.inputs]
        self._add("yield", self._results(graph), {}, [])
        block, self._ops = {"#": f"block_{count}", "args": arguments, "ops": self._ops}, outer
        return {"#": f"region_{count}", "blocks": [block]}


def _another(source: Any) -> Any:
    """What describes a copy. A tensor does, since `_add` numbers only slots."""
    return copy(source) if isinstance(source, Slot) else source
