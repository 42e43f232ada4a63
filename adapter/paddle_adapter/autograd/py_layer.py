"""Functions whose gradient users write themselves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar
from weakref import ref

from paddle_adapter.autograd.modes import no_grad
from paddle_adapter.core import Tensor, alias, copy, full_on, invalid, op, write
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.tape import (
    Node,
    SavedGroup,
    SavedResult,
    attach,
    branch,
    edge,
    grad_enabled,
    grad_mode,
    save,
    tick,
)
from paddle_adapter.core.tensor import shared_storage

F = TypeVar("F", bound=Callable[..., Any])


class PyLayerContext:
    """Carries what `forward` leaves for `backward`. It takes any attribute."""

    container: tuple[Any, ...] = ()
    not_inplace_tensors: tuple[Tensor, ...] = ()
    non_differentiable: tuple[Tensor, ...] = ()
    materialize_grads = True

    def save_for_backward(self, *tensors: Any) -> None:
        self.container = tensors

    def saved_tensor(self) -> tuple[Any, ...]:
        return self.container

    saved_tensors = property(saved_tensor)

    def mark_not_inplace(self, *args: Tensor) -> None:
        """Give new tensors for these inputs where `forward` returns them, even if it wrote to them."""
        self.not_inplace_tensors = args

    def mark_non_differentiable(self, *args: Tensor) -> None:
        """Give these results no history."""
        self.non_differentiable = args

    def set_materialize_grads(self, value: bool) -> None:
        """Choose between zeros (the default) and None as the gradient of an unused result."""
        self.materialize_grads = value

    def set_grad_in_dtype_consistent(self, flag: bool) -> None:
        """Gradients always reach `backward` in the dtypes of the results, so only True is served."""
        if not flag:
            raise NotImplementedError("(Unimplemented) A gradient always has the dtype of its tensor")


class PyLayer(PyLayerContext):
    """Subclass it with static `forward(ctx, ...)` and `backward(ctx, *grads)`, and call `apply`.

    `backward` gets one gradient for each tensor that `forward` returned and gives one for each that it took; a list of
    tensors counts as one, with a list of gradients. `ctx.save_for_backward` keeps tensors, and `ctx.saved_tensor()`
    gives them back.

    >>> class ReversedGradient(paddle.autograd.PyLayer):
    ...     @staticmethod
    ...     def forward(ctx, x):
    ...         return x.clone()
    ...     @staticmethod
    ...     def backward(ctx, grad):
    ...         return -grad
    >>> x = paddle.to_tensor([3.0], stop_gradient=False)
    >>> ReversedGradient.apply(x).backward()
    >>> x.grad.tolist()
    [-1.0]
    """

    @staticmethod
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("A PyLayer must define forward")

    @staticmethod
    def backward(ctx: Any, *args: Any) -> Any:
        raise NotImplementedError("A PyLayer must define backward")

    @classmethod
    def apply(cls, *args: Any, **kwargs: Any) -> Any:
        """Run `forward`, with `backward` as its gradient."""
        return (_recorded_call if is_recording() else _call)(cls, args, kwargs)


def once_differentiable(backward: F) -> F:
    """Keep a `backward` off the tape, so that it has no gradient of its own."""
    return no_grad()(backward)


def _is_group(value: object) -> bool:
    return isinstance(value, (list, tuple)) and any([isinstance(item, Tensor) for item in value])


def _slots(values: Iterable[Any]) -> list[Any]:
    """Each tensor among `values`, and a list for each sequence of tensors."""
    return [
        value if isinstance(value, Tensor) else [item for item in value if isinstance(item, Tensor)]
        for value in values
        if isinstance(value, Tensor) or _is_group(value)
    ]


def _flat(slots: list[Any]) -> list[Any]:
    return [item for slot in slots for item in (slot if type(slot) is list else (slot,))]


def _lengths(slots: list[Any]) -> list[int | None]:
    return [len(slot) if type(slot) is list else None for slot in slots]


def _replaced(value: Any, tensors: Any, depth: int = 2) -> Any:
    """`value` with the next of `tensors` in the place of each tensor."""
    if isinstance(value, Tensor):
        return next(tensors)
    if not depth or not isinstance(value, (list, tuple)):
        return value
    items = [_replaced(item, tensors, depth - 1) for item in value]
    return value._make(items) if hasattr(value, "_make") else type(value)(items)


def _call(layer: type[PyLayer], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    ctx, input_slots, started = PyLayerContext(), _slots((*args, *kwargs.values())), tick()
    inputs = _flat(input_slots)
    edges, tracking = [edge(x) for x in inputs], grad_enabled()
    mode = grad_mode.set(False)
    try:
        result = layer.forward(ctx, *args, **kwargs)
        if not tracking or all([source is None for source in edges]):
            return result
        output_slots = _slots(result if isinstance(result, (list, tuple)) else (result,))
        originals = _flat(output_slots)
        # History goes on twins: `ctx` may hold the originals, and the tape holds `ctx`.
        outputs = [copy(out) if _shares_memory(out, inputs) else alias(out) for out in originals]
    finally:
        grad_mode.reset(mode)
    positions = {id(out): position for position, out in enumerate(originals) if not _is_among(out, inputs)}
    saved = [
        SavedResult(item, positions[id(item)]) if id(item) in positions else save(item, edge(item))
        for item in ctx.container
        if isinstance(item, Tensor)
    ]
    step = _Backward(layer, ctx, input_slots, output_slots)
    written = [x for x in inputs if x._storage is not None and x._storage.written > started]
    overwritten = [
        position
        for position, out in enumerate(originals)
        if _is_among(out, written) and not _is_among(out, ctx.not_inplace_tensors)
    ]
    node = Node(layer.__name__, edges, step, [SavedGroup(saved)])
    for position, (out, original) in enumerate(zip(outputs, originals)):
        if out.dtype.kind in "fc" and not _is_among(original, ctx.non_differentiable):
            attach(out, branch(node, position))
    for position in overwritten:
        storage = shared_storage(originals[position])
        stamp = storage.written
        outputs[position] = write(originals[position], outputs[position])
        storage.written = stamp  # only the history changed
    ctx.container = ctx.not_inplace_tensors = ctx.non_differentiable = ()
    return _replaced(result, iter(outputs))


_recorded_call = op(name="py_layer")(_call)


def _is_among(x: Tensor, tensors: Iterable[Tensor]) -> bool:
    return any([x is other for other in tensors])


def _shares_memory(x: Tensor, tensors: Sequence[Tensor]) -> bool:
    return any([x is other or (x._storage is not None and x._storage is other._storage) for other in tensors])


class _Held:
    """Stands for a saved tensor. Users find their own object again, with its attributes, while it is unchanged."""

    def __init__(self, x: Tensor) -> None:
        self.reference = ref(x)

    def or_else(self, saved: Tensor) -> Tensor:
        x = self.reference()
        if x is not None and x._array is saved._array and edge(x) is saved._node:
            return x
        twin = alias(saved)
        twin._node, twin.stop_gradient = saved._node, saved.stop_gradient
        return twin


class _Backward:
    """The pullback of one call. It keeps shapes and no tensors, so the tape alone decides when those are freed."""

    def __init__(self, layer: type[PyLayer], ctx: PyLayerContext, inputs: list[Any], outputs: list[Any]) -> None:
        self.layer, self.ctx = layer, ctx
        self.container = [_Held(item) if isinstance(item, Tensor) else item for item in ctx.container]
        self.input_lengths, self.output_lengths = _lengths(inputs), _lengths(outputs)
        self.input_shapes = [x._shape for x in _flat(inputs)]
        self.zeros = [partial(full_on, out._backend, out._shape, 0, out.dtype) for out in _flat(outputs)]

    def __call__(self, grads: dict[int, Tensor], wanted: Sequence[bool], saved: Sequence[Tensor]) -> list[Any]:
        ctx, restored = self.ctx, iter(saved)
        ctx.container = tuple(
            [item.or_else(next(restored)) if type(item) is _Held else item for item in self.container]
        )
        flat = (
            copy(grads[position]) if position in grads else zeros() if ctx.materialize_grads else None
            for position, zeros in enumerate(self.zeros)
        )
        given = [next(flat) if count is None else [next(flat) for _ in range(count)] for count in self.output_lengths]
        try:
            results = self._one_for_each_input(self.layer.backward(ctx, *given))
        finally:
            ctx.container = ()
        return [
            self._checked(grad, shape) if want and grad is not None else None
            for grad, shape, want in zip(results, self.input_shapes, wanted)
        ]

    def _one_for_each_input(self, returned: Any) -> list[Any]:
        lengths = self.input_lengths
        slots = list(returned) if isinstance(returned, (list, tuple)) else [returned]
        if len(lengths) == 1 and lengths[0] is not None and slots and not _is_group(slots[0]):
            slots = [returned]  # the list of gradients of the only input, with nothing around it
        if len(slots) != len(lengths):
            raise invalid(
                f"{self.layer.__name__}.backward must give {len(lengths)} gradients, one for each tensor that "
                f"forward took, but gave {len(slots)}"
            )
        flat: list[Any] = []
        for slot, count in zip(slots, lengths):
            if count is not None and slot is not None and not (isinstance(slot, (list, tuple)) and len(slot) == count):
                raise invalid(f"{self.layer.__name__}.backward must give {count} gradients for a list of {count}")
            flat += [slot] if count is None else slot or [None] * count
        return flat

    def _checked(self, grad: Any, shape: tuple[int, ...]) -> Tensor:
        if not isinstance(grad, Tensor):
            raise invalid(f"{self.layer.__name__}.backward must give tensors or None, not {type(grad).__name__}")
        pairs = zip(reversed(shape), reversed(grad._shape))
        if grad.ndim < len(shape) or any([own not in (1, size) for own, size in pairs]):
            raise invalid(
                f"{self.layer.__name__}.backward gave a gradient of shape {list(grad._shape)} for an input of "
                f"shape {list(shape)}"
            )
        shared_storage(grad)  # users may keep it, so the tape must not take it for its own
        return grad if grad_enabled() else alias(grad)
