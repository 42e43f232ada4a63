"""Elementwise primitives: broadcasting, promotion, scalars and half types, written once for all of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, Literal

import numpy as np

from paddle_adapter.core.basic import as_type
from paddle_adapter.core.blame import explain, explain_route
from paddle_adapter.core.dispatch import interest
from paddle_adapter.core.dtypes import DataType, bool_, float32, int8, native, real_dtype
from paddle_adapter.core.errors import invalid, no_kernel, wrong_type
from paddle_adapter.core.host import constant, scalar_array
from paddle_adapter.core.primitive import Primitive, tracer
from paddle_adapter.core.promotion import SCALAR_DTYPES, promote, promote_scalar
from paddle_adapter.core.rules import Rule
from paddle_adapter.core.tape import Scalar, grad_enabled
from paddle_adapter.core.tensor import Expendable, Tensor, blanks, mixed_backends, wrap
from paddle_adapter.core.unpacking import Parameters, parameters_of
from paddle_backends import Array, Backend
from paddle_backends.unknown import Unknown, broadcast_size

_SCALARS_KEPT = 64
_PLAIN_OPERANDS = frozenset([Tensor, *SCALAR_DTYPES])
_is_tensor = partial(type.__instancecheck__, Tensor)


def broadcast_shapes(op: str, *shapes: Sequence[int]) -> tuple[int, ...]:
    result = [1] * max(map(len, shapes))
    for shape in shapes:
        for axis, size in enumerate(shape, len(result) - len(shape)):
            if type(size) is Unknown or type(result[axis]) is Unknown:
                result[axis] = broadcast_size(result[axis], size)
            elif size == 1:
                continue
            elif result[axis] == 1:
                result[axis] = size
            elif result[axis] != size:
                shown = " and ".join(str(list(shape)) for shape in shapes)
                raise invalid(f"Broadcast dimension mismatch: {op} cannot combine shapes {shown}")
    return tuple(result)


class _Scalars(dict[Any, Tensor]):
    """The tensors for recent numbers. Zeros are keyed by their text, since -0.0 equals 0.0."""

    __slots__ = ("b", "dtype", "types")

    def __init__(self, b: Backend, dtype: DataType) -> None:
        self.b, self.dtype = b, dtype
        self.types = {"f": (float, int), "i": (int,)}.get(dtype.kind, ())
        """The Python types that leave this dtype as it is."""

    def __missing__(self, key: Any) -> Tensor:
        if len(self) > _SCALARS_KEPT:
            self.clear()
        scalar = wrap(self.b, scalar_array(self.b, float(key) if type(key) is str else key, self.dtype))
        scalar.__class__ = Scalar
        return self.setdefault(key, scalar)  # only now may other threads see it

    def of(self, number: Any) -> Tensor:
        if type(number) in self.types:
            return self[number or str(number)]
        return wrap(self.b, scalar_array(self.b, number, self.dtype))


@dataclass(slots=True)
class _Plan:
    """How one op runs on one backend for operands of one dtype."""

    function: Callable[..., Array]
    dtype: DataType
    """Of the result."""
    scalars: _Scalars
    direct: Callable[..., Array] | None
    """The backend's bare function, for arrays whose size is `below`."""
    below: int
    b: Backend
    source: DataType
    """Of the operands."""


@cache
def _plans_without_data(primitive: Primitive, b: Backend) -> dict[DataType, _Plan]:
    """Kept apart, since a call on such a backend must first be offered to the tracer."""
    return {}


