"""Fused ops: a portable form in Tensor ops, which a backend's kernel may replace."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core.backward import run_backward
from paddle_adapter.core.graph import Node, attach_all, edge, grad_enabled, saving_hooks, with_history
from paddle_adapter.core.primitive import explain
from paddle_adapter.core.templates import TENSOR_SCOPE, each_input, input_arrays, input_checks, new_tensors
from paddle_adapter.core.tensor import Storage, Tensor, storage_of, wrap
from paddle_backends import Pullback
from paddle_backends.specialise import Parameters, Template, specialised

F = TypeVar("F", bound=Callable[..., Any])


def fused(name: str, *, reads_result: bool = True, differentiable: int | None = None) -> Callable[[F], F]:
    """Let the backend's kernel `name` stand in for `portable(*tensors, **attributes)`.

    Inputs are positional (any but the first may be None) and attributes are keywords. The result is a tensor
    or a tuple, of which only the first `differentiable` (by default, all) have gradients. The portable form
    serves when the kernel declines and for higher orders. Set `reads_result` to False if no kernel's pullback
    looks at the result: an in-place write to it then costs no second forward.
    """

    def decorate(portable: F) -> F:
        def record(out: Any, inputs: Sequence[Tensor | None], attrs: dict[str, Any], pullback: Pullback) -> None:
            edges = []
            for x in inputs:
                edges.append(None if x is None or x.stop_gradient else x._node or x)
            step = _KernelStep(name, portable, attrs, pullback)
            if type(out) is tuple:
                live = out[:differentiable]
                step.layouts = [(part._array.shape, part._array.dtype) for part in live]
                attach_all(live, node := Node(name, edges, step, inputs))
            else:
                live = (out,)
                node = out._node = Node(name, edges, step, inputs, out._array.shape, out.dtype)
                out.stop_gradient = False
            step.time, step.storages = node.time, list(map(storage_of, live)) if reads_result else ()

        def template() -> Template:
            parameters = Parameters(portable)
            inputs, keywords = ", ".join(parameters.inputs), parameters.passed_keywords
            wanted = each_input(parameters, "{0} is not None and not {0}.stop_gradient")
            source = f"""\
def call({parameters.declared}):
{input_checks(parameters)}
    _kernel = _b.kernels.get(_name)
    _wanted = ({wanted},) if _tracked and _grad_enabled() else None
    if _kernel is None or (_wanted and _saving_hooks()):  # a kernel would keep its arrays from the hooks
        return _portable({inputs}, {keywords})
    try:
        _answer = (_scope := _b.scope)().run(_kernel, _wanted, {input_arrays(parameters)}, {keywords})
    except Exception as _error:
        raise _explain(_name, _error, ({inputs},)) from _error
    if _answer is None:
        return _portable({inputs}, {keywords})
    _result, _pullback = _answer
{new_tensors()}
    if _wanted:
        _record(_out, ({inputs},), {parameters.keyword_dict}, _pullback)
    return _out
"""
            scope: dict[str, Any] = {"_portable": portable, "_record": record, "_saving_hooks": saving_hooks.get}
            scope |= {"_explain": explain}
            return Template(source, parameters, TENSOR_SCOPE | scope)

        return cast(F, wraps(portable)(specialised(name, template)))

    return decorate


class _KernelStep:
    """The pullback of one kernel call, in tensors."""

    __slots__ = ("attrs", "layouts", "name", "portable", "pullback", "storages", "time")
    time: int
    layouts: list[tuple[Any, Any]]
    """The shape and dtype of each of several results, for the zeros of those that were not used."""
    storages: Sequence[Storage]

    def __init__(self, name: str, portable: Callable[..., Any], attrs: dict[str, Any], pullback: Pullback) -> None:
        self.name, self.portable, self.attrs, self.pullback = name, portable, attrs, pullback

    def __call__(self, grad: Any, wanted: Sequence[bool], *inputs: Any) -> Sequence[Tensor | None]:
        if grad_enabled():
            return self._through_portable(grad if type(grad) is dict else {0: grad}, wanted, inputs)
        b = inputs[0]._backend
        pullback: Any = self.pullback
        for storage in self.storages:
            if storage.written > self.time:
                arrays = [None if x is None else x._array for x in inputs]
                _, pullback = b.scope().run(b.kernels[self.name], wanted, *arrays, **self.attrs)
                break
        if type(grad) is dict:
            seeds = [
                grad[i]._array if i in grad else b.xp.zeros(shape, dtype=dtype)
                for i, (shape, dtype) in enumerate(self.layouts)
            ]
            parts = b.scope().run(pullback, *seeds)
        else:
            parts = b.scope().run(pullback, grad._array)
        grads = []
        for part in parts:
            grads.append(
                None if part is None else wrap(b, part if part.__class__ is b.array_type else b.as_array(part))
            )
        return grads

    def _through_portable(
        self, grads: dict[int, Tensor], wanted: Sequence[bool], inputs: Sequence[Any]
    ) -> Sequence[Tensor | None]:
        # A node for each use, or an input given twice would get the sum twice.
        uses = [with_history(x, edge(x)) if want else x for x, want in zip(inputs, wanted)]
        result = self.portable(*uses, **self.attrs)
        outs = result if type(result) is tuple else (result,)
        sources = [use for use, want in zip(uses, wanted) if want]
        found = iter(
            run_backward([outs[i] for i in grads], list(grads.values()), sources, retain_graph=True, create_graph=True)
        )
        return [next(found) if want else None for want in wanted]
