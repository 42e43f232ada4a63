"""Paddle's own format: a program in PIR as NAME.json, and its parameters as NAME.pdiparams."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from paddle_adapter.core import invalid, unsupported
from paddle_adapter.export.following import written
from paddle_adapter.export.pir.arrays import with_arrays_copied
from paddle_adapter.export.pir.document import Document
from paddle_adapter.export.pir.operators import WRITERS
from paddle_adapter.export.pir.parameters import chunks_of
from paddle_adapter.graph.nodes import Graph, is_array


def checked_prefix(path: str | os.PathLike[str]) -> str:
    if not os.path.basename(prefix := os.fspath(path)):
        raise invalid(f"The path of an export must be FOLDER/PREFIX, but {prefix!r} has no prefix")
    return prefix


def files_of(calls: Graph, prefix: str, separate_parameters: bool = False) -> dict[str, Iterable[Any] | None]:
    """The contents of each file for these recorded calls. Nothing is written yet."""
    if not calls.outputs:
        raise invalid("The model returns no tensor, so there is nothing to export")
    if any(map(is_array, calls.outputs)):
        raise unsupported("Paddle's predictor cannot return a list whose length depends on a tensor; stack it first")
    document = Document(written(with_arrays_copied(calls), WRITERS, "Paddle's format", trains=True))
    if not separate_parameters:
        parameters = chunks_of(document.parameters) if document.parameters else None  # Paddle refuses an empty file
        return {f"{prefix}.json": [document.text], f"{prefix}.pdiparams": parameters}
    files: dict[str, Iterable[Any] | None] = {"__model__.json": [document.text]}
    for name, tensor in document.parameters.items():
        if name in files or name != os.path.basename(name) or not name.strip("."):
            raise invalid(f"separate_parameters needs names that files can have, but a parameter is named {name!r}")
        files[name] = chunks_of({name: tensor})
    return {os.path.join(os.path.dirname(prefix), name): chunks for name, chunks in files.items()}
