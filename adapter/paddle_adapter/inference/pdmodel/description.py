"""The file itself: a ProgramDesc message, read into plain Python."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.message import DecodeError

from paddle_adapter.inference.files.program import MOST_OPS
from paddle_adapter.inference.files.releases import Release

MOST_ENTRIES = 5 * MOST_OPS
"""Of variables, and of the names that ops read and write."""
_MOST_PARTS = 256
"""Of one op's attributes, inputs or outputs."""

# The fields that we read, as `name:number:type`, where `*` repeats. A message in a list stays bytes until it has been
# counted, since two bytes of a file would otherwise take hundreds in memory. Text does too, as it need not be UTF-8.
_SCHEMA = {
    "Program": "blocks:1:*bytes version:4:Version",
    "Version": "number:1:int64",
    "Block": "variables:3:*bytes ops:4:*bytes",
    "Variable": "name:1:bytes type:2:Type persistable:3:bool stop_gradient:6:bool",
    "Type": "kind:1:int32 tensor:3:Dense array:4:Dense",
    "Dense": "layout:1:Layout",
    "Layout": "dtype:1:int32 sizes:2:*int64",
    "Op": "inputs:1:*bytes outputs:2:*bytes type:3:bytes attributes:4:*bytes",
    "Slot": "name:1:bytes variables:2:*bytes",
    "Attribute": """name:1:bytes kind:2:int32 int:3:int32 float:4:float text:5:bytes ints:6:*int32 floats:7:*float
        texts:8:*bytes bool:10:bool bools:11:*bool block:12:int32 long:13:int64 blocks:14:*int32 longs:15:*int64
        doubles:16:*double variable:17:bytes variables:18:*bytes double:19:double scalar:20:bytes scalars:21:*bytes""",
    "Scalar": "kind:1:int32 bool:2:bool long:3:int64 double:4:double complex:5:Complex",
    "Complex": "real:1:double imag:2:double",
}
_ATTRIBUTE_FIELDS = """int float text ints floats texts bool bools block long blocks longs doubles variable variables
double scalar scalars""".split()  # noqa: SIM905
"""The field that holds each kind of attribute."""
DENSE, ARRAY = 7, 13
"""The kinds of variable that hold a tensor, and an array of tensors."""


class Variable(NamedTuple):
    kind: int
    dtype: int
    shape: list[int]
    persistable: bool
    stop_gradient: bool


class Slot(NamedTuple):
    """The variables at one named input of an op."""

    names: list[str]
    is_list: bool = False
    """Whether the file says so, which it does only for an attribute that is given as tensors."""


class OldOp(NamedTuple):
    type: str
    inputs: dict[str, Slot]
    """With the attributes that are given as tensors. Empty ones are left out."""
    outputs: dict[str, list[str]]
    attributes: dict[str, Any]


class OldBlock(NamedTuple):
    variables: dict[str, Variable]
    ops: list[OldOp]


class OldProgram(NamedTuple):
    blocks: list[OldBlock]
    release: Release


@cache
def _messages() -> dict[str, Any]:
    """Built from a descriptor, since generated code works with only some versions of the library."""
    Field = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="paddle_adapter/pdmodel.proto", package="paddle_adapter")
    for title, fields in _SCHEMA.items():
        message = file.message_type.add(name=title)
        for name, number, kind in [field.split(":") for field in fields.split()]:
            label = Field.LABEL_REPEATED if kind.startswith("*") else Field.LABEL_OPTIONAL
            field = message.field.add(name=name, number=int(number), label=label)
            if kind in _SCHEMA:
                field.type, field.type_name = Field.TYPE_MESSAGE, f".paddle_adapter.{kind}"
            else:
                field.type = getattr(Field, f"TYPE_{kind.lstrip('*').upper()}")
    return {name.partition(".")[2]: made for name, made in message_factory.GetMessages([file]).items()}


