"""Primitives: the named units of the tape, the backends and the graph."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cached_property, partial
from types import MethodType
from typing import Any, TypeAlias
from weakref import ref

from paddle_adapter.core.blame import explain, explain_route
from paddle_adapter.core.dtypes import DataType, dtype_of, native
from paddle_adapter.core.rules import Rule, Rules
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.core.tensor import Tensor, UnlinkedStorage, WeakList, blanks, mixed_backends, shared_storage, wrap
from paddle_adapter.core.unpacking import Parameters, compiled_on_first_call, parameters_of, primitive_front
from paddle_backends import Array, Backend
from paddle_backends.extras.halves import is_huge

Tracer: TypeAlias = Callable[["Primitive", tuple[Any, ...], dict[str, Any]], Any]
"""Gives the results of a primitive for these inputs and attributes."""
tracer: ContextVar[Tracer | None] = ContextVar("tracer", default=None)
"""Takes the calls on tensors without data."""

PRIMITIVES: dict[str, Primitive] = {}


def is_traced(b: Backend) -> bool:
    """Whether ops on `b` are being followed into a graph, where a write must give a new value."""
    return not b.holds_data and tracer.get() is not None


class Primitive:
    """A name, a portable `forward(backend, *arrays, **attributes)`, and gradient rules."""

    __slots__ = ("__dict__", "forward", "record", "route", "shielded", "wide")
    is_view = False
    route: str
    """The name under which a backend may offer a faster forward."""
    record: Callable[[Any, Sequence[Tensor | None], Sequence[Any]], None]
    """Gives a result its history, from the inputs and the attributes' values."""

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
        like: Rule | None = None,
    ) -> None:
        PRIMITIVES[name] = self
        self.route, self.record = "", Rules(self, each, joint).record
        if hasattr(forward, "default"):  # an extra
            self.route, forward = forward.__name__, forward.default
        self.name, self.forward, self.like = name, forward, like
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

    def entry(self) -> Callable[..., Any]:
        """The function of tensors and attributes."""

        def front() -> tuple[str, dict[str, Any], dict[str, Any]]:
            source = primitive_front(self.inputs, self.attributes, self.parameters)
            return source, {"_primitive": self, "_apply": self.apply}, self.parameters.defaults

        return compiled_on_first_call(self.name, front)

    def apply(self, b: Backend, inputs: tuple[Any, ...], attrs: tuple[Any, ...], result: Any) -> Any:
        """Trace a call, or else wrap its results and put it on the tape.

        `result` is what the backend's ready functions gave: None if there are none yet or they failed.
        """
        if len(inputs) == 1:  # sooner than a loop
            tracked = not inputs[0].stop_gradient
        elif len(inputs) == 2 and (other := inputs[1]) is not None and other._backend is b:
            tracked = not (inputs[0].stop_gradient and other.stop_gradient)
        else:
            tracked = False
            for other in inputs:
                if other is not None and (other._backend is not b or not other.stop_gradient):
                    if other._backend is not b:
                        return self.across(b, other._backend, inputs, attrs)
                    tracked = True
        if result is None:
            if not b.holds_data and (trace := tracer.get()):
                return trace(self, inputs, dict(zip(self.attributes, attrs)))
            result = self.run(b, inputs, attrs)
        if result.__class__ is b.array_type:  # `wrap`, without its frame
            out = next(blanks)
            out._array = result
            out._backend = b
            out._node = out._storage = None
            out.stop_gradient = True
            try:
                out.dtype = b.known_dtypes[result.dtype]  # type: ignore[attr-defined]
            except KeyError:
                out.dtype = dtype_of(b, out._array.dtype)
        else:
            out = as_tensors(b, result)
        if tracked and grad_enabled():
            self.record(out, inputs, attrs)
        return out

    def across(self, first: Backend, second: Backend, inputs: tuple[Any, ...], attrs: Sequence[Any]) -> Any:
        """A call on two backends, which only a tracer can take."""
        if (trace := tracer.get()) is None or (first.holds_data and second.holds_data):
            raise mixed_backends(self.name, first, second)
        return trace(self, inputs, dict(zip(self.attributes, attrs)))

    def arranged(self, arrays: Sequence[Any], attrs: Sequence[Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The arguments and keywords that a route takes."""
        own = self.parameters
        if arrays and self.inputs[-1][0] == "*" and not own.variadic:
            arrays = [*arrays[: len(self.inputs) - 1], list(arrays[len(self.inputs) - 1 :])]
        count = len(attrs) - len(own.keywords)
        return (*arrays, *attrs[:count]), dict(zip(own.keywords, attrs[count:]))

    def functions(self, b: Backend, dtype: DataType | None, count: int) -> tuple[Any, Callable[..., Any]]:
        """The route or None, and the portable forward, for `count` inputs of which the first has `dtype`."""
        if self.like and not b.holds_data:
            return None, self.like
        if self.wide and dtype is not None and dtype.is_half:
            return None, partial(self._in_float32, b, b.routes.get(self.route), count, dtype)
        return b.routes.get(self.route), MethodType(self.forward, b)

    def run(self, b: Backend, inputs: tuple[Any, ...], attrs: tuple[Any, ...]) -> Any:
        """The result on arrays, with errors explained. This also makes the functions ready for the next call."""
        dtype = inputs[0].dtype if inputs else None
        arguments, keywords = self.arranged([None if x is None else x._array for x in inputs], attrs)
        route, portable = self.functions(b, dtype, len(inputs))
        if b.holds_data:
            ready = [one and (b.shielded(one) if self.shielded else one) for one in (route, portable)]
            b.ready.setdefault(self, {})[dtype] = tuple(ready)
        try:
            result = NotImplemented if route is None else b.scope().run(route, *arguments, **keywords)
        except Exception as error:
            raise explain_route(self.name, error, inputs, partial(b.scope().run, portable, *arguments, **keywords))  # noqa: B904
        try:
            return b.scope().run(portable, *arguments, **keywords) if result is NotImplemented else result
        except Exception as error:
            raise explain(self.name, error, inputs)  # noqa: B904

    def _in_float32(self, b: Backend, route: Any, count: int, half: DataType, *arguments: Any, **keywords: Any) -> Any:
        def narrow(array: Array) -> Array:
            return b.xp.astype(array, native(b, half)) if array.dtype == b.xp.float32 else array

        if callable(self.wide) and is_huge(b, arguments[0]):
            return self.wide(b, *arguments, **keywords)
        arguments = (*[None if array is None else b.widen(array) for array in arguments[:count]], *arguments[count:])
        if route is None or (result := route(*arguments, **keywords)) is NotImplemented:
            result = self.forward(b, *arguments, **keywords)
        return tuple(map(narrow, result)) if isinstance(result, tuple | list) else narrow(result)


class View(Primitive):
    """A primitive whose result shares the memory of its one input."""

    __slots__ = ("linked",)
    is_view = True

    def __init__(self, *arguments: Any, linked: bool = True, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.linked, self.shielded = linked, False

    def apply(self, b: Backend, inputs: tuple[Any, ...], attrs: tuple[Any, ...], result: Any) -> Any:
        (x,) = inputs
        if (x._storage is None or not x._storage.is_shared) and self.linked and not is_traced(b):
            before = x._array
            shared_storage(x)
            result = result if x._array is before else None  # it has another layout now
        if result is None:
            if not b.holds_data and (trace := tracer.get()):
                return trace(self, inputs, dict(zip(self.attributes, attrs)))
            result = self.run(b, inputs, attrs)
        out, is_taped = wrap(b, result if result.__class__ is b.array_type else b.as_array(result)), grad_enabled()
        if is_taped and not x.stop_gradient:
            self.record(out, inputs, attrs)
        if not b.strided_views:
            out._array = b.copy(out._array)
        elif not self.linked:
            out._storage = UnlinkedStorage(x)
        else:
            out._storage = x._storage
            if is_taped:
                link(out, x, self, attrs)
        return out


class Creation(Primitive):
    """A primitive without inputs. Its attributes include the `shape` and `dtype` of its result."""

    inputs = ()

    def apply(self, b: Backend, inputs: tuple[Any, ...], attrs: tuple[Any, ...], result: Any) -> Any:
        if result is not None:
            return wrap(b, result)
        if b.holds_data:
            return wrap(b, self.run(b, inputs, attrs))
        return self.without_data(b, dict(zip(self.attributes, attrs)))

    def without_data(self, b: Backend, attrs: dict[str, Any]) -> Any:
        if trace := tracer.get():
            return trace(self, (), attrs)
        array = b.xp.empty(attrs["shape"], dtype=native(b, attrs["dtype"]))
        return wrap(b, self.like(array, **attrs) if self.like else array)


def creation(name: str, *, draws: bool = False, like: Rule | None = None) -> Callable[..., Callable[..., Tensor]]:
    """Turn `forward(backend, shape, dtype, ...)` into a `Creation`. `like` may give its array without data `values`."""
    return lambda forward: Creation(name, forward, shielded=False, draws=draws, like=like).call


def same_as_first(x: Array, *others: Any, **attrs: Any) -> Array:
    """The shape rule for a result with the shape and dtype of the first input."""
    return x.like()


def link(view: Tensor, source: Tensor, primitive: Primitive, attrs: tuple[Any, ...]) -> None:
    """Note how `view` was made, so that its history can follow writes."""
    view._origin = source, primitive, attrs
    views = source._views
    if views is None:
        views = source._views = WeakList()
    elif len(views) > views.sweep_at:
        views.live()
    views.append(ref(view))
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
    like: Rule | None = None,
    view: bool = False,
    linked: bool = True,
    name: str = "",
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turn `forward(backend, *arrays, **attributes)` into a function of tensors and attributes.

    Inputs come first (any but the first may be None), then attributes by name or position; with no input, the backend
    comes first. The forward gives an array or a tuple of them, in memory of their own. With `wide`, half types reach
    it as float32 and its float32 results are rounded back; if `wide` is a function, that takes huge ones as they are.
    See `rules` for how to write the gradient. A forward that only moves or picks elements need not be `shielded` from
    the host program's settings by the backend's `scope`. One that `draws` random numbers is never folded.

    A `view` has one input, and its result shares that input's memory. Unless it is `linked`, only the version is
    shared and the input keeps its layout: users must not hold both.

    A forward that needs actual sizes or values has a shape rule: `like(*arrays, **attributes)` gives its results for
    arrays without data.

    `inputs` names the first parameters of a forward whose attributes are not keyword-only, such as an extra. There,
    `*xs` is one list of arrays.
    """

    def decorate(forward: Callable[..., Any]) -> Callable[..., Any]:
        own = name or forward.__name__.strip("_")
        options: dict[str, Any] = {"inputs": inputs, "wide": wide, "draws": draws, "like": like}
        if view:
            return View(own, forward, each, joint, linked=linked, **options).call
        return Primitive(own, forward, each, joint, shielded=shielded, **options).call

    return decorate
