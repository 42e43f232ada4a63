"""Elementwise primitives: broadcasting, promotion, scalars and half types, written once for all of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np

from paddle_adapter.core.basic import as_type
from paddle_adapter.core.dtypes import DataType, bool_, float32, int8, native, real_dtype
from paddle_adapter.core.errors import invalid, no_kernel, wrong_type
from paddle_adapter.core.graph import Scalar, grad_enabled
from paddle_adapter.core.host import constant, scalar_array
from paddle_adapter.core.primitive import explain
from paddle_adapter.core.promotion import SCALAR_DTYPES, promote, promote_scalar
from paddle_adapter.core.rules import Recorder, Rule, recorder
from paddle_adapter.core.templates import TENSOR_SCOPE, new_tensor
from paddle_adapter.core.tensor import Expendable, Tensor, mixed_backends, wrap
from paddle_backends import Array, Backend
from paddle_backends.specialise import Parameters, Template, specialised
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
        scalar = self[key] = wrap(self.b, scalar_array(self.b, float(key) if type(key) is str else key, self.dtype))
        scalar.__class__ = Scalar
        return scalar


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
    run: Callable[..., Array]
    b: Backend
    source: DataType
    """Of the operands."""


_NO_PLAN: Any = SimpleNamespace(source=None)


class _Elementwise:
    def __init__(
        self,
        name: str,
        formula: Callable[..., Array] | None,
        operands: Sequence[str],
        rules: Sequence[Rule | None],
        kinds: str,
        returns: Literal["same", "bool", "real"],
        complex_order: Callable[..., Array] | None = None,
    ) -> None:
        self.complex_order = complex_order
        self.name, self.formula, self.kinds, self.returns = name, formula, kinds, returns
        self.operands, self.each = operands, rules
        self.plans: dict[Backend, dict[DataType, _Plan]] = {}

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(self.formula or (lambda b: None), skip=1, operands=self.operands)

    @cached_property
    def record(self) -> Recorder | None:
        return recorder(self.name, self.parameters.inputs, self.each) if any(self.each) else None

    def plan(self, b: Backend, dtype: DataType) -> _Plan:
        plans = self.plans.get(b) or self.plans.setdefault(b, {})
        if dtype not in plans:
            # In a half type, 1e-8 or 65536 would be lost before the op saw it.
            scalars = _Scalars(b, float32 if dtype.is_half and self.returns != "bool" else dtype)
            if dtype.kind not in self.kinds:
                scalars.types = ()
            is_direct = b.direct_below and dtype.kind in self.kinds and not dtype.is_half
            direct = b.elementwise_function(self.name, self.formula) if is_direct else None
            plans[dtype] = _Plan(*self._make_plan(b, dtype), scalars, direct, b.direct_below, b.run_direct, b, dtype)
        return plans[dtype]

    def working_dtype(self, dtype: DataType) -> DataType:
        return float32 if dtype.kind in "bi" and "i" not in self.kinds and "f" in self.kinds else dtype

    def _make_plan(self, b: Backend, dtype: DataType) -> tuple[Callable[..., Array], DataType]:
        if dtype.kind in self.kinds:
            result = bool_ if self.returns == "bool" else real_dtype(dtype) if self.returns == "real" else dtype
            return b.elementwise(self.name, self.formula, dtype.label, result.label), result
        if dtype.kind == "c" and self.complex_order:
            return b.elementwise(f"complex_{self.name}", self.complex_order, dtype.label, "bool"), bool_
        astype = b.xp.astype
        if dtype is bool_ and "i" in self.kinds:
            through = self.plan(b, int8).function
            byte, truth = native(b, int8), native(b, bool_)
            return lambda *xs, **attrs: astype(through(*[astype(x, byte) for x in xs], **attrs), truth), bool_
        if self.working_dtype(dtype) is dtype:
            raise no_kernel(self.name, dtype)
        plan, single = self.plan(b, float32), native(b, float32)
        return lambda *xs, **attrs: plan.function(*[astype(x, single) for x in xs], **attrs), plan.dtype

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
                raise mixed_backends(self.name, b, x._backend)
            elif x.dtype is not dtype:
                dtype = promote(self.name, leader, x) if leader.dtype is dtype else dtype
                leader = x if x.dtype is dtype else leader
        dtype = self.working_dtype(dtype)
        plan = self.plan(b, dtype)
        inputs, arrays, tracked = [], [], False
        for x in operands:
            x = as_type(x, dtype) if isinstance(x, Tensor) else wrap(b, scalar_array(b, x, plan.scalars.dtype))
            inputs.append(x)
            arrays.append(x._array)
            tracked = tracked or not x.stop_gradient
        try:
            out = wrap(b, plan.function(*arrays, **attrs))
        except Exception as error:
            raise self.explain(error, inputs) from error
        if tracked and self.record and grad_enabled():
            self.record(out, inputs, self.parameters.keyword_defaults | attrs)
        return out

    def overwriting(self, plan: _Plan, *arrays: Array, **attrs: Any) -> Array:
        """The result, in the first of `arrays` if the backend can put it there. The others are 0-D."""
        fits = plan.dtype is plan.source and plan.dtype.kind in self.kinds and not plan.dtype.is_half
        if fits and plan.b.overwrite(self.name, self.formula, *arrays, **attrs):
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

    def explain(self, error: Exception, inputs: Sequence[Any]) -> Exception:
        try:
            broadcast_shapes(self.name, *[x._shape for x in inputs if isinstance(x, Tensor)])
        except ValueError as mismatch:
            return mismatch
        return explain(self.name, error, inputs)


_ONE_OPERAND = """\
    _b = x._backend
    if (_plan := _latest).source is not x.dtype or _plan.b is not _b:
        try:
            _plan = _latest = _plans[_b][x.dtype]
        except KeyError:
            _plan = _spec.plan(_b, x.dtype)"""

# The cases that need no cast and have a plan; `general` gives the same results, slower.
_TWO_OPERANDS = """\
    try:
        if x.__class__ is _Tensor or isinstance(x, _Tensor):
            _b = x._backend
            if (_plan := _latest).source is not x.dtype or _plan.b is not _b:
                _plan = _latest = _plans[_b][x.dtype]
            if y.__class__ is not _Tensor and y.__class__ in _plan.scalars.types:
                y = _plan.scalars[y or str(y)]
            elif y.__class__ is not _Tensor and not isinstance(y, _Tensor):
                _plan = None
            elif y.dtype is not x.dtype or y._backend is not _b:
                _plan = None
        elif isinstance(y, _Tensor) and x.__class__ in (_plan := _plans[y._backend][y.dtype]).scalars.types:
            _b = y._backend
            x = _plan.scalars[x or str(x)]
        else:
            _plan = None
    except KeyError:
        _plan = None
    if _plan is None:
        return _spec.general(x, y, {keywords})"""


def _specialised(spec: _Elementwise, find_plan: str) -> Callable[..., Tensor]:
    def template() -> Template:
        parameters, names = spec.parameters, spec.operands
        arguments = ", ".join([*[f"{name}._array" for name in names], parameters.passed_keywords])
        inputs = "".join(f"{name}, " for name in names)
        tracked = " or ".join(f"not {name}.stop_gradient" for name in names) if spec.record else "False"
        source = f"""\
