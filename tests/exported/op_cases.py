"""The lines of ops.txt and their inputs, for both the recorder and the tests."""

import zlib
from pathlib import Path

import numpy as np

ARCHIVE = Path(__file__).with_name("ops.zip")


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


def lines():
    text = Path(__file__).with_name("ops.txt").read_text()
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def key_of(line):
    return f"{zlib.crc32(line.encode()):08x}"
