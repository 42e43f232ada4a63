"""An exported model: finding its two files, and reading them."""

from __future__ import annotations

import glob
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

import numpy as np

from paddle_adapter.core import invalid, unsupported
from paddle_adapter.graph.collector import uncollected
from paddle_adapter.inference.files import program
from paddle_adapter.inference.files.parameters import read_parameters
from paddle_adapter.inference.files.program import OLD_FORMAT, Block, blaming, declared, parse_program
from paddle_adapter.inference.operators import lacking

File: TypeAlias = str | os.PathLike[str] | bytes
"""A path, or the contents."""


class ExportedModel(NamedTuple):
    source: str
    """How messages name it."""
    block: Block
    values: dict[str, np.ndarray]
    trainable: set[str]


def _name(file: File) -> str:
    return "the buffer" if isinstance(file, bytes) else str(file)


@contextmanager
def _opened(file: File) -> Iterator[BinaryIO]:
    if not isinstance(file, bytes) and not os.path.isfile(file):
        if Path(file).suffix == ".json" and (older := Path(file).with_suffix(".pdmodel")).is_file():
            raise unsupported(f"{older} {OLD_FORMAT}")
        raise invalid(f"The model needs the file {file}, which does not exist or is no regular file")
    with io.BytesIO(file) if isinstance(file, bytes) else open(file, "rb") as stream:
        yield stream


def files_at(path: str | os.PathLike[str]) -> tuple[str, str]:
    """The program and the parameters, for their common prefix or for a folder that holds one model."""
    prefix = os.fspath(path)
    if os.path.isdir(prefix) and not os.path.isfile(f"{prefix}.json"):
        found = sorted(Path(prefix).glob("*.pdiparams"))
        if len(found) != 1:
            raise invalid(f"The folder {prefix} holds {len(found)} .pdiparams files; give the prefix of one model")
        prefix = str(found[0]).removesuffix(".pdiparams")
    return f"{prefix}.json", f"{prefix}.pdiparams"


def other_methods(program_file: str) -> dict[str, tuple[str, str]]:
    """The files of each method that `jit.save` wrote beside `forward`: PREFIX.METHOD.json and its parameters."""
    found, forward = {}, Path(program_file)
    for path in sorted(forward.parent.glob(f"{glob.escape(forward.stem)}.*.json")):
        if (name := path.stem.removeprefix(f"{forward.stem}.")).isidentifier() and path.is_file():
            found[name] = str(path), str(path.with_suffix(".pdiparams"))
    return found


def read_program(file: File) -> Block:
    # Much deployment code still names the older file, where Paddle 3 wrote the newer one.
    if not isinstance(file, bytes) and Path(file).suffix == ".pdmodel" and Path(file).with_suffix(".json").is_file():
        file = Path(file).with_suffix(".json")
    with _opened(file) as stream:
        size = stream.seek(0, io.SEEK_END)
        if size > program.MOST_BYTES:
            raise invalid(f"{_name(file)} is over the limit of {program.MOST_BYTES >> 20} MiB for a program")
        stream.seek(0)
        return parse_program(stream.read(size), _name(file))


@uncollected()
def read_model(program_file: File, parameter_file: File) -> ExportedModel:
    """Refuses a model that has ops we lack before it reads any parameter."""
    source, block = _name(program_file), read_program(program_file)
    if missing := lacking(block):
        raise unsupported(f"{source} uses ops that paddle-adapter lacks: {', '.join(missing)}")
    saved = [op for op in block.walk() if op.name == "parameter" and op.attributes["is_saved"]]
    with blaming(source):
        expected = {op.attributes["name"]: declared(op.outputs[0][1])._replace() for op in saved}
    values = {}
    if expected:
        with _opened(parameter_file) as stream:
            values = read_parameters(stream, _name(parameter_file), expected)
    return ExportedModel(source, block, values, {op.attributes["name"] for op in saved if op.attributes["trains"]})
