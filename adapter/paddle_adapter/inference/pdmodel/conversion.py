"""From ops that write to named variables to PIR, where each value is given once.

Each write makes a new value. A branch or loop yields the outer variables that it writes.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from paddle_adapter.core import unsupported
from paddle_adapter.inference.files.parameters import DTYPE_CODES
from paddle_adapter.inference.files.program import DEEPEST_NESTING, Block, Op, tensor_type, vector_type
from paddle_adapter.inference.files.releases import name_in
from paddle_adapter.inference.pdmodel.description import (
    ARRAY,
    DENSE,
    MOST_ENTRIES,
    OldBlock,
    OldOp,
    OldProgram,
    Variable,
    describe,
)
from paddle_adapter.inference.pdmodel.rename import Rename, Use
from paddle_adapter.inference.pdmodel.renames import BROADCAST_BY_AXIS, GAVE_NO_SCALARS, RENAMES, unknown_part

_BRANCHES = ("conditional_block", "conditional_block_infer")
_NOT_COMPUTED = -1
_ANY = Variable(DENSE, 5, [], persistable=False, stop_gradient=True)


def _type(variable: Variable, *, any_size: bool = False) -> Any:
    if variable.dtype not in DTYPE_CODES:
        raise unsupported(f"The model has a tensor of the type with the code {variable.dtype}")
    shape = [-1] * len(variable.shape) if any_size else variable.shape
    return tensor_type(DTYPE_CODES[variable.dtype], shape, is_array=variable.kind == ARRAY)


def _reads(op: OldOp) -> list[str]:
    """A branch or loop also lists all that its block reads, which is left out here."""
    slots = [slot for name, slot in op.inputs.items() if "sub_block" not in op.attributes or name.startswith("Cond")]
    return [name for slot in slots for name in slot.names]


def _writes(op: OldOp) -> list[str]:
    return [name for names in op.outputs.values() for name in names]


class _Converter:
    def __init__(self, program: OldProgram) -> None:
        self.blocks, self.release = dict(enumerate(program.blocks)), program.release
        self.numbers, self.size = count(1), 0
        self.ops: list[Op] = []
        self.values: ChainMap[str, int] = ChainMap()
        self.variables: ChainMap[str, Variable] = ChainMap(program.blocks[0].variables)
        self.read = {name for block in program.blocks for op in block.ops for name in _reads(op)}
        self.stopped: set[int] = {0}
        self.used: set[int] = set()
        self.parameters: dict[str, int] = {}
        self.writes: dict[int, list[str]] = {}
        self.entered = {0}

    # Values

    def emit(
        self,
        name: str,
        inputs: list[int],
        types: Sequence[Any],
        attributes: dict[str, Any],
        blocks: Sequence[Block] = (),
        stops: Sequence[bool] = (),
    ) -> list[int]:
        self.size += 1 + len(inputs) + len(types)
        if self.size > 2 * MOST_ENTRIES:
            raise ValueError(f"its ops have more inputs and outputs than the limit of {2 * MOST_ENTRIES}")
        outputs = [(next(self.numbers), kind) for kind in types]
        stops = stops or [not blocks and self.stopped.issuperset(inputs)] * len(types)
        self.stopped.update([number for (number, _), flag in zip(outputs, stops) if flag])
        self.ops.append(Op(name, inputs, outputs, attributes, list(blocks), stops))
        return [number for number, _ in outputs]

    def constant(self, value: Any) -> int:
        dtype = "float64" if isinstance(value, float) else "int64"
        name, shape = ("full_int_array", [len(value)]) if isinstance(value, list) else ("full", [1])
        return self.emit(name, [], [tensor_type(dtype, shape)], {"value": value, "dtype": dtype, "shape": shape})[0]

    def value(self, name: str) -> int:
        if name not in self.values and self.variables[name].kind != ARRAY:
            raise ValueError(f"an op reads the variable {name[:100]}, which nothing before it gives")
        if (number := self.value_or_blank(name)) == _NOT_COMPUTED:
            raise unsupported(f"The model reads {name[:100]}, a by-product that paddle-adapter does not compute")
        return number

    def value_or_blank(self, name: str) -> int:
        """An array starts empty. So does a tensor that only a branch or a loop gives."""
        if name in self.values:
            self.used.add(self.values[name])
            return self.values[name]
        variable = self.variables[name]
        if variable.kind == ARRAY:
            return self.emit("create_array", [], [_type(variable)], {})[0]
        shape = [0] * len(variable.shape)
        kind = _type(variable._replace(shape=shape))
        return self.emit("full", [], [kind], {"value": 0, "shape": shape, "dtype": DTYPE_CODES[variable.dtype]})[0]

    def assign(self, names: Iterable[str], numbers: Iterable[int]) -> None:
        for name, number in zip(names, numbers, strict=True):
            if name in self.parameters and (self.parameters[name] in self.used or len(self.values.maps) > 1):
                raise unsupported(f"The model changes a parameter in each run: {name[:100]}")
            self.values[name] = number

    # Ordinary ops

    def argument(self, op: OldOp, alternatives: Sequence[str], attributes: dict[str, Any]) -> int:
        for name in alternatives:
            if slot := op.inputs.get(name.removesuffix("*")):
                if not (slot.is_list or name.endswith("*")):
                    return self.value(slot.names[0])
                kind = vector_type([_type(self.variables[part]) for part in slot.names])
                return self.emit("builtin.combine", list(map(self.value, slot.names)), [kind], {})[0]
            if name in attributes:
                return self.constant(attributes[name])
        return 0

    def aligned(self, op: OldOp, operands: list[int]) -> list[int]:
        """Broadcasting started at the op's `axis`, where now it lines up the last axes."""
        rank = max([len(self.variables[name].shape) for name in _reads(op)])
        types = [_type(self.variables[op.inputs[slot].names[0]]._replace(shape=[-1] * rank)) for slot in "XY"]
        return self.emit("earlier.aligned", operands, types, op.attributes)

    def call(self, op: OldOp, rename: Rename) -> None:
        attributes = rename.attributes_for(op)
        inputs = [self.argument(op, alternatives, attributes) for alternatives in rename.inputs]
        if op.type in BROADCAST_BY_AXIS and attributes.get("axis", -1) != -1:
            inputs = self.aligned(op, inputs)

        def lacks_an_axis(name: str) -> bool:
            """Before Paddle 2.5, a single number had the shape [1]."""
            return op.type in GAVE_NO_SCALARS and self.variables[name].shape == [1]

        def type_of(name: str) -> Any:
            return _type(self.variables[name]._replace(shape=[]) if lacks_an_axis(name) else self.variables[name])

        results = [(op.outputs.get(slot.removesuffix("*"), []), slot.endswith("*")) for slot in rename.outputs]
        types = [
            vector_type(list(map(type_of, names))) if is_list else type_of(names[0]) if names else _type(_ANY)
            for names, is_list in results
        ]
        stops = [all([self.variables[name].stop_gradient for name in names]) for names, _ in results]
        numbers = self.emit(name_in(self.release, rename.name), inputs, types, attributes, stops=stops)
        self.values.update({name: _NOT_COMPUTED for name in _writes(op) if name not in self.parameters})
        for (names, is_list), number in zip(results, numbers):
            parts = self.emit("builtin.split", [number], list(map(type_of, names)), {}) if is_list else [number]
            for name, part in zip(names, parts):
                if lacks_an_axis(name) and self.variables[name].kind == DENSE:
                    whole = {"start_axis": 0, "stop_axis": -1}
                    (part,) = self.emit("flatten", [part], [_type(self.variables[name])], whole)
                self.assign([name], [part])

    def lacked(self, op: OldOp, name: str) -> None:
        """Keep an op that has no row, so that all such are reported together."""
        names = _writes(op)
        self.values.update(zip(names, self.emit(f"pdmodel.{name}", [], [_type(_ANY)] * len(names), {})))

    # Branches and loops

    def written_by(self, index: int, depth: int = 1) -> list[str]:
        """The variables from outside that a block writes to, and that some op reads."""
        if depth > DEEPEST_NESTING:
            raise ValueError(f"its branches and loops nest more than {DEEPEST_NESTING} deep")
        if index not in self.writes:
            block, names = self.blocks[index], []
            for op in block.ops:
                if "sub_block" in op.attributes:
                    names += self.written_by(self.enter(op), depth + 1)
                else:
                    names += _writes(op)
            outer = [name for name in names if name in self.read and name not in block.variables]
            self.writes[index] = [name for name in dict.fromkeys(outer) if name not in self.parameters]
        return self.writes[index]

    def enter(self, op: OldOp) -> int:
        if (index := op.attributes["sub_block"]) in self.entered:
            raise ValueError(f"its block {index} belongs to more than one op")
        self.entered.add(index)
        return index

    @contextmanager
    def inside(self, arguments: Sequence[str] = ()) -> Iterator[Block]:
        block = Block([(next(self.numbers), kind) for kind in self.carried_types(arguments)], [])
        outer = self.ops, self.values, self.variables
        self.ops = block.ops
        self.values = self.values.new_child({name: number for name, (number, _) in zip(arguments, block.arguments)})
        yield block
        self.ops, self.values, self.variables = outer

    def carried_types(self, names: Sequence[str]) -> list[Any]:
        """The file gives a variable one shape, though each write may bring another."""
        return [_type(self.variables[name], any_size=True) for name in names]

    def body(self, old: OldBlock, results: Sequence[str], arguments: Sequence[str] = ()) -> Block:
        with self.inside(arguments) as block:
            self.variables = self.variables.new_child(old.variables)
            self.follow(old.ops)
            self.emit("cf.yield", list(map(self.value_or_blank, results)), [], {})
        return block

    def branch(self, op: OldOp) -> None:
        if not op.attributes["is_scalar_condition"]:
            return self.lacked(op, f"{op.type} without is_scalar_condition")
        index, condition = op.attributes["sub_block"], self.value(op.inputs["Cond"].names[0])
        written = self.written_by(index)
        blocks = [self.body(self.blocks[index], written), self.body(OldBlock({}, []), written)]
        self.assign(written, self.emit("if", [condition], self.carried_types(written), {}, blocks))

    def select(self, op: OldOp) -> None:
        choices, results = op.inputs["X"].names, op.outputs["Out"]
        if len(choices) != 2:
            return self.lacked(op, f"select_input of {len(choices)} inputs")
        blocks = [self.body(OldBlock({}, []), [name]) for name in reversed(choices)]
        mask = self.value(op.inputs["Mask"].names[0])
        (condition,) = self.emit("cast", [mask], [tensor_type("bool", [-1])], {"dtype": "bool"})
        self.assign(results, self.emit("if", [condition], self.carried_types(results), {}, blocks))

    def loop(self, op: OldOp) -> None:
        index, condition = op.attributes["sub_block"], op.inputs["Condition"].names[0]
        carried = self.written_by(index)
        inputs = [self.value(condition), *map(self.value_or_blank, carried)]
        block = self.body(self.blocks[index], [condition, *carried], carried)
        self.assign(carried, self.emit("while", inputs, self.carried_types(carried), {}, [block]))

    def py_layer(self, op: OldOp) -> None:
        index = op.attributes["sub_block"]
        inputs = [self.value(name) for slot in op.inputs.values() for name in slot.names]
        written = self.written_by(index)
        block = self.body(self.blocks[index], written)
        self.assign(written, self.emit("pylayer", inputs, self.carried_types(written), {}, [block]))

    # Whole blocks

    def follow(self, ops: Sequence[OldOp]) -> None:
        for op in ops:
            if op.type in _BRANCHES:
                self.branch(op)
            elif op.type == "while":
                self.loop(op)
            elif op.type == "pylayer":
                self.py_layer(op)
            elif op.type == "select_input":
                self.select(op)
            elif op.type == "assign":  # its input may be one that no branch has written
                self.assign(op.outputs["Out"], [self.value_or_blank(op.inputs["X"].names[0])])
            elif entry := RENAMES.get(op.type):
                op = op._replace(inputs=op.inputs | _array_written(op))
                rename = entry if isinstance(entry, Rename) else entry(Use(op, self.variables))
                if part := unknown_part(op, rename):
                    self.lacked(op, f"{op.type} with {part}")
                else:
                    self.call(op, rename)
            else:
                self.lacked(op, op.type)

    def add_parameters(self) -> None:
        variables = [item for block in self.blocks.values() for item in block.variables.items()]
        saved = {name: variable for name, variable in variables if variable.persistable and variable.kind == DENSE}
        ops = [op for block in self.blocks.values() for op in block.ops]
        statistics = {name for op in ops for name in _writes(op)}
        for name, variable in saved.items():
            is_float = "float" in DTYPE_CODES.get(variable.dtype, "")
            trains = is_float and not variable.stop_gradient and name not in statistics
            attributes = {"name": name, "is_saved": True, "trains": trains}
            (self.parameters[name],) = self.emit("parameter", [], [_type(variable)], attributes, stops=[not trains])
        self.values.update(self.parameters)

    def program(self) -> Block:
        self.add_parameters()
        ops = self.blocks[0].ops
        for op in ops:
            if "sub_block" in op.attributes:
                self.written_by(self.enter(op))
        for (name,) in [op.outputs["Out"] for op in _by_column(ops, "feed")]:
            variable = self.variables[name]
            self.assign([name], self.emit("data", [], [_type(variable)], {"name": name}, (), [variable.stop_gradient]))
        self.follow([op for op in ops if op.type not in ("feed", "fetch")])
        fetched = set()
        for at, (name,) in enumerate([op.inputs["X"].names for op in _by_column(ops, "fetch")]):
            self.emit("fetch", [self.value(name)], [], {"name": f"{name}@{at}" if name in fetched else name})
            fetched.add(name)
        return Block([], self.ops)


def _by_column(ops: Sequence[OldOp], kind: str) -> list[OldOp]:
    return sorted([op for op in ops if op.type == kind], key=lambda op: op.attributes["col"])


def _array_written(op: OldOp) -> dict[str, Any]:
    """`write_to_array` changes the array that it names as its output."""
    return {"Out": op.inputs["X"]._replace(names=op.outputs["Out"])} if op.type == "write_to_array" else {}


def parse_old_program(data: bytes) -> Block:
    """The outermost block."""
    return _Converter(describe(data)).program()
