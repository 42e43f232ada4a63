"""Primitives: the named units of the tape, the backends and the graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cached_property
from typing import Any, TypeAlias

from paddle_adapter.core.blame import explain, explain_route
from paddle_adapter.core.dtypes import dtype_of, native
from paddle_adapter.core.graph import grad_enabled
from paddle_adapter.core.rules import Rule, Rules
from paddle_adapter.core.tensor import Tensor, UnlinkedStorage, WeakList, blanks, mixed_backends, shared_storage, wrap
from paddle_adapter.core.unpacking import Parameters, compiled_on_first_call, parameters_of, primitive_front
from paddle_backends import Array, Backend
from paddle_backends.extras.halves import is_huge

Tracer: TypeAlias = Callable[["Primitive", tuple[Any, ...], dict[str, Any]], Any]
"""Gives the results of a primitive for these inputs and attributes."""
tracer: ContextVar[Tracer | None] = ContextVar("tracer", default=None)
"""Takes the calls on tensors without data."""

PRIMITIVES: dict[str, Primitive] = {}


class Primitive:
    """A name, a portable `forward(backend, *arrays, **attributes)`, and gradient rules."""

    is_view = False
    route = ""
    """The name under which a backend may offer a faster forward."""

    def __init__(
        self,
        name: str,
        forward: Any,
        each: Sequence[Rule | None] = (),
        joint: Rule | None = None,
        *,
        inputs: Sequence[str] = (),
        wide: bool | Callable[..., Array] = False,
        shielded: bool = True,
        draws: bool = False,
    ) -> None:
        PRIMITIVES[name] = self
        if hasattr(forward, "default"):  # an extra: asking for its route from here saves a frame
            self.route, forward = forward.__name__, forward.default
        self.name, self.forward, self.each, self.joint = name, forward, each, joint
        self.named_inputs, self.wide, self.shielded, self.draws = inputs, wide, shielded, draws
        self.call: Callable[..., Any] = self.entry()
        vars(self.call)["primitive"] = self

    def __repr__(self) -> str:
        return f"<primitive {self.name}>"

    @cached_property
    def parameters(self) -> Parameters:
        return parameters_of(self.forward, skip=1)

    @cached_property
    def inputs(self) -> Sequence[str]:
        own = self.parameters
        return self.named_inputs or [*own.positional, *[f"*{own.variadic}"] * bool(own.variadic)]

    @cached_property
    def attributes(self) -> Sequence[str]:
        return [*self.parameters.positional[len(self.inputs) :], *self.parameters.keywords]

    @cached_property
    def record(self) -> Callable[[Any, Sequence[Tensor | None], Sequence[Any]], None]:
        """Gives a result its history, from the inputs and the attributes' values."""
        return Rules(self.name, self.inputs, self.attributes, self.each, self.joint).record

    def entry(self) -> Callable[..., Any]:
        """The function of tensors and attributes."""

        def front() -> tuple[str, dict[str, Any], dict[str, Any]]:
            own = self.parameters
            source = primitive_front(self.inputs, self.attributes, own.keywords, bool(own.variadic))
            return source, {"_apply": self.apply}, own.defaults

        return compiled_on_first_call(self.name, front)

    def apply(self, inputs: tuple[Any, ...], arguments: tuple[Any, ...], keywords: Any = None, b: Any = None) -> Any:
        """Trace the call, or else run it, wrap its results and put it on the tape.

        `arguments` and `keywords` are those of the forward: the inputs' arrays, then the attributes.
        """
        b, tracked = b or inputs[0]._backend, False
        for x in inputs:
            if x is not None and (x._backend is not b or not x.stop_gradient):
                if x._backend is not b:
                    return self.across(b, x._backend, inputs, self.values(arguments, keywords))
                tracked = True
        if not b.holds_data and (trace := tracer.get()):
            return trace(self, inputs, dict(zip(self.attributes, self.values(arguments, keywords))))
        route = b.routes.get(self.route)
        try:
            if self.wide and inputs[0].dtype.is_half:
                result = b.scope().run(self._in_float32, b, inputs, arguments, keywords or {})
            elif route is None or keywords:
                result = self.run(b, route, arguments, keywords)
            elif (result := b.scope().run(route, *arguments) if self.shielded else route(*arguments)) is NotImplemented:
                result = self.run(b, None, arguments, keywords)
        except Exception as error:
            raise self.explain(error, b, inputs, arguments, keywords)  # noqa: B904
        if result.__class__ is b.array_type:  # `wrap`, without its frame
            out = next(blanks)
            out._array = result
            out._backend = b
            out._node = out._storage = None
            out.stop_gradient = True
            out.dtype = b.known_dtypes.get(result.dtype) or dtype_of(b, result.dtype)
        else:
            out = as_tensors(b, result)
        if tracked and grad_enabled():
            self.record(out, inputs, self.values(arguments, keywords))
        return out

    def values(self, arguments: tuple[Any, ...], keywords: dict[str, Any] | None) -> tuple[Any, ...]:
        """The attributes of a call, in order."""
        by_position = () if self.parameters.variadic else arguments[len(self.inputs) :]
        return (*by_position, *keywords.values()) if keywords else by_position

    def across(self, first: Backend, second: Backend, inputs: tuple[Any, ...], attrs: Sequence[Any]) -> Any:
        """A call on two backends, which only a tracer can take."""
        if (trace := tracer.get()) is None or (first.holds_data and second.holds_data):
            raise mixed_backends(self.name, first, second)
        return trace(self, inputs, dict(zip(self.attributes, attrs)))

    def run(self, b: Backend, route: Any, arguments: Sequence[Any], keywords: dict[str, Any] | None) -> Any:
        """The result on arrays: by `route` unless that is None or declines."""
        if route is not None and (result := b.scope().run(route, *arguments, **keywords or {})) is not NotImplemented:
            return result
        if keywords:
            return b.scope().run(self.forward, b, *arguments, **keywords)
        return b.scope().run(self.forward, b, *arguments) if self.shielded else self.forward(b, *arguments)

    def _in_float32(self, b: Backend, inputs: tuple[Any, ...], arguments: Any, keywords: dict[str, Any]) -> Any:
        def narrow(array: Array) -> Array:
            return b.xp.astype(array, native(b, inputs[0].dtype)) if array.dtype == b.xp.float32 else array

        if callable(self.wide) and is_huge(b, arguments[0]):
            return self.wide(b, *arguments, **keywords)
        arrays = [None if array is None else b.widen(array) for array in arguments[: len(inputs)]]
        result = self.run(b, b.routes.get(self.route), (*arrays, *arguments[len(inputs) :]), keywords)
        return tuple(map(narrow, result)) if isinstance(result, tuple | list) else narrow(result)

    def explain(self, error: Exception, b: Backend, inputs: Sequence[Any], arguments: Any, keywords: Any) -> Exception:
        """What to raise for an error of the forward or of a route."""
        if self.route not in b.routes or (self.wide and inputs[0].dtype.is_half):
            return explain(self.name, error, inputs)
        return explain_route(self.name, error, inputs, lambda: self.run(b, None, arguments, keywords))


