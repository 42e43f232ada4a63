"""An exported model: reading its program and its parameters."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import BinaryIO, NamedTuple, TypeAlias

import numpy as np

from paddle_adapter.core import invalid, unsupported
from paddle_adapter.graph.collector import uncollected
from paddle_adapter.inference.files import program
from paddle_adapter.inference.files.finding import program_file
from paddle_adapter.inference.files.parameters import read_parameters
from paddle_adapter.inference.files.program import Block, Declared, blaming, declared, parse_program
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
        raise invalid(f"The model needs the file {file}, which does not exist or is no regular file")
    with io.BytesIO(file) if isinstance(file, bytes) else open(file, "rb") as stream:
        yield stream


def _contents(file: File) -> bytes:
    with _opened(file) as stream:
        size = stream.seek(0, io.SEEK_END)
        if size > program.MOST_BYTES:
            raise invalid(f"{_name(file)} is over the limit of {program.MOST_BYTES >> 20} MiB for a program")
        stream.seek(0)
        return stream.read(size)


def _is_protobuf(data: bytes) -> bool:
    """It starts with the tag and the length of its first block, and then that block's index, which is 0."""
    return data[:1] == b"\n" and b"\x08\x00\x10" in data[:10]


def read_program(file: File) -> Block:
    """In either format, whatever the file is called."""
    file = file if isinstance(file, bytes) else program_file(file)
    data = _contents(file)
    if data.startswith(b"version https://git-lfs"):
        raise invalid(f"{_name(file)} is a Git LFS pointer, not the model; fetch it with `git lfs pull`")
    if _is_protobuf(data):
        from paddle_adapter.inference.pdmodel.conversion import parse_old_program  # protobuf is slow to import

        with blaming(_name(file)):
            return parse_old_program(data)
    if not isinstance(file, bytes) and Path(file).suffix != ".json" and b"{" not in data[:10]:
        raise invalid(f"{file} is truncated, or is neither the protobuf nor the JSON that Paddle exports")
    return parse_program(data, _name(file))


def _inside(folder: str | os.PathLike[str], name: str) -> Path:
    relative = PurePath(name)
    if relative.anchor or ".." in relative.parts or relative.as_posix() != name or not name.isprintable():
        raise invalid(f"The parameter {name[:100]!a} names no file inside the model's folder, {folder}")
    return Path(folder, name)


def _read_values(file: File, expected: Mapping[str, Declared]) -> dict[str, np.ndarray]:
    if not isinstance(file, bytes) and os.path.isdir(file):
        return {name: _read_file(_inside(file, name), {name: like})[name] for name, like in expected.items()}
    return _read_file(file, expected) if expected else {}


def _read_file(file: File, expected: Mapping[str, Declared]) -> dict[str, np.ndarray]:
    with _opened(file) as stream:
        return read_parameters(stream, _name(file), expected)


@uncollected()
def read_model(program_file: File, parameter_file: File) -> ExportedModel:
    """Refuses a model that has ops we lack before it reads any parameter. Those may be a folder, with a file each."""
    source, block = _name(program_file), read_program(program_file)
    if missing := lacking(block):
        raise unsupported(f"{source} uses ops that paddle-adapter lacks: {', '.join(missing)}")
    saved = [op for op in block.walk() if op.name == "parameter" and op.attributes["is_saved"]]
    with blaming(source):
        expected = {op.attributes["name"]: declared(op.outputs[0][1])._replace() for op in saved}
    values = _read_values(parameter_file, expected)
    return ExportedModel(source, block, values, {op.attributes["name"] for op in saved if op.attributes["trains"]})


def read_trainable_model(program_file: str, parameter_file: str) -> ExportedModel:
    """A .pdmodel leaves it to a third file, if there is one, to say which parameters are frozen."""
    from paddle_adapter.inference.files.frozen import trainable_in

    model, info = read_model(program_file, parameter_file), f"{parameter_file}.info"
    if program_file.endswith(".json") or not os.path.isfile(info):
        return model
    try:
        return model._replace(trainable=model.trainable & trainable_in(_contents(info)))
    except ValueError as error:
        raise invalid(f"{info} is damaged ({error}); without it, every weight of the model trains") from None