def _parsed(title: str, data: bytes) -> Any:
    return _messages()[title].FromString(data)


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def _scalar(data: bytes) -> Any:
    scalar = _parsed("Scalar", data)
    return (None, scalar.bool, scalar.long, scalar.double, complex(scalar.complex.real, scalar.complex.imag))[
        scalar.kind
    ]


class _Reader:
    def __init__(self) -> None:
        self.left = {"ops": MOST_OPS, "blocks": MOST_OPS, "variables": MOST_ENTRIES, "inputs and outputs": MOST_ENTRIES}
        self.limits = dict(self.left)
        self.attribute = cache(self._attribute)  # most are the same in many ops

    def counted(self, items: Sequence[bytes], what: str) -> Sequence[bytes]:
        self.left[what] -= len(items)
        if self.left[what] < 0:
            raise ValueError(f"it is over the limit of {self.limits[what]} {what}")
        return items

    def names(self, items: Sequence[bytes]) -> list[str]:
        return list(map(_text, self.counted(items, "inputs and outputs")))

    def _attribute(self, data: bytes) -> tuple[str, Any]:
        attribute = _parsed("Attribute", data)
        name, field = _text(attribute.name), _ATTRIBUTE_FIELDS[attribute.kind]
        if name == "op_callstack":  # most of an old file
            return name, None
        value, is_list = getattr(attribute, field), field.endswith("s")
        if field.startswith("variable"):
            return name, Slot(self.names(value if is_list else [value]), is_list)
        if read := {"text": _text, "scalar": _scalar}.get(field.removesuffix("s")):
            return name, list(map(read, value)) if is_list else read(value)
        return name, list(value) if is_list else value

    def slots(self, items: Sequence[bytes]) -> dict[str, list[str]]:
        slots = [_parsed("Slot", data) for data in items]
        return {_text(slot.name): self.names(slot.variables) for slot in slots if slot.variables}

    def op(self, data: bytes) -> OldOp:
        op = _parsed("Op", data)
        if max(len(op.inputs), len(op.outputs), len(op.attributes)) > _MOST_PARTS:
            raise ValueError(f"an op has more than {_MOST_PARTS} attributes or named inputs")
        inputs, attributes = {name: Slot(names) for name, names in self.slots(op.inputs).items()}, {}
        for name, value in map(self.attribute, op.attributes):
            if type(value) is Slot:
                self.counted(value.names, "inputs and outputs")  # type: ignore[arg-type]
                inputs[name] = value
            else:
                attributes[name] = value
        if op.type == b"pylayer":  # its backward block, if there is one, is left out
            attributes["sub_block"] = attributes["blocks"][0]
        return OldOp(_text(op.type), inputs, self.slots(op.outputs), attributes)

    def block(self, data: bytes) -> OldBlock:
        block, variables = _parsed("Block", data), {}
        ops = self.counted(block.ops, "ops")
        for item in self.counted(block.variables, "variables"):
            variable = _parsed("Variable", item)
            kind = variable.type.kind
            layout = (variable.type.array if kind == ARRAY else variable.type.tensor).layout
            if len(layout.sizes) > _MOST_PARTS:
                raise ValueError(f"a tensor has more than {_MOST_PARTS} axes")
            described = Variable(kind, layout.dtype, list(layout.sizes), variable.persistable, variable.stop_gradient)
            variables[_text(variable.name)] = described
        return OldBlock(variables, list(map(self.op, ops)))


def describe(data: bytes) -> OldProgram:
    try:
        program, reader = _parsed("Program", data), _Reader()
        blocks = list(map(reader.block, reader.counted(program.blocks, "blocks")))
    except DecodeError:
        raise ValueError("it is truncated, or is not the protobuf that Paddle exports") from None
    # 2.4.1 is 2004001. A build from source says 0, and most of those that wrote this format were of Paddle 2.
    number = program.version.number or 2_006_000
    return OldProgram(blocks, (number // 1_000_000, number // 1000 % 1000))
