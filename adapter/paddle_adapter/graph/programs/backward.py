"""Adding gradients to a program."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

from paddle_adapter.core import Tensor, filled_like, invalid, may_match, unsupported, wrong_type
from paddle_adapter.core.backward import run_backward
from paddle_adapter.core.nests import listed
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.graph.nodes import Node, Slot, Source
from paddle_adapter.graph.programs.mode import require_static_mode
from paddle_adapter.graph.programs.program import default_main_program, program_guard
from paddle_adapter.graph.programs.recording import append, source_of
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.graph.trial import outline


def differentiate(
    targets: list[Tensor], seeds: list[Tensor | None], inputs: list[Tensor], blocked: list[Tensor], retain_graph: bool
) -> list[Tensor]:
    grads = run_backward(
        targets, seeds, inputs, retain_graph=retain_graph, create_graph=grad_enabled(), blocked=blocked
    )
    return [filled_like(x, 0) if grad is None else grad for x, grad in zip(inputs, grads)]


def _differentiate_all_leaves(
    targets: list[Tensor], seeds: list[Tensor | None], inputs: list[Tensor], blocked: list[Tensor], retain_graph: bool
) -> list[Tensor]:
    """The same, where `inputs` are all the parameters: a plain backward pass needs no search and no copies."""
    if grad_enabled() or any([x._grad is not None for x in inputs]):
        return differentiate(targets, seeds, inputs, blocked, retain_graph)
    try:
        run_backward(targets, seeds, retain_graph=retain_graph)
        return [filled_like(x, 0) if x._grad is None else x._grad for x in inputs]
    finally:
        for x in inputs:
            x._grad = None


def _variables(items: Any, what: str) -> list[Tensor]:
    block = default_main_program().global_block()
    found = [block.var(item) if isinstance(item, str) else item for item in listed(items)]
    for item in found:
        if not isinstance(item, AnyTensor):
            raise wrong_type(f"{what} must hold tensors or their names, not {type(item).__name__}")
    return found


def _reached(targets: Sequence[Tensor], blocked: Sequence[Tensor]) -> dict[int, Source]:
    """The slots and real tensors that gradients from `targets` arrive at."""
    barred = {id(source_of(x)) for x in blocked}
    reached: dict[int, Source] = {}
    pending = list(map(source_of, targets))
    while pending:
        source = pending.pop()
        stops = source.stops_gradient if isinstance(source, Slot) else source.stop_gradient
        if stops or source.dtype.kind not in "fc" or id(source) in barred or id(source) in reached:
            continue
        reached[id(source)] = source
        if isinstance(source, Slot) and source.node is not None:
            pending += source.node.inputs
    return reached


def gradients(
    targets: Tensor | Sequence[Tensor],
    inputs: Tensor | Sequence[Tensor],
    target_gradients: Tensor | Sequence[Tensor | None] | None = None,
    no_grad_set: Collection[Tensor | str] | None = None,
) -> list[Any]:
    """The gradient of `targets` for each of `inputs`, or None for one that no gradient reaches."""
    require_static_mode("static.gradients")
    roots, sources = _variables(targets, "targets"), _variables(inputs, "inputs")
    blocked, seeds = _variables(no_grad_set, "no_grad_set"), listed(target_gradients) or [None] * len(roots)
    if len(seeds) != len(roots):
        raise invalid(f"target_gradients has {len(seeds)} entries for {len(roots)} targets")
    for root, seed in zip(roots, seeds):
        if seed is not None and not isinstance(seed, AnyTensor):
            raise wrong_type(f"target_gradients must hold tensors or None, not {type(seed).__name__}")
        if seed is not None and not may_match(seed._shape, root._shape):
            raise invalid(f"A target of shape {list(root._shape)} got a gradient of shape {list(seed._shape)}")
    reached = _reached(roots, blocked)
    wanted = [x for x in sources if id(source_of(x)) in reached]
    if not wanted:
        return [None] * len(sources)
    real = {key for key, source in reached.items() if isinstance(source, AnyTensor) and source._node is None}
    function = _differentiate_all_leaves if not blocked and real == set(map(id, wanted)) else differentiate
    node = Node("gradients", function, (roots, seeds, wanted, blocked), differentiates=True, trains=True)
    likes = list(map(outline, wanted))
    for like in likes:
        like.stop_gradient = False
    found = dict(zip(map(id, wanted), append(node, likes)))
    for x in wanted:
        found[id(x)].name = f"{x.name}@GRAD"
    return [found.get(id(x)) for x in sources]


def append_backward(
    loss: Tensor,
    parameter_list: Sequence[Tensor | str] | None = None,
    no_grad_set: Collection[Tensor | str] | None = None,
    callbacks: Sequence[Callable[..., Any]] | None = None,
    checkpoints: Sequence[Tensor] | None = None,
    distop_context: Any = None,
) -> list[tuple[Tensor, Tensor]]:
    """Each trainable parameter that `loss` depends on, with its gradient."""
    if not isinstance(loss, Value):
        raise wrong_type(f"The loss must be a tensor of a program, not {type(loss).__name__}")
    if callbacks or distop_context is not None:
        raise unsupported("append_backward adds one node for all gradients, so it has no callbacks or distop_context")
    if not isinstance(parameter_list, list | tuple | set | None):
        raise wrong_type(f"parameter_list must be a list, not {type(parameter_list).__name__}")
    program = loss.block.program
    with program_guard(program):
        parameters = (
            program.all_parameters() if parameter_list is None else _variables(parameter_list, "parameter_list")
        )
        grads = gradients(loss, parameters, None, no_grad_set)
    return [(parameter, grad) for parameter, grad in zip(parameters, grads) if grad is not None]
