"""Turning an exported program into a graph of our public calls.

PIR has ops that write in place. Here a write gives the value a new slot, which a branch or loop hands back, so no
node changes a tensor.
"""

from __future__ import annotations

import math
from collections import ChainMap
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any, NamedTuple

from paddle_adapter.core import Backend, DataType, Tensor, as_dtype, as_shape, full_on, invalid, unsupported
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.selection import current_backend, use_backend
from paddle_adapter.graph.control import branch, loop
from paddle_adapter.graph.nodes import Graph, Holds, Node, Slot, Source, holds, leading_to
from paddle_adapter.graph.own_gradients import lost_backward, py_layer, py_layer_node
from paddle_adapter.inference.files.model import ExportedModel
from paddle_adapter.inference.files.program import MOST_OPS, Block, Declared, Op, blaming, declared, gradient_stops
from paddle_adapter.inference.literals import LONGEST_LITERAL, READERS, Literal
from paddle_adapter.inference.operators import row_of
from paddle_adapter.inference.operators.row import Row, unchanged

_WRITTEN_INPUT = {"assign_out_": 1, "array_pop": 0, "batch_norm_": None, "sync_batch_norm_": None, "share_data_": None}
_MOST_READS = 5 * MOST_OPS


class Translation(NamedTuple):
    feeds: list[Slot]
    nodes: list[Node]
    fetches: dict[str, Source]


def _written_input(op: Op) -> int | None:
    return _WRITTEN_INPUT.get(op.name, 0 if op.name.endswith("_") and op.inputs else None)


