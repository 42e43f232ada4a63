"""Exporting a program to Paddle's format."""

from __future__ import annotations

import os
from typing import Any

from paddle_adapter.core import invalid, unsupported, wrong_type
from paddle_adapter.core.nests import listed
from paddle_adapter.export.pir import checked_prefix, files_of
from paddle_adapter.export.pruning import for_inference
from paddle_adapter.export.saving import write_together
from paddle_adapter.graph.programs.program import Program, default_main_program
from paddle_adapter.graph.programs.recording import source_of
from paddle_adapter.graph.programs.scope import global_scope
from paddle_adapter.graph.programs.value import AnyTensor, Value


def save_inference_model(
    path_prefix: str | os.PathLike[str], feed_vars: Any, fetch_vars: Any, executor: Any, **kwargs: Any
) -> None:
    """Export what leads from `feed_vars` to `fetch_vars` in `program=`, with the parameters of the global scope."""
    prefix, feeds, fetches = checked_prefix(path_prefix), listed(feed_vars), listed(fetch_vars)
    if not all([isinstance(x, Value) for x in feeds]) or not all([isinstance(x, AnyTensor) for x in fetches]):
        raise invalid("The feed_vars and fetch_vars of save_inference_model must be Values, or lists of them")
    if kwargs.get("legacy_format"):
        raise unsupported("save_inference_model writes NAME.json, and not the .pdmodel of Paddle 2")
    program = kwargs.get("program") or default_main_program()
    program = getattr(program, "_program", program)  # of a CompiledProgram
    if not isinstance(program, Program):
        raise wrong_type(f"The program of save_inference_model must be a Program, not {type(program).__name__}")
    global_scope().take_over(program.state)
    graph = for_inference(program, list(map(source_of, feeds)), list(map(source_of, fetches)))
    write_together(files_of(graph, prefix, bool(kwargs.get("separate_parameters"))))
