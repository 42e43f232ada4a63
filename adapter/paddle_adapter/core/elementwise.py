"""Elementwise primitives: broadcasting, promotion, scalars and half types, written once for all of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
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
from paddle_adapter.core.tensor import Tensor, mixed_backends, wrap
from paddle_backends import Array, Backend
from paddle_backends.specialise import Parameters, Template, specialised
from paddle_backends.unknown import UNKNOWN

Plan = tuple[Callable[..., Array], DataType, "_Scalars"]
_SCALARS_KEPT = 64


def broadcast_shapes(op: str, *shapes: Sequence[int]) -> tuple[int, ...]:
    result = [1] * max(map(len, shapes))
    for shape in shapes:
        for axis, size in enumerate(shape, len(result) - len(shape)):
            if size == 1:
                continue
            if result[axis] == 1 or result[axis] is UNKNOWN:
                result[axis] = size
            elif result[axis] != size:
                shown = " and ".join(str(list(shape)) for shape in shapes)
                raise invalid(f"Broadcast dimension mismatch: {op} cannot combine shapes {shown}")
    return tuple(result)


class _Scalars(dict[Any, Tensor]):
    """The tensors for recent numbers. Zeros are keyed by their text, since -0.0 equals 0.0."""

    def __init__(self, b: Backend, dtype: DataType) -> None:
        self.b, self.dtype = b, dtype

    def __missing__(self, key: Any) -> Tensor:
        if len(self) > _SCALARS_KEPT:
            self.clear()
        scalar = self[key] = wrap(self.b, scalar_array(self.b, float(key) if type(key) is str else key, self.dtype))
        scalar.__class__ = Scalar
        return scalar


class _Elementwise:
    def __init__(
        self,
        name: str,
        formula: Callable[..., Array] | None,
        operands: Sequence[str],
        rules: Sequence[Rule | None],
        kinds: str,
        returns: Literal["same", "bool", "real"],
    ) -> None:
        self.name, self.formula, self.kinds, self.returns = name, formula, kinds, returns
        self.operands, self.each = operands, rules
        self.plans: dict[Backend, dict[DataType, Plan]] = {}

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(self.formula or (lambda b: None), skip=1, operands=self.operands)

    @cached_property
    def record(self) -> Recorder | None:
        return recorder(self.name, self.parameters.inputs, self.each) if any(self.each) else None

    def plan(self, b: Backend, dtype: DataType) -> Plan:
        """The array function for operands of `dtype`, the dtype of its result, and its scalar operands."""
        plans = self.plans.setdefault(b, {})
        if dtype not in plans:
            # In a half type, 1e-8 or 65536 would be lost before the op saw it.
            scalars = _Scalars(b, float32 if dtype.is_half and self.returns != "bool" else dtype)
            plans[dtype] = *self._make_plan(b, dtype), scalars
        return plans[dtype]

    def working_dtype(self, dtype: DataType) -> DataType:
        return float32 if dtype.kind in "bi" and "i" not in self.kinds and "f" in self.kinds else dtype

    def _make_plan(self, b: Backend, dtype: DataType) -> tuple[Callable[..., Array], DataType]:
        if dtype.kind in self.kinds:
            result = bool_ if self.returns == "bool" else real_dtype(dtype) if self.returns == "real" else dtype
            return b.elementwise(self.name, self.formula, dtype.label, result.label), result
        astype = b.xp.astype
        if dtype is bool_ and "i" in self.kinds:
            through = self.plan(b, int8)[0]
            byte, truth = native(b, int8), native(b, bool_)
            return lambda *xs, **attrs: astype(through(*[astype(x, byte) for x in xs], **attrs), truth), bool_
        if self.working_dtype(dtype) is dtype:
            raise no_kernel(self.name, dtype)
        function, result, _ = self.plan(b, float32)
        single = native(b, float32)
        return lambda *xs, **attrs: function(*[astype(x, single) for x in xs], **attrs), result

    def general(self, *operands: Any, **attrs: Any) -> Tensor:
        """Any mix of tensors, NumPy arrays and numbers."""
        tensors = [x for x in operands if isinstance(x, Tensor)]
        if not tensors:
            raise wrong_type(f"{self.name} needs a Tensor, but got {type(operands[0]).__name__}")
        b = tensors[0]._backend
        if len(tensors) != len(operands):
            operands = tuple([self._operand(b, x) for x in operands])
            tensors = [x for x in operands if isinstance(x, Tensor)]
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
        function, _, scalars = self.plan(b, dtype)
        inputs = [
            as_type(x, dtype) if isinstance(x, Tensor) else wrap(b, scalar_array(b, x, scalars.dtype)) for x in operands
        ]
        try:
            out = wrap(b, function(*[x._array for x in inputs], **attrs))
        except Exception as error:
            raise self.explain(error, inputs) from error
        if self.record and not all([x.stop_gradient for x in inputs]) and grad_enabled():
            self.record(out, inputs, self.parameters.keyword_defaults | attrs)
        return out

    def _operand(self, b: Backend, x: Any) -> Any:
        if isinstance(x, Tensor) or type(x) in SCALAR_DTYPES or x is UNKNOWN:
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
    _b, _dtype, _tracked = x._backend, x.dtype, not x.stop_gradient
{plan}
    _x = x._array"""

# The cases that need no cast; `general` gives the same results, slower.
_TWO_OPERANDS = """\
    if isinstance(x, _Tensor):
        _b, _dtype, _tracked, _x = x._backend, x.dtype, not x.stop_gradient, x._array
        if isinstance(y, _Tensor):
            if y.dtype is not _dtype or y._backend is not _b:
                return _spec.general(x, y, {keywords})
            _y = y._array
            if not y.stop_gradient:
                _tracked = True
        elif _dtype.kind in _kinds_taking.get(type(y), ""):
            _y = None
        else:
            return _spec.general(x, y, {keywords})
    elif isinstance(y, _Tensor) and y.dtype.kind in _kinds_taking.get(type(x), ""):
        _b, _dtype, _tracked, _x, _y = y._backend, y.dtype, not y.stop_gradient, None, y._array
    else:
        return _spec.general(x, y, {keywords})
{plan}
    if _y is None:
        y = _scalars[y or str(y)]
        _y = y._array
    elif _x is None:
        x = _scalars[x or str(x)]
        _x = x._array"""

_PLAN = """\
    try:
        _function, _dtype, _scalars = _plans[_b][_dtype]
    except KeyError:
        _function, _dtype, _scalars = _spec.plan(_b, _dtype)"""


def _specialised(spec: _Elementwise, read_operands: str) -> Callable[..., Tensor]:
    def template() -> Template:
        parameters = spec.parameters
        arrays = ", ".join(f"_{name}" for name in spec.operands)
        inputs = "".join(f"{name}, " for name in spec.operands)
        source = f"""\
def call({parameters.declared}):
{read_operands.format(keywords=parameters.passed_keywords, plan=_PLAN)}
    try:
        _result = _function({arrays}, {parameters.passed_keywords})
    except Exception as _error:
        raise _spec.explain(_error, ({inputs})) from _error
{new_tensor("_result", "_dtype")}
    if {spec.record is not None} and _tracked and _grad_enabled():
        _record(_out, ({inputs}), {parameters.keyword_dict})
    return _out
"""
        kinds_taking = {float: "f", int: "fi" if "i" in spec.kinds else "f"}
        scope = {"_spec": spec, "_plans": spec.plans, "_record": spec.record, "_kinds_taking": kinds_taking}
        return Template(source, parameters, TENSOR_SCOPE | scope)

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