class Elementwise(Primitive):
    """A primitive with promotion and broadcasting, whose operands may be numbers."""

    def __init__(
        self,
        name: str,
        formula: Callable[..., Array] | str | None,
        operands: Sequence[str],
        rules: Sequence[Rule | None],
        kinds: str,
        returns: Literal["same", "bool", "real"],
        complex_order: Callable[..., Array] | None = None,
    ) -> None:
        self.operands, self.kinds, self.returns, self.complex_order = operands, kinds, returns, complex_order
        super().__init__(name, None if isinstance(formula, str) else formula, rules)
        self.route, self.forward = (formula, None) if isinstance(formula, str) else (name, formula)

    @cached_property
    def parameters(self) -> Parameters:
        own = parameters_of(self.forward or (lambda b: None), skip=1)
        count = len(self.operands or own.positional)
        return Parameters(
            [*(self.operands or own.positional)], "", [*own.positional[count:], *own.keywords], own.defaults
        )

    def entry(self, intercepted: Callable[..., Tensor] | None = None) -> Callable[..., Tensor]:
        """The function of operands and attributes. As an operator, it defers to the op `intercepted` if need be."""
        if not self.operands:
            return lambda *operands, **attrs: self.general(*operands, **attrs)
        call = self._of_one() if len(self.operands) == 1 else self._of_two(intercepted)
        code = getattr(self.forward, "__code__", None)  # far sooner than `parameters`
        if self.forward is None or (code and code.co_argcount + code.co_kwonlyargcount == 1 + len(self.operands)):
            return call
        return (
            (lambda x, **attrs: call(x, attrs)) if len(self.operands) == 1 else lambda x, y, **attrs: call(x, y, attrs)
        )

    # The next two serve operands that need no cast. `general` gives the same results, and names the cause of an error.
    # They take attributes as one argument, since Python calls a function with `**attrs` more slowly.

    def _of_one(self) -> Callable[..., Tensor]:
        def call(x: Tensor, attrs: Any = None) -> Tensor:
            try:
                b, array = x._backend, x._array
                plan = b.ready[self][x.dtype]
                if plan.below and array.size < plan.below:
                    function = plan.direct
                else:
                    function = None if x.__class__ is Expendable else plan.function
                result = function and (function(array, **attrs) if attrs else function(array))
            except Exception:
                result = None
            if result is None:
                return self.general(x, **attrs or {})
            out = next(blanks)  # `wrap`, without its frame
            out._array = result if result.__class__ is b.array_type else b.as_array(result)
            out._backend = b
            out._node = out._storage = None
            out.stop_gradient = True
            out.dtype = plan.dtype
            if not x.stop_gradient and grad_enabled():
                self.record(out, (x,), () if attrs is None else self.values(attrs))
            return out

        return call

    def _of_two(self, intercepted: Callable[..., Tensor] | None) -> Callable[..., Tensor]:
        def call(x: Any, y: Any, attrs: Any = None) -> Tensor:
            if interest and intercepted:
                return intercepted(x, y)
            leader = x if x.__class__ is Tensor or x.__class__ not in SCALAR_DTYPES else y
            try:
                plan = leader._backend.ready[self][leader.dtype]
            except (KeyError, AttributeError):
                return self.general(x, y, **attrs or {})
            if leader is x and isinstance(y, Tensor) and y.dtype is x.dtype and y._backend is plan.b:
                pass
            elif y.__class__ in plan.scalars.types:
                y = plan.scalars[y or str(y)]
            elif x.__class__ in plan.scalars.types:
                x = plan.scalars[x or str(x)]
            else:
                return self.general(x, y, **attrs or {})
            left, right, below = x._array, y._array, plan.below
            try:
                if below and left.size < below and right.size < below:
                    function = plan.direct
                else:
                    function = None if x.__class__ is Expendable else plan.function
                result = function and (function(left, right, **attrs) if attrs else function(left, right))
            except Exception:
                result = None
            if result is None:
                return self.general(x, y, **attrs or {})
            out, b = next(blanks), plan.b  # `wrap`, without its frame
            out._array = result if result.__class__ is b.array_type else b.as_array(result)
            out._backend = b
            out._node = out._storage = None
            out.stop_gradient = True
            out.dtype = plan.dtype
            if not (x.stop_gradient and y.stop_gradient) and grad_enabled():
                self.record(out, (x, y), () if attrs is None else self.values(attrs))
            return out

        return call

    def values(self, keywords: dict[str, Any]) -> tuple[Any, ...]:
        return tuple(map((self.parameters.defaults | keywords).__getitem__, self.attributes))

    def plan(self, b: Backend, dtype: DataType) -> _Plan:
        plans = b.ready.setdefault(self, {}) if b.holds_data else _plans_without_data(self, b)
        if dtype not in plans:
            # In a half type, 1e-8 or 65536 would be lost before the op saw it.
            scalars = _Scalars(b, float32 if dtype.is_half and self.returns != "bool" else dtype)
            if dtype.kind not in self.kinds:
                scalars.types = ()
            is_direct = b.direct_below and dtype.kind in self.kinds and not dtype.is_half
            function, result = self._make_plan(b, dtype)
            direct = b.shielded(b.small_elementwise(self.route, self.forward, result.label)) if is_direct else None
            plans[dtype] = _Plan(function, result, scalars, direct, b.direct_below if is_direct else 0, b, dtype)
        return plans[dtype]

    def working_dtype(self, dtype: DataType) -> DataType:
        return float32 if dtype.kind in "bi" and "i" not in self.kinds and "f" in self.kinds else dtype

    def _make_plan(self, b: Backend, dtype: DataType) -> tuple[Callable[..., Array], DataType]:
        if dtype.kind in self.kinds:
            result = bool_ if self.returns == "bool" else real_dtype(dtype) if self.returns == "real" else dtype
            return b.elementwise(self.route, self.forward, dtype.label, result.label), result
        if dtype.kind == "c" and self.complex_order:
            return b.elementwise(f"complex_{self.name}", self.complex_order, dtype.label, "bool"), bool_
        astype = b.xp.astype
        if dtype is bool_ and "i" in self.kinds:
            through = self.plan(b, int8).function
            byte, truth = native(b, int8), native(b, bool_)
            return lambda *xs, **attrs: astype(through(*[astype(x, byte) for x in xs], **attrs), truth), bool_
        raise no_kernel(self.name, dtype)

    def general(self, *operands: Any, **attrs: Any) -> Tensor:
        """Any mix of tensors, NumPy arrays and numbers."""
        tensors = list(filter(_is_tensor, operands))
        if not tensors:
            raise wrong_type(f"{self.name} needs a Tensor, but got {type(operands[0]).__name__}")
        b = tensors[0]._backend
        if len(tensors) != len(operands) and not _PLAIN_OPERANDS.issuperset(map(type, operands)):
            operands = tuple(map(partial(self._operand, b), operands))
            tensors = list(filter(_is_tensor, operands))
        leader = tensors[0]
        dtype = leader.dtype
        for x in operands:
            if not isinstance(x, Tensor):
                dtype = promote_scalar(dtype, x)
            elif x._backend is not b:
                if tracer.get() is None or (b.holds_data and x._backend.holds_data):
                    raise mixed_backends(self.name, b, x._backend)
                b = x._backend if b.holds_data else b
            if isinstance(x, Tensor) and x.dtype is not dtype:
                dtype = promote(self.name, leader, x) if leader.dtype is dtype else dtype
                leader = x if x.dtype is dtype else leader
        dtype = self.working_dtype(dtype)
        plan = self.plan(b, dtype)
        if not b.holds_data and (trace := tracer.get()):
            promoted = tuple([as_type(x, dtype) if isinstance(x, Tensor) else x for x in operands])
            return trace(self, promoted, self.parameters.defaults | attrs)
        inputs, arrays, tracked = [], [], False
        for x in operands:
            x = as_type(x, dtype) if isinstance(x, Tensor) else plan.scalars.of(x)
            inputs.append(x)
            arrays.append(x._array)
            tracked = tracked or not x.stop_gradient
        try:
            function = partial(self.overwriting, plan) if inputs[0].__class__ is Expendable else plan.function
            out = wrap(b, function(*arrays, **attrs))
        except Exception as error:
            raise self.explain(error, b, inputs, arrays, attrs)  # noqa: B904
        if tracked and grad_enabled():
            self.record(out, inputs, self.values(attrs))
        return out

    def overwriting(self, plan: _Plan, *arrays: Array, **attrs: Any) -> Array:
        """The result, in the first of `arrays` if the backend can put it there. The others are 0-D."""
        fits = plan.dtype is plan.source and plan.dtype.kind in self.kinds and not plan.dtype.is_half
        if fits and plan.b.overwrite(self.route, self.forward, *arrays, **attrs):
            return arrays[0]
        return plan.function(*arrays, **attrs)

    def _operand(self, b: Backend, x: Any) -> Any:
        if isinstance(x, Tensor) or type(x) in SCALAR_DTYPES:
            return x
        if isinstance(x, np.generic) and x.dtype.kind in "biufc":
            return x.item()
        if isinstance(x, np.ndarray | list | tuple):
            return constant(b, x)
        for kind in SCALAR_DTYPES:
            if isinstance(x, kind):
                return kind(x)
        raise wrong_type(f"{self.name} takes tensors and numbers, but got {type(x).__name__}")

    def explain(self, error: Exception, b: Backend, inputs: Sequence[Any], arguments: Any, keywords: Any) -> Exception:
        try:
            broadcast_shapes(self.name, *[x._shape for x in inputs])
        except ValueError as mismatch:
            return mismatch
        if self.route not in b.routes or self.forward is None:
            return explain(self.name, error, inputs)
        return explain_route(self.name, error, inputs, partial(b.scope().run, self.forward, b, *arguments, **keywords))


def elementwise(
    name: str,
    formula: Callable[..., Array] | str | None = None,
    *rules: Rule | None,
    arity: int = 1,
    kinds: str = "fc",
    returns: Literal["same", "bool", "real"] = "same",
    complex_order: Callable[..., Array] | None = None,
) -> Callable[..., Tensor]:
    """The primitive `f(*operands, **attributes)`, with an operand for each rule, or else `arity` of them.

    Any operand but one may be a number. Rules call one or two operands `x` and `y`, and more as `formula` does.
    It runs the backend's native function of this `name`, or else `formula(backend, *arrays, **attributes)`, or else
    the standard's function of this name, or of the name `formula`. The result must have memory of its own.

    `kinds` lists the dtype kinds that it computes in; without "i" integers become float32, and without "b" booleans
    act as 0 and 1. Half types arrive as float32, and large arrays in blocks. A comparison of real numbers takes
    complex ones by the formula `complex_order`.
    """
    count = max(arity, len(rules))
    operands = ("x", "y")[:count] if count < 3 else ()
    return Elementwise(name, formula, operands, rules, kinds, returns, complex_order).call


# The tape adds up gradients with this.
plus = elementwise("add", None, lambda g: g, lambda g: g, kinds="ifc")
