"""Paddle's own format: a program in PIR as NAME.json, and its parameters as NAME.pdiparams."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.export.following import written
from paddle_adapter.export.pir.document import Document
from paddle_adapter.export.pir.operators import WRITERS
from paddle_adapter.graph.nodes import Graph


class Exported(NamedTuple):
    program: bytes
    parameters: dict[str, Tensor]


def exported(calls: Graph, output_names: Sequence[str] = ()) -> Exported:
    """Recorded calls in Paddle's format."""
    if not calls.outputs:
        raise invalid("The model returns no tensor, so there is nothing to export")
    document = Document(written(calls, WRITERS, "Paddle's format", trains=True), output_names)
    return Exported(document.text, document.parameters)


def checked_prefix(path: str | os.PathLike[str]) -> str:
    if not os.path.basename(prefix := os.fspath(path)):
        raise invalid(f"The path of an export must be FOLDER/PREFIX, but {prefix!r} has no prefix")
    return prefix