class View(Primitive):
    """A primitive of one input, whose result shares that input's memory."""

    is_view = True
    linked = True
    """If not, only the version is shared and the input keeps its layout: users must not hold both."""

    def apply(self, inputs: tuple[Any, ...], arguments: tuple[Any, ...], keywords: Any = None, b: Any = None) -> Any:
        (x,) = inputs
        b, storage = x._backend, x._storage
        if not b.strided_views:
            out = Primitive.apply(self, inputs, arguments, keywords)
            out._array = b.copy(out._array)
            return out
        if not self.linked:
            storage = UnlinkedStorage(x)
        elif storage is None or not storage.is_shared:
            storage = shared_storage(x)
            arguments = (x._array, *arguments[1:])
        out = Primitive.apply(self, inputs, arguments, keywords)
        out._storage = storage
        if self.linked and grad_enabled():
            link(out, x, self, (*keywords.values(),) if keywords else arguments[1:])
        return out


def link(view: Tensor, source: Tensor, primitive: Primitive, attrs: tuple[Any, ...]) -> None:
    """Note how `view` was made, so that its history can follow writes."""
    view._origin = source, primitive, attrs
    if source._views is None:
        source._views = WeakList()
    source._views.add(view)
    if view.stop_gradient:
        source._storage.has_plain_views = True  # type: ignore[union-attr]


def as_tensors(b: Backend, result: Any) -> Any:
    """A tensor for an array or a scalar, or a tuple of tensors for several."""
    if type(result) is not tuple and not isinstance(result, (list, tuple)):
        return wrap(b, result if result.__class__ is b.array_type else b.as_array(result))
    tensors = []
    for part in result:
        tensors.append(wrap(b, part if part.__class__ is b.array_type else b.as_array(part)))
    return tuple(tensors)


def primitive(
    *each: Rule | None,
    joint: Rule | None = None,
    wide: bool | Callable[..., Array] = False,
    shielded: bool = True,
    inputs: Sequence[str] = (),
    draws: bool = False,
    name: str = "",
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn `forward(backend, *arrays, **attributes)` into a function of tensors and attributes.

    Inputs come first (any but the first may be None), then attributes by name or position; with no input, the backend
    comes first. The forward gives an array or a tuple of them, in memory of their own. With `wide`, half types reach
    it as float32 and its float32 results are rounded back; if `wide` is a function, that takes huge ones as they are.
    See `rules` for how to write the gradient. A forward that only moves or picks elements need not be `shielded` from
    the host program's settings by the backend's `scope`. One that `draws` random numbers is never folded.

    `inputs` names the first parameters of a forward whose attributes are not keyword-only, such as an extra. There,
    `*xs` is one list of arrays.
    """

    def decorate(forward: Callable[..., Any]) -> Callable[..., Any]:
        own = name or forward.__name__.strip("_")
        return Primitive(own, forward, each, joint, inputs=inputs, wide=wide, shielded=shielded, draws=draws).call

    return decorate


def view(
    rule: Rule, inputs: Sequence[str] = (), linked: bool = True, name: str = ""
) -> Callable[[Callable[..., Array]], Callable[..., Tensor]]:
    """Like `primitive`, for a `View`."""

    def decorate(forward: Callable[..., Array]) -> Callable[..., Tensor]:
        made = View(name or forward.__name__.strip("_"), forward, (rule,), inputs=inputs, shielded=False)
        made.linked = linked
        return made.call

    return decorate
