"""Fused primitives: a portable form in Tensor ops, which a backend's kernel may replace."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, partial, update_wrapper
from itertools import zip_longest
from typing import Any, TypeVar, cast

from paddle_adapter.core.backward import run_backward
from paddle_adapter.core.blame import explain_route
from paddle_adapter.core.host import full_on
from paddle_adapter.core.memory import SetAside
from paddle_adapter.core.primitive import Primitive, as_tensors, tracer
from paddle_adapter.core.tape import (
    Edge,
    Node,
    SavedResult,
    attach_all,
    edge,
    grad_enabled,
    saving_hooks,
    snapshot,
    with_history,
)
from paddle_adapter.core.tensor import Snapshot, Tensor, wrap
from paddle_adapter.core.unpacking import Parameters, parameters_of
from paddle_backends import Pullback

F = TypeVar("F", bound=Callable[..., Any])


def fused(
    name: str,
    *,
    reads_result: bool = True,
    read_for: Mapping[str, Sequence[str]] = {},
    differentiable: int | None = None,
    rule: Callable[..., Tensor] | None = None,
    draws: bool = False,
    like: Callable[..., Any] | None = None,
) -> Callable[[F], F]:
    """Let the backend's kernel `name` stand in for `portable(*tensors, **attributes)`.

    Inputs are positional (any but the first may be None) and attributes are keywords, without defaults. The result is a
    tensor or a tuple, of which only the first `differentiable` (by default, all) have gradients. The portable form
    serves when the kernel declines and for higher orders.

    The tape saves every input, but those in `read_for` only for the gradients of the inputs listed there. Set
    `reads_result` to False if no kernel's pullback looks at the result: an in-place write to it then costs no second
    forward. With `rule(grad, out, **attributes)`, the gradient of the one input needs only the result.

    `draws` and the shape rule `like` are as for `primitive`. With that rule, inference skips the portable form.
    """

    def decorate(portable: F) -> F:
        made = Fused(name, portable, draws=draws, like=like)
        made.route, made.reads_result, made.read_for = name, reads_result, read_for
        made.differentiable, made.rule, made.reads = differentiable, rule, cache(made.inputs_read)
        return cast(F, update_wrapper(made.call, portable))

    return decorate


class Fused(Primitive):
    __slots__ = ("differentiable", "read_for", "reads", "reads_result", "rule")
    reads: Callable[[tuple[bool, ...]], list[tuple[int, bool]]]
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

    def inputs_read(self, wanted: tuple[bool, ...]) -> list[tuple[int, bool]]:
        """Each input's position, and whether the gradients of the `wanted` ones read it."""
        unread = [
            name
            for name, readers in self.read_for.items()
            if not any(wanted[self.inputs.index(one)] for one in readers)
        ]
        return list(enumerate([not self.rule and name not in unread for name, _ in zip_longest(self.inputs, wanted)]))

    def entry(self) -> Callable[..., Any]:
        name, portable = self.name, self.forward

        def call(*inputs: Any, **attrs: Any) -> Any:
            b, tracked = inputs[0]._backend, False
            arguments: list[Any] = [b.routes.get(name), None]  # the kernel, `wanted`, and then the arrays
            for x in inputs:
                if x is None:
                    arguments.append(None)
                elif x._backend is b:
                    arguments.append(x._array)
                    tracked = tracked or not x.stop_gradient
                else:
                    return self.across(b, x._backend, inputs, list(map(attrs.get, self.attributes)))
            if not b.holds_data:
                if trace := tracer.get():
                    return trace(self, inputs, attrs)
                arguments[0] = self.like and partial(_on_shapes, self.like)
            if tracked and grad_enabled():
                arguments[1] = tuple([x is not None and not x.stop_gradient for x in inputs])
                if saving_hooks.get() and b.holds_data:  # hooks cannot see what a kernel keeps
                    return portable(*inputs, **attrs)
            try:
                run = b.scope().run
                answer = arguments[0] and (run(*arguments, **attrs) if attrs else run(*arguments))
            except Exception as error:
                raise explain_route(name, error, inputs, partial(portable, *inputs, **attrs))  # noqa: B904
            if answer is NotImplemented or answer is None:
                return portable(*inputs, **attrs)
            result, pullback = answer
            out = wrap(b, result) if result.__class__ is b.array_type else as_tensors(b, result)
            if arguments[1]:
                KernelCall(self, inputs, arguments[1], attrs, out, pullback)
            return out

        return call


def _on_shapes(like: Callable[..., Any], wanted: Any, *arrays: Any, **attrs: Any) -> tuple[Any, Pullback]:
    """A shape rule as a kernel."""
    return like(*arrays, **attrs), lambda *grads: [None if x is None else x.like() for x in arrays]


class KernelCall:
    """The node of one call of a kernel, and its pullback in tensors."""

    __slots__ = ("attrs", "b", "edges", "fused", "layouts", "pullback", "results", "time", "unread")
    edges: list[Edge]
    layouts: list[tuple[Any, Any]]
    """The shape and dtype of each of several results, for the zeros of those that were not used."""

    def __init__(
        self, fused: Fused, inputs: Any, wanted: tuple[bool, ...], attrs: Any, out: Any, pullback: Pullback
    ) -> None:
        self.fused, self.b, self.attrs, self.pullback = fused, inputs[0]._backend, attrs, pullback
        self.unread: list[tuple[int, Any, Any]] = []
        """The position, shape and dtype of each input that was not saved."""
        self.results: Sequence[Snapshot] = ()
        """What the pullback reads of them. Unlike a saved tensor, one that is overwritten can be made again."""
        edges = self.edges = []
        saved: list[Any] = []
        for at, is_read in fused.reads(wanted):
            x = inputs[at]
            edges.append(source := edge(x) if wanted[at] else None)
            if x is None or is_read:
                saved.append(x if x is None else snapshot(x, source))
            else:
                self.unread.append((at, x._array.shape, x.dtype))
                saved.append(None)
        live = out[: fused.differentiable] if type(out) is tuple else (out,)
        if fused.rule:
            saved = [SavedResult(out)]
        elif fused.reads_result:
            self.results = [snapshot(part, None) for part in live]
        if type(out) is tuple:
            self.layouts = [(part._array.shape, part._array.dtype) for part in live]
            attach_all(live, node := Node(fused.name, self.edges, self.backward, saved))
        else:
            node = out._node = Node(fused.name, self.edges, self.backward, saved, out._array.shape, out.dtype)
            out.stop_gradient = False
        self.time = node.time

    def backward(self, grad: Any, wanted: Sequence[bool], *saved: Any) -> Sequence[Tensor | None]:
        b, rule, pullback, is_outdated = self.b, self.fused.rule, self.pullback, False
        for x in saved:
            if x is not None and type(x._storage) is SetAside:
                is_outdated = True
        if rule and (is_outdated or grad_enabled()):
            return (rule(grad, *saved, **self.attrs),)
        if grad_enabled():
            return self._through_portable(grad if type(grad) is dict else {0: grad}, wanted, self._inputs(saved))
        for x in self.results:
            is_outdated = is_outdated or type(x._storage) is SetAside or x._storage.written > self.time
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
            grads.append(
                None if part is None else wrap(b, part if part.__class__ is b.array_type else b.as_array(part))
            )
        return grads

    def _inputs(self, saved: Sequence[Any]) -> list[Any]:
        inputs = list(saved)
        for at, shape, dtype in self.unread:  # any values give the same gradients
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