class _Translator:
    def __init__(self, model: ExportedModel, parameters: Mapping[str, Source], b: Backend, trains: bool) -> None:
        self.parameters, self.b, self.trains = parameters, b, trains
        self.stops = gradient_stops(model.block) if trains else set()
        self.feeds: list[Slot] = []
        self.fetches: dict[str, Source] = {}
        self.nodes: list[Node] = []
        self.reads = 0
        self.values: MutableMapping[int, Any] = {0: None}
        self.variable: dict[int, int] = {}
        """For the result of a write, the value that was written to: both name one variable."""
        self.read = {value for op in model.block.walk() for value in op.inputs}
        saved = {n.outputs[0][0] for n in model.block.walk() if n.name == "parameter" and n.attributes["is_saved"]}
        for op in model.block.walk():
            if (at := _written_input(op)) is not None:
                target = self.variable[op.outputs[0][0]] = self.variable.get(op.inputs[at], op.inputs[at])
                if target in saved:
                    raise unsupported(f"{model.source} changes a parameter in each run, with the op {op.name}")

    def value(self, number: int) -> Any:
        try:
            value = self.values[self.variable.get(number, number)]
        except KeyError:
            raise ValueError(f"an op reads the value %{number}, which nothing before it gives") from None
        self.reads += len(value) if type(value) is list else 1
        if self.reads > _MOST_READS:
            raise ValueError(f"its ops have more inputs than the limit of {_MOST_READS}")
        return value

    def bind(self, outputs: Sequence[tuple[int, Any]], results: Sequence[Any]) -> None:
        for (number, _), result in zip(outputs, results, strict=True):
            if number:
                self.values[self.variable.get(number, number)] = result

    def tensors(self, value: Any) -> Any:
        if type(value) is list:
            return list(map(self.tensors, value))
        return value.on(self.b) if type(value) is Literal else value

    def numbers(self, value: Any, kind: str) -> Any:
        """An input as Python numbers: now if it is constant, and otherwise by a node."""
        if type(value) is Literal:
            return value.read(kind)
        if type(value) is list:
            return [self.numbers(item, "int") for item in value]
        if value is None:
            return None
        numbers = Slot(kind, Declared((), DataType.INT64, content=Holds.NUMBERS))
        return self.add(f"as_{kind}", READERS[kind], (value,), {}, numbers).results

    def add(self, label: str, function: Any, args: Sequence[Any], kwargs: dict[str, Any], results: Any) -> Node:
        self.nodes.append(Node(label, function, (*args,), kwargs, results, grad_enabled=self.trains, traceable=True))
        return self.nodes[-1]

    def slots(self, outputs: Sequence[tuple[int, Any]]) -> list[Any]:
        def slots_for(name: str, like: Any) -> Any:
            return [slots_for(name, one) for one in like] if type(like) is list else Slot(name, like)

        return [slots_for(f"%{number}", declared(kind)) for number, kind in outputs]

    def call(self, op: Op, row: Row) -> None:
        args, kwargs = [], {}
        for at, (name, keyword, kind) in enumerate(row.inputs):
            if kind == "unused":
                continue
            if at < len(op.inputs):
                value = self.value(op.inputs[at])
                value = self.numbers(value, kind) if kind else self.tensors(value)
            else:  # earlier versions of the format have some inputs as attributes
                value = op.attributes[name]
            if keyword:
                kwargs[keyword] = value
            else:
                args.append(value)
        for name, keyword, kind in row.attributes:
            if kind != "optional" or name in op.attributes:
                kwargs[keyword or name] = op.attributes[name]
        for at, (number, _) in enumerate(op.outputs):
            if at >= row.results and number and number in self.read:
                raise unsupported(f"The model reads result {at} of {op.name}, which paddle-adapter does not compute")
        outputs = op.outputs[: row.results]
        if row.function is unchanged:
            return self.bind(outputs, args[:1])
        slots = self.slots(outputs)
        results = slots[0] if row.results == 1 else slots
        node = self.add(op.name.removesuffix("_"), row.function, args, kwargs, results)
        node.has_effect = not row.results or (self.trains and row.moves_state(**kwargs))
        self.bind(outputs, slots)

    def filled(self, op: Op) -> Any:
        value, dtype = op.attributes["value"], as_dtype(op.attributes["dtype"])
        if op.name == "full_int_array":
            numbers = Literal(list(map(int, value)), dtype, (len(value),))
            return numbers if len(value) <= LONGEST_LITERAL else numbers.on(self.b)
        shape = as_shape(op.attributes["shape"], "full")
        if not isinstance(value, int | float | complex):
            raise invalid("the value of a full is no number")
        if math.prod(shape) <= LONGEST_LITERAL:
            return Literal(value, dtype, shape)
        return self.add("full", _full, (shape, value, dtype), {}, self.slots(op.outputs)[0]).results

    def written_in(self, op: Op) -> list[int]:
        """The variables from outside that the blocks of `op` write to."""
        inner = [inner for block in op.blocks for inner in block.walk() if _written_input(inner) is not None]
        return [
            number for number in dict.fromkeys([self.variable[n.outputs[0][0]] for n in inner]) if number in self.values
        ]

    def like(self, number: int) -> Slot:
        value = self.tensors(self.values[number])
        shape = value.shape if isinstance(value, Slot) else value._shape
        return Slot(f"%{number}", Declared(shape, value.dtype, content=holds(value)))

    def graph(self, block: Block, written: Sequence[int], carried: Sequence[Slot] = ()) -> Graph:
        outer = self.nodes, self.values
        self.nodes, self.values = [], ChainMap(dict(zip(written, carried)), self.values)
        arguments = self.slots(block.arguments)
        self.bind(block.arguments, arguments)
        results = self.tensors([*self.follow(block), *[self.values[number] for number in written]])
        nodes = leading_to(self.nodes, leaves(results))
        self.nodes, self.values = outer
        return Graph(nodes, [*arguments, *carried], results)

    def control_flow(self, op: Op) -> None:
        written, inputs = self.written_in(op), self.tensors(list(map(self.value, op.inputs)))
        if op.name == "if":
            (condition,), (first, second) = inputs, [self.graph(block, written) for block in op.blocks]
            node = Node("cond", branch, (condition, first, second), results=[])
        else:
            (block,), before = op.blocks, self.tensors([self.values[number] for number in written])
            body = self.graph(block, written, list(map(self.like, written)))
            # PIR's body yields the next condition first, so that is one more variable of the loop.
            state = [Slot("goes_on", Declared((), DataType.BOOL)), *body.inputs]
            graphs = Graph([], state, state[:1]), Graph(body.nodes, state, body.outputs)
            node = Node("while_loop", loop, (*graphs, *inputs, *before), results=[None])
        node.grad_enabled = self.trains
        results = [*self.slots(op.outputs), *map(self.like, written)]
        node.results += results
        node.has_effect = any([inner.has_effect for part in node.graphs for inner in part.nodes])
        self.nodes.append(node)
        self.bind([*op.outputs, *[(number, None) for number in written]], results)

    def py_layer(self, op: Op) -> None:
        """For inference its ops join the others. In training, gradients must not follow them."""
        (block,), inputs = op.blocks, self.tensors(list(map(self.value, op.inputs)))
        if not self.trains:
            return self.bind(op.outputs, self.follow(block))
        written, self.trains = self.written_in(op), False
        forward, self.trains = self.graph(block, written), True
        node = py_layer_node(py_layer, forward, lost_backward, leaves(inputs, Slot | Tensor))
        node.results = [*self.slots(op.outputs), *map(self.like, written)]
        self.nodes.append(node)
        self.bind([*op.outputs, *[(number, None) for number in written]], node.results)

    def stop_gradient(self, number: int) -> None:
        value = self.values.get(self.variable.get(number, number))
        if isinstance(value, Slot) and value.dtype.kind in "fc":
            stopped = self.like(self.variable.get(number, number))
            stopped.stops_gradient = True
            self.bind([(number, None)], [self.add("detach", Tensor.detach, (value,), {}, stopped).results])

    def follow(self, block: Block) -> list[Any]:
        """Add the block's nodes, and give what it yields."""
        for op in block.ops:
            name, attributes = op.name, op.attributes
            if name in ("full", "full_", "full_int_array"):
                self.bind(op.outputs, [self.filled(op)])
            elif name == "parameter":
                self.bind(op.outputs, [self.parameters.get(attributes["name"])])
            elif name in ("data", "feed"):
                self.feeds.append(Slot(str(attributes["name"]), declared(op.outputs[0][1])))
                self.feeds[-1].is_feed = True
                self.bind(op.outputs, self.feeds[-1:])
            elif name in ("fetch", "builtin.shadow_output"):
                result = self.tensors(self.value(op.inputs[0]))
                if not isinstance(result, Slot | Tensor):
                    raise ValueError("one of its outputs is no tensor")
                self.fetches[str(attributes["name" if name == "fetch" else "output_name"])] = result
                self.bind(op.outputs, [result] * len(op.outputs))
            elif name == "builtin.combine":
                self.bind(op.outputs, [[_single(self.value(number)) for number in op.inputs]])
            elif name == "builtin.split":
                self.bind(op.outputs, self.value(op.inputs[0]))
            elif name == "builtin.slice":
                self.bind(op.outputs, [self.value(op.inputs[0])[attributes["index"]]])
            elif name in ("if", "while"):
                self.control_flow(op)
            elif name == "pylayer":
                self.py_layer(op)
            elif name == "cf.yield":
                return list(map(self.value, op.inputs))
            else:
                self.call(op, row_of(name))  # type: ignore[arg-type]
            for number, kind in op.outputs:
                if number in self.stops and kind["#"] == "0.t_dtensor":
                    self.stop_gradient(number)
        return []


def _single(value: Any) -> Any:
    if type(value) is list:  # vectors of vectors would let a small file grow exponentially
        raise ValueError("it combines a vector into a vector")
    return value


def _full(shape: tuple[int, ...], value: Any, dtype: DataType) -> Tensor:
    return full_on(current_backend(), shape, value, dtype)


def translate(
    model: ExportedModel, parameters: Mapping[str, Source], b: Backend, *, trains: bool = True
) -> Translation:
    """The calls that the outputs need. Those `parameters` that are plain tensors count as constants."""
    with blaming(model.source), eagerly(), use_backend(b):
        translator = _Translator(model, parameters, b, trains)
        translator.follow(model.block)
        if not translator.fetches:
            raise ValueError("it has no outputs")
        nodes = leading_to(translator.nodes, translator.fetches.values())
    return Translation(translator.feeds, nodes, translator.fetches)
