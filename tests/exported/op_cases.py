"""The lines of ops.txt and their inputs, for both the recorder and the tests."""

import re
import zlib
from pathlib import Path

import numpy as np

ARCHIVE = Path(__file__).with_name("ops.zip")
OLD_ARCHIVE = Path(__file__).with_name("old_ops.zip")
FLUID_ARCHIVE = Path(__file__).with_name("fluid_ops.zip")
SPECS = {"x": [-1, 4, -1, -1], "m": [-1, 5], "s": [-1, -1, 4], "i": [-1, 3], "v": [-1], "q": [-1, 12], "r": [-1, 4]}


def _floats(*shape):
    return (np.sin(np.arange(1, np.prod(shape) + 1) ** 2 * 0.7) * 1.5).reshape(shape).astype("float32")


INPUTS = {
    "x": _floats(3, 4, 6, 8),
    "m": _floats(3, 5),
    "s": _floats(3, 5, 4),
    "i": np.array([[1, 0, 2], [2, 2, 1], [0, 1, 1]], "int64"),
    "v": _floats(3),
    "q": _floats(5, 12),
    "r": _floats(5, 4) * 9,
}


def lines(name="ops.txt"):
    text = Path(__file__).with_name(name).read_text()
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def key_of(line):
    return f"{zlib.crc32(line.encode()):08x}"


def inputs_of(line):
    return [name for name in INPUTS if re.search(rf"\b{name}\b", line)]


def without_call_stacks(schema, data):
    """They are most of a .pdmodel, and name the folders of the machine that wrote it."""
    program = schema.ProgramDesc.FromString(data)
    for op in [op for block in program.blocks for op in block.ops]:
        for attribute in [attribute for attribute in op.attrs if attribute.name == "op_callstack"]:
            op.attrs.remove(attribute)
    return program.SerializeToString()