def call({parameters.declared}):
    global _latest
{find_plan.format(keywords=parameters.passed_keywords)}
    try:
        if _plan.direct is not None and {" and ".join(f"{name}._array.size < _plan.below" for name in names)}:
            try:
                _result = (_run := _plan.run)(_plan.direct, {arguments})
            except RuntimeError:
                _result = _b.scope().run(_plan.direct, {arguments})
            if _result.__class__ is not _b.array_type:
                _result = _b.as_array(_result)
        elif x.__class__ is _Expendable:
            _result = _spec.overwriting(_plan, {arguments})
        else:
            _result = (_function := _plan.function)({arguments})
    except Exception as _error:
        raise _spec.explain(_error, ({inputs})) from _error
{new_tensor("_plan.dtype")}
    if ({tracked}) and _grad_enabled():
        _record(_out, ({inputs}), {parameters.keyword_dict})
    return _out
"""
        scope = {"_spec": spec, "_plans": spec.plans, "_latest": _NO_PLAN, "_record": spec.record}
        return Template(source, parameters, TENSOR_SCOPE | scope | {"_Expendable": Expendable})

    return specialised(spec.name, template)


def unary(
    name: str,
    formula: Callable[..., Array] | None = None,
    rule: Rule | None = None,
    *,
    kinds: str = "fc",
    returns: Literal["same", "bool", "real"] = "same",
) -> Callable[..., Tensor]:
    """The primitive `f(x, **attributes)`.

    It runs the backend's native function of this `name`, or else `formula(backend, x, **attributes)`, or else
    the standard's function of this name. The result must have memory of its own. `kinds` lists the dtype
    kinds that it computes in; without "i" integers become float32, and without "b" booleans act as 0 and 1.
    Half types arrive as float32, and large arrays in blocks.
    """
    spec = _Elementwise(name, formula, ("x",), (rule,), kinds, returns)
    return _specialised(spec, _ONE_OPERAND)


def binary(
    name: str,
    formula: Callable[..., Array] | None = None,
    x_rule: Rule | None = None,
    y_rule: Rule | None = None,
    *,
    kinds: str = "ifc",
    returns: Literal["same", "bool", "real"] = "same",
) -> Callable[..., Tensor]:
    """The primitive `f(x, y, **attributes)`, where either operand may be a number. See `unary`."""
    spec = _Elementwise(name, formula, ("x", "y"), (x_rule, y_rule), kinds, returns)
    return _specialised(spec, _TWO_OPERANDS)


def ordering(name: str, strictly: str) -> Callable[..., Tensor]:
    """The standard's comparison `name`, for complex numbers too: their real parts decide by `strictly` unless equal."""

    def by_parts(b: Backend, x: Array, y: Array) -> Array:
        xp = b.xp
        tied = (xp.real(x) == xp.real(y)) & getattr(xp, name)(xp.imag(x), xp.imag(y))
        return getattr(xp, strictly)(xp.real(x), xp.real(y)) | tied

    return _specialised(_Elementwise(name, None, ("x", "y"), (None, None), "if", "bool", by_parts), _TWO_OPERANDS)


def nary(
    name: str,
    formula: Callable[..., Array],
    *rules: Rule | None,
    kinds: str = "ifc",
    returns: Literal["same", "bool", "real"] = "same",
) -> Callable[..., Tensor]:
    """Like `binary`, for any number of operands. Rules name them as `formula` does."""
    return _Elementwise(name, formula, (), rules, kinds, returns).general


# The tape adds up gradients with this.
plus = binary("add", None, lambda g: g, lambda g: g)
