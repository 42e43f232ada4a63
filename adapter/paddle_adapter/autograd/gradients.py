"""Asking for gradients."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from paddle_adapter.core import Tensor, invalid, unsupported, wrong_type
from paddle_adapter.core.backward import run_backward
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.tensor import TensorData


def _tensors(value: Any, what: str, *, optional: bool = False) -> list[Any]:
    items = list(value) if isinstance(value, list | tuple | set) else [value]
    for item in items:
        if not isinstance(item, TensorData) and not (optional and item is None):
            raise wrong_type(f"{what} must hold tensors, not {type(item).__name__}")
    return items


def _is_sparse(x: Any) -> bool:
    return isinstance(x, Tensor) and x.is_sparse()


def _taped(tensors: Sequence[Any]) -> list[Tensor]:
    """Of a sparse tensor, the tape knows only the stored values."""
    return [x._values if _is_sparse(x) else x for x in tensors]


def _seeds(given: Any, outputs: Sequence[Any], what: str) -> list[Tensor | None]:
    seeds = [] if given is None else _tensors(given, what, optional=True)
    if seeds and len(seeds) != len(outputs):
        raise invalid(f"{what} has {len(seeds)} entries for {len(outputs)} outputs")
    fitted = [x._values_of(seed) if seed is not None and _is_sparse(x) else seed for x, seed in zip(outputs, seeds)]
    return fitted or [None] * len(outputs)


def backward(
    tensors: Tensor | Sequence[Tensor],
    grad_tensors: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool = False,
    create_graph: bool = False,
    *,
    dump_backward_graph_path: str | None = None,
) -> None:
    """Add the gradient of `tensors` to the `grad` of every leaf that they depend on."""
    if dump_backward_graph_path is not None:
        raise unsupported("backward cannot dump its graph")
    outputs = _tensors(tensors, "tensors")
    seeds = _seeds(grad_tensors, outputs, "grad_tensors")
    run_backward(_taped(outputs), seeds, retain_graph=retain_graph or create_graph, create_graph=create_graph)


def grad(
    outputs: Tensor | Sequence[Tensor],
    inputs: Tensor | Sequence[Tensor],
    grad_outputs: Tensor | Sequence[Tensor | None] | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool = False,
    no_grad_vars: Tensor | Collection[Tensor] | None = None,
    *,
    dump_backward_graph_path: str | None = None,
) -> list[Any]:
    """The gradient of `outputs` for each of `inputs`, leaving every `grad` attribute alone.

    It always gives a list. `grad_outputs` weights the outputs, by ones if absent. `create_graph` makes the result
    differentiable. An input that the outputs do not depend on raises, or with `allow_unused` gets None.

    >>> x = paddle.to_tensor(2.0, stop_gradient=False)
    >>> (slope,) = paddle.grad(x**3, x, create_graph=True)
    >>> slope.item(), paddle.grad(slope, x)[0].item()
    (12.0, 12.0)
    """
    if dump_backward_graph_path is not None:
        raise unsupported("grad cannot dump its graph")
    if not only_inputs:
        raise AssertionError("grad supports only only_inputs=True")
    blocked = [] if no_grad_vars is None else _tensors(no_grad_vars, "no_grad_vars")
    if is_recording():
        from paddle_adapter.graph.programs.backward import gradients

        return gradients(outputs, inputs, grad_outputs, blocked)
    roots, sources = _tensors(outputs, "outputs"), _tensors(inputs, "inputs")
    grads = run_backward(
        _taped(roots),
        _seeds(grad_outputs, roots, "grad_outputs"),
        _taped(sources),
        retain_graph=create_graph if retain_graph is None else retain_graph,
        create_graph=create_graph,
        blocked=_taped(blocked),
    )
    for position, found in enumerate(grads):
        if found is None and not allow_unused:
            raise invalid(
                f"The outputs do not depend on input {position}, or its stop_gradient is True. "
                "Pass allow_unused=True to get None for it."
            )
    return [x._like(found) if found is not None and _is_sparse(x) else found for x, found in zip(sources, grads)]
