"""Exporting to ONNX."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import invalid
from paddle_adapter.export.pir import checked_prefix
from paddle_adapter.jit.saving import inference_graph

__all__ = ["export"]

_DEFAULT_OPSET = 9
_SETTINGS = {"output_spec", "input_names_after_prune", "output_names"}
_SETTINGS |= {"with_hook", "clip_extra", "skip_prune_program", "enable_onnx_checker"}  # these change no result


def export(
    layer: Any,
    path: str | os.PathLike[str],
    input_spec: Sequence[Any] | None = None,
    opset_version: int = _DEFAULT_OPSET,
    **configs: Any,
) -> None:
    """Write a Layer or function, in its testing mode, to `path`.onnx. Weights past 2 GiB go to `path`.onnx.data.

    A model with an op that `opset_version` lacks gets the first opset that has it. `output_names` names the outputs.
    """
    from paddle_adapter.export.onnx.model import to_onnx  # the package onnx is optional
    from paddle_adapter.export.onnx.saving import save

    if unknown := configs.keys() - _SETTINGS:
        raise invalid(f"onnx.export has no setting {min(unknown)!r}; it has {', '.join(sorted(_SETTINGS))}")
    file = f"{checked_prefix(path)}.onnx"
    calls = inference_graph(layer, input_spec, configs.get("output_spec"), configs.get("input_names_after_prune"))
    model = to_onnx(calls, opset_version, configs.get("output_names"))
    if opset_version not in (model.opset, _DEFAULT_OPSET):
        warnings.warn(f"This model needs opset {model.opset}, so {file} has that, not {opset_version}", stacklevel=2)
    save(model, file)
