"""Fused ops: a portable form in Tensor ops, which a backend's kernel may replace."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from paddle_adapter.core.backward import run_backward
from paddle_adapter.core.graph import Node, attach, attach_all, edge, grad_enabled, saving_hooks, with_history
from paddle_adapter.core.primitive import explain
from paddle_adapter.core.tensor import Tensor, mixed_backends, storage_of, wrap
from paddle_backends import Pullback

F = TypeVar("F", bound=Callable[..., Any])


def fused(name: str, *, reads_result: bool = True, differentiable: int | None = None) -> Callable[[F], F]:
    """Let the backend's kernel `name` stand in for `portable(*tensors, **attributes)`.

    Inputs are positional (any but the first may be None) and attributes are keywords. The result is a tensor
    or a tuple, of which only the first `differentiable` (by default, all) have gradients. The portable form
    serves when the kernel declines and for higher orders. Set `reads_result` to False if no kernel's pullback
    looks at the result: an in-place write to it then costs no second forward.
    """

    def decorate(portable: F) -> F:
        @wraps(portable)
        def call(*inputs: Any, **attrs: Any) -> Any:
            b = inputs[0]._backend
            kernel = b.kernels.get(name)
            if kernel is None:
                return portable(*inputs, **attrs)
            arrays, wanted = [], []
            for x in inputs:
                if x is not None and x._backend is not b:
                    raise mixed_backends(name, b, x._backend)
                arrays.append(None if x is None else x._array)
                wanted.append(x is not None and not x.stop_gradient)
            tracked = True in wanted and grad_enabled()
            if tracked and saving_hooks.get():  # a kernel would keep its arrays from the hooks
                return portable(*inputs, **attrs)
            try:
                answer = b.scope().run(kernel, wanted if tracked else None, *arrays, **attrs)
            except Exception as error:
                raise explain(name, error, inputs) from error
            if answer is None:
                return portable(*inputs, **attrs)
            result, pullback = answer
            several = type(result) is tuple
            outs = [wrap(b, b.as_array(part)) for part in (result if several else (result,))]
            if tracked:
                live = outs[:differentiable]
                step = _KernelStep(name, portable, attrs, pullback, live, reads_result)
                node = Node(name, [edge(x) for x in inputs], step, inputs)
                step.time = node.time
                attach_all(live, node) if several else attach(outs[0], node)
            return tuple(outs) if several else outs[0]

        return cast(F, call)

    return decorate


class _KernelStep:
    """The pullback of one kernel call, in tensors."""

    __slots__ = ("attrs", "layouts", "name", "portable", "pullback", "storages", "time")
    time: int

    def __init__(
        self,
        name: str,
        portable: Callable[..., Any],
        attrs: dict[str, Any],
        pullback: Pullback,
        outs: Sequence[Tensor],
        reads_result: bool,
    ) -> None:
        self.name, self.portable, self.attrs, self.pullback = name, portable, attrs, pullback
        self.layouts = [(out._array.shape, out._array.dtype) for out in outs]
        self.storages = [storage_of(out) for out in outs] if reads_result else ()

    def __call__(self, grad: Any, wanted: Sequence[bool], *inputs: Any) -> Sequence[Tensor | None]:
        grads = grad if type(grad) is dict else {0: grad}
        if grad_enabled():
            return self._through_portable(grads, wanted, inputs)
        b = inputs[0]._backend
        pullback: Any = self.pullback
        if any([storage.written > self.time for storage in self.storages]):
            arrays = [None if x is None else x._array for x in inputs]
            _, pullback = b.scope().run(b.kernels[self.name], wanted, *arrays, **self.attrs)
        seeds = [
            grads[i]._array if i in grads else b.xp.zeros(shape, dtype=dtype)
            for i, (shape, dtype) in enumerate(self.layouts)
        ]
        return [None if part is None else wrap(b, b.as_array(part)) for part in b.scope().run(pullback, *seeds)]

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
