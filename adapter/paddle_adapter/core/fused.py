"""Fused primitives: a portable form in Tensor ops, which a backend's kernel may replace."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

from paddle_adapter.core.backward import run_backward
from paddle_adapter.core.blame import explain_route
from paddle_adapter.core.graph import (
    Edge,
    Node,
    SavedGroup,
    SavedResult,
    attach_all,
    edge,
    grad_enabled,
    saving_hooks,
    snapshot,
    with_history,
)
from paddle_adapter.core.host import full_on
from paddle_adapter.core.memory import was_set_aside
from paddle_adapter.core.primitive import Primitive, as_tensors, tracer
from paddle_adapter.core.tensor import Tensor, storage_of
from paddle_adapter.core.unpacking import Parameters, parameters_of
from paddle_backends import Backend, Pullback

F = TypeVar("F", bound=Callable[..., Any])


def fused(
    name: str,
    *,
    reads_result: bool = True,
    read_for: Mapping[str, Sequence[str]] = {},
    differentiable: int | None = None,
    rule: Callable[..., Tensor] | None = None,
) -> Callable[[F], F]:
    """Let the backend's kernel `name` stand in for `portable(*tensors, **attributes)`.

    Inputs are positional (any but the first may be None) and attributes are keywords. The result is a tensor
    or a tuple, of which only the first `differentiable` (by default, all) have gradients. The portable form
    serves when the kernel declines and for higher orders.

    The tape saves every input, but those in `read_for` only for the gradients of the inputs listed there. Set
    `reads_result` to False if no kernel's pullback looks at the result: an in-place write to it then costs no second
    forward. With `rule(grad, out, **attributes)`, the gradient of the one input needs only the result.
    """

    def decorate(portable: F) -> F:
        made = Fused(name, portable)
        made.route, made.reads_result, made.read_for = name, reads_result, read_for
        made.differentiable, made.rule = differentiable, rule
        return cast(F, update_wrapper(made.call, portable))

    return decorate


class Fused(Primitive):
    reads_result: bool
    read_for: Mapping[str, Sequence[str]]
    differentiable: int | None
    rule: Callable[..., Tensor] | None

    @property
    def portable(self) -> Callable[..., Any]:
        return self.forward

    @cached_property
    def parameters(self) -> Parameters:
        return parameters_of(self.portable)

    @cached_property
    def readers(self) -> dict[int, list[int]]:
        """`read_for`, by position."""
        position = self.inputs.index
        return {position(name): list(map(position, readers)) for name, readers in self.read_for.items()}

    def apply(self, inputs: tuple[Any, ...], arguments: tuple[Any, ...], keywords: Any = None, b: Any = None) -> Any:
        b, attrs, wanted = inputs[0]._backend, keywords or {}, []
        for x in inputs:
            if x is not None and x._backend is not b:
                return self.across(b, x._backend, inputs, list(attrs.values()))
            wanted.append(x is not None and not x.stop_gradient)
        if not b.holds_data and (trace := tracer.get()):
            return trace(self, inputs, attrs)
        kernel, tracked = b.routes.get(self.name), True in wanted and grad_enabled()
        if kernel is None or (tracked and saving_hooks.get()):  # a kernel would keep its arrays from the hooks
            return self.forward(*inputs, **attrs)
        try:
            answer = b.scope().run(kernel, tuple(wanted) if tracked else None, *arguments, **attrs)
        except Exception as error:
            raise explain_route(self.name, error, inputs, lambda: self.forward(*inputs, **attrs))  # noqa: B904
        if answer is NotImplemented or answer is None:
            return self.forward(*inputs, **attrs)
        out = as_tensors(b, answer[0])
        if tracked:
            _KernelCall(self, b, attrs, answer[1]).record(out, inputs, wanted)
        return out


class _KernelCall:
    """The pullback of one call of a kernel, in tensors."""

    __slots__ = ("attrs", "b", "edges", "fused", "layouts", "pullback", "results", "time", "unread")
    edges: list[Edge]
    time: float
    layouts: list[tuple[Any, Any]]
    """The shape and dtype of each of several results, for the zeros of those that were not used."""

    def __init__(self, fused: Fused, b: Backend, attrs: dict[str, Any], pullback: Pullback) -> None:
        self.fused, self.b, self.attrs, self.pullback = fused, b, attrs, pullback
        self.unread: dict[int, tuple[Any, Any]] = {}
        """The shape and dtype of each input that was not saved."""
        self.results: Sequence[Tensor] = ()
        """What the pullback reads of them. Unlike a saved tensor, one that is overwritten can be made again."""

    def record(self, out: Any, inputs: Sequence[Tensor | None], wanted: Sequence[bool]) -> None:
        fused, saved = self.fused, SavedGroup()
        self.edges = edges = list(map(edge, inputs))
        live = out[: fused.differentiable] if type(out) is tuple else (out,)
        if fused.rule:
            saved.append(SavedResult(out))
        else:
            for at, x in enumerate(inputs):
                if x is not None and at in fused.readers and not any(map(wanted.__getitem__, fused.readers[at])):
                    self.unread[at], x = (x._array.shape, x.dtype), None
                saved.append(None if x is None else snapshot(x, edges[at]))
            if fused.reads_result:
                self.results = [snapshot(part, None) for part in live]
        node = Node(fused.name, edges, self, (saved,))
        self.time = node.time
        if type(out) is tuple:
            self.layouts = [(part._array.shape, part._array.dtype) for part in live]
            attach_all(live, node)
        else:
            node.shape, node.dtype, out._node, out.stop_gradient = out._array.shape, out.dtype, node, False

    def __call__(self, grad: Any, wanted: Sequence[bool], saved: Sequence[Any]) -> Sequence[Tensor | None]:
        b, rule, is_outdated = self.b, self.fused.rule, any(map(was_set_aside, saved))
        if rule and (is_outdated or grad_enabled()):
            return (rule(grad, *saved, **self.attrs),)
        for result in self.results:
            is_outdated = is_outdated or was_set_aside(result) or storage_of(result).written > self.time
        if grad_enabled():
            return self._through_portable(grad if type(grad) is dict else {0: grad}, wanted, self._inputs(saved))
        pullback = self.pullback
        if is_outdated:
            arrays = [None if x is None else x._array for x in self._inputs(saved)]
            asked = tuple([source is not None for source in self.edges])
            _, pullback = b.scope().run(b.routes[self.fused.name], asked, *arrays, **self.attrs)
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
            grads.append(None if part is None else as_tensors(b, part))
        return grads

    def _inputs(self, saved: Sequence[Any]) -> list[Any]:
        inputs = list(saved)
        for at, (shape, dtype) in self.unread.items():  # any values give the same gradients
            inputs[at] = full_on(self.b, shape, 0, dtype)
        return inputs

    def _through_portable(
        self, grads: dict[int, Tensor], wanted: Sequence[bool], inputs: Sequence[Any]
    ) -> Sequence[Tensor | None]:
        # A node for each use, or an input given twice would get the sum twice.
        uses = [with_history(x, source) if source else x for x, source in zip(inputs, self.edges)]
        result = self.fused.portable(*uses, **self.attrs)
        outs = result if type(result) is tuple else (result,)
        sources = [use for use, want in zip(uses, wanted) if want]
        seeds = list(grads.values())
        found = iter(run_backward([outs[i] for i in grads], seeds, sources, retain_graph=True, create_graph=True))
        return [next(found) if want else None for want in wanted]
