"""NAME.json: a program in Paddle's intermediate representation, PIR."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from paddle_adapter.core import DataType, as_dtype, fresh_size, invalid, unsupported
from paddle_adapter.graph.nodes import Holds
from paddle_adapter.inference.files.releases import OF_JSON_VERSION, Release, name_in

MOST_BYTES = 256 << 20
MOST_OPS = 200_000
DEEPEST_NESTING = 32
NEWEST_VERSION = max(OF_JSON_VERSION)

_DTYPES = {
    **{f"0.t_f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"0.t_i{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"0.t_c{bits}": f"complex{bits}" for bits in (64, 128)},
    "0.t_ui8": "uint8",
    "0.t_bool": "bool",
    "0.t_bf16": "bfloat16",
}
TYPE_NAMES = {label: name for name, label in _DTYPES.items()}
_NOT_FINITE = {"INF": float("inf"), "-INF": float("-inf"), "NaN": float("nan")}
_DIALECTS = {"0": "builtin.", "1": "", "2": "cf."}


class Declared(NamedTuple):
    """What the file says of a tensor, under the names that a Slot reads."""

    shape: tuple[int, ...]
    dtype: DataType
    stop_gradient: bool = True
    content: Holds = Holds.TENSOR

    @property
    def _holds(self) -> Holds:
        return self.content

    @property
    def _shape(self) -> tuple[int, ...]:
        return self.shape


class Op(NamedTuple):
    """One op. Values are numbers, and 0 stands for none."""

    name: str
    inputs: list[int]
    outputs: list[tuple[int, Any]]
    """Each with its type as the file has it, for `declared`."""
    attributes: dict[str, Any]
    blocks: list[Block]
    stop_gradient: Sequence[bool] = ()
    """For each output."""


class Block(NamedTuple):
    arguments: list[tuple[int, Any]]
    ops: list[Op]

    def walk(self) -> Iterator[Op]:
        for op in self.ops:
            yield op
            for block in op.blocks:
                yield from block.walk()


def gradient_stops(block: Block) -> set[int]:
    """The values where the model cut gradients off: they stop them, though something that they come from does not."""
    ops = list(block.walk())
    flags = {number: flag for op in ops for (number, _), flag in zip(op.outputs, op.stop_gradient)}
    for op in ops:
        if op.name == "while":  # a loop's variable is as it starts or as it ends
            for (number, _), start, (end, _) in zip(op.blocks[0].arguments, op.inputs[1:], op.outputs):
                flags[number] = flags.get(start, True) and flags.get(end, True)
    stops = set()
    for op in ops:
        yielded = [number for inner in op.blocks for last in inner.ops[-1:] for number in last.inputs]
        if not all([flags.get(number, True) for number in (*op.inputs, *yielded)]):
            stops.update([number for number, _ in op.outputs if flags.get(number)])
    return stops


def declared(kind: Any) -> Any:
    """A Declared, or for a vector of tensors a list of them."""
    if kind["#"] == "0.t_vec":
        return list(map(declared, kind["D"]))
    if kind["#"] == "NULL":
        return Declared((), DataType.FLOAT32)
    if kind["#"] not in ("0.t_dtensor", "1.t_dense_tensor_array"):
        raise unsupported(f"The model has a value of the type {str(kind['#'])[:40]!r}, which is no dense tensor")
    element, sizes = kind["D"][:2]
    if any([type(size) is not int for size in sizes]):
        raise ValueError("a shape holds something other than integers")
    if element["#"] not in _DTYPES and element["#"] != "0.t_undefined":
        raise unsupported(f"The model has a tensor of the type {str(element['#'])[:40]!r}")
    shape = tuple([fresh_size() if size < 0 else size for size in sizes])
    content = Holds.TENSOR if kind["#"] == "0.t_dtensor" else Holds.ARRAY
    return Declared(shape, as_dtype(_DTYPES.get(element["#"], "float32")), content=content)


def tensor_type(dtype: str, shape: Sequence[int], *, is_array: bool = False) -> dict[str, Any]:
    """The type that `declared` reads."""
    return {"#": "1.t_dense_tensor_array" if is_array else "0.t_dtensor", "D": [{"#": TYPE_NAMES[dtype]}, shape]}


def vector_type(parts: list[Any]) -> dict[str, Any]:
    return {"#": "0.t_vec", "D": parts}


def _attribute(item: dict[str, Any]) -> Any:
    if "VD" in item:
        return _NOT_FINITE[item["VD"]]
    kind, data = item["#"], item.get("D", "")
    if kind == "0.a_array":
        return list(map(_attribute, data))
    if kind == "1.a_scalar":  # a dtype and a number
        return data[1]
    if kind in ("0.a_c64", "0.a_c128"):
        return complex(*data)
    return None if kind == "1.a_dtype" and data.startswith("Undefined") else data


def _op(item: dict[str, Any], depth: int, release: Release) -> Op:
    if item["#"] == "p":
        persistable, stop_gradient, trainable = item["OA"]
        trains = bool(trainable and not stop_gradient)
        attributes = {"name": str(item["A"][3]), "is_saved": bool(persistable), "trains": trains}
        return Op("parameter", [], [(int(item["O"]["%"]), item["O"]["TT"])], attributes, [], [bool(stop_gradient)])
    dialect, _, name = item["#"].partition(".")
    return Op(
        name_in(release, _DIALECTS.get(dialect, f"{dialect}.") + name),
        [int(value["%"]) for value in item["I"]],
        [(int(value["%"]), value["TT"]) for value in item["O"]],
        {entry["N"]: _attribute(entry["AT"]) for entry in item["A"]},
        [_block(region, depth + 1, release) for region in item.get("regions", ())],
        _stop_gradient(item),
    )


def _stop_gradient(item: dict[str, Any]) -> list[bool]:
    flags = [_attribute(entry["AT"]) for entry in item.get("OA", ()) if entry["N"] == "stop_gradient"]
    return list(map(bool, flags[0])) if flags else []


def _block(region: dict[str, Any], depth: int, release: Release) -> Block:
    if depth > DEEPEST_NESTING:
        raise ValueError(f"its branches and loops nest more than {DEEPEST_NESTING} deep")
    (block,) = region["blocks"] or [{"args": [], "ops": []}]
    arguments = [(int(item["#"]), item["TT"]) for item in block["args"]]
    return Block(arguments, [_op(op, depth, release) for op in block["ops"]])


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Report what goes wrong while the block reads a program as a fault of that file."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        cause = f"it lacks the entry {error}" if type(error) is KeyError else str(error)
        raise invalid(f"{source} is not a valid program: {cause.removeprefix('(InvalidArgument) ')[:300]}") from error


def parse_program(data: bytes, source: str) -> Block:
    """The outermost block."""
    if data.count(b'"O"') > MOST_OPS:
        raise invalid(f"{source} is over the limit of {MOST_OPS} ops")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise invalid(f"{source} is truncated, or is not the JSON that Paddle exports: {error}") from None
    header = document.get("base_code") if isinstance(document, dict) else None
    if not isinstance(header, dict) or header.get("magic") != "pir":
        raise invalid(f"{source} is JSON, but no exported program: its base_code.magic is not 'pir'")
    with blaming(source):
        if header["version"] > NEWEST_VERSION:
            raise unsupported(f"{source} has format version {header['version']}; the newest known is {NEWEST_VERSION}")
        return _block(document["program"]["regions"][0], 0, OF_JSON_VERSION[max(header["version"], 1)])
