"""Elementwise primitives: broadcasting, promotion, scalars and half types, written once for all of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from paddle_adapter.core.basic import as_type
from paddle_adapter.core.dtypes import DataType, bool_, float32, int8, native, real_dtype
from paddle_adapter.core.errors import invalid, no_kernel, wrong_type
from paddle_adapter.core.graph import grad_enabled
from paddle_adapter.core.host import constant, scalar_array
from paddle_adapter.core.primitive import explain
from paddle_adapter.core.promotion import SCALAR_DTYPES, promote, promote_scalar
from paddle_adapter.core.rules import Rule, Rules
from paddle_adapter.core.tensor import Tensor, mixed_backends, new, wrap
from paddle_backends import Array, Backend
from paddle_backends.unknown import UNKNOWN

Plan = tuple[Callable[..., Array], DataType]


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


class _Elementwise:
    def __init__(
        self,
        name: str,
        formula: Callable[..., Array] | None,
        inputs: Sequence[str],
        rules: Sequence[Rule | None],
        kinds: str,
        returns: Literal["same", "bool", "real"],
    ) -> None:
        self.name, self.formula, self.kinds, self.returns = name, formula, kinds, returns
        self.rules = Rules(name, inputs, rules) if rules else None
        self.plans: dict[Backend, dict[DataType, Plan]] = {}

    def plan(self, b: Backend, dtype: DataType) -> Plan:
        """The array function for operands of `dtype`, and the dtype of its result."""
        plans = self.plans.setdefault(b, {})
        if dtype not in plans:
            plans[dtype] = self._make_plan(b, dtype)
        return plans[dtype]

    def working_dtype(self, dtype: DataType) -> DataType:
        return float32 if dtype.kind in "bi" and "i" not in self.kinds and "f" in self.kinds else dtype

    def _make_plan(self, b: Backend, dtype: DataType) -> Plan:
        if dtype.kind in self.kinds:
            result = bool_ if self.returns == "bool" else real_dtype(dtype) if self.returns == "real" else dtype
            return b.elementwise(self.name, self.formula, dtype.label, result.label), result
        astype = b.xp.astype
        if dtype is bool_ and "i" in self.kinds:
            through, _ = self.plan(b, int8)
            byte, truth = native(b, int8), native(b, bool_)
            return lambda *xs, **attrs: astype(through(*[astype(x, byte) for x in xs], **attrs), truth), bool_
        if self.working_dtype(dtype) is dtype:
            raise no_kernel(self.name, dtype)
        function, result = self.plan(b, float32)
        single = native(b, float32)
        return lambda *xs, **attrs: function(*[astype(x, single) for x in xs], **attrs), result

    def scalar(self, b: Backend, value: Any, dtype: DataType) -> Array:
        # In a half type, 1e-8 or 65536 would be lost before the op saw it.
        return scalar_array(b, value, float32 if dtype.is_half and self.returns != "bool" else dtype)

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
        inputs = [as_type(x, dtype) if isinstance(x, Tensor) else wrap(b, self.scalar(b, x, dtype)) for x in operands]
        function, _ = self.plan(b, dtype)
        try:
            out = wrap(b, function(*[x._array for x in inputs], **attrs))
        except Exception as error:
            raise self.explain(error, inputs) from error
        if self.rules and not all([x.stop_gradient for x in inputs]) and grad_enabled():
            self.rules.record(out, inputs, attrs)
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
    spec = _Elementwise(name, formula, ("x",), (rule,) if rule else (), kinds, returns)
    plans, rules = spec.plans, spec.rules

    def call(x: Tensor, /, **attrs: Any) -> Tensor:
        b = x._backend
        try:
            function, dtype = plans[b][x.dtype]
        except KeyError:
            function, dtype = spec.plan(b, x.dtype)
        out = new(Tensor)
        try:
            out._array = function(x._array, **attrs) if attrs else function(x._array)
        except Exception as error:
            raise spec.explain(error, (x,)) from error
        out._backend = b
        out.dtype = dtype
        out._node = None
        out.stop_gradient = True
        if not x.stop_gradient and rules and grad_enabled():
            rules.record(out, (x,), attrs)
        return out

    return call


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
    spec = _Elementwise(name, formula, ("x", "y"), (x_rule, y_rule) if x_rule or y_rule else (), kinds, returns)
    plans, rules = spec.plans, spec.rules

    def call(x: Any, y: Any, /, **attrs: Any) -> Tensor:
        # The cases that need no cast come first; `general` gives the same results, slower.
        if not isinstance(x, Tensor):
            if not isinstance(y, Tensor) or type(x) not in (int, float) or y.dtype.kind != "f":
                return spec.general(x, y, **attrs)
            b, dtype, tracked = y._backend, y.dtype, not y.stop_gradient
            left, right = spec.scalar(b, x, dtype), y._array
        elif isinstance(y, Tensor):
            b, dtype = x._backend, x.dtype
            if y.dtype is not dtype or y._backend is not b:
                return spec.general(x, y, **attrs)
            left, right, tracked = x._array, y._array, not (x.stop_gradient and y.stop_gradient)
        else:
            b, dtype, tracked = x._backend, x.dtype, not x.stop_gradient
            if not (type(y) in (int, float) and dtype.kind == "f") and not (
                type(y) is int and dtype.kind == "i" and "i" in kinds
            ):
                return spec.general(x, y, **attrs)
            left, right = x._array, spec.scalar(b, y, dtype)
        try:
            function, dtype = plans[b][dtype]
        except KeyError:
            function, dtype = spec.plan(b, dtype)
        out = new(Tensor)
        try:
            out._array = function(left, right, **attrs) if attrs else function(left, right)
        except Exception as error:
            raise spec.explain(error, (x, y)) from error
        out._backend = b
        out.dtype = dtype
        out._node = None
        out.stop_gradient = True
        if tracked and rules and grad_enabled():
            inputs = (
                x if isinstance(x, Tensor) else wrap(b, left),
                y if isinstance(y, Tensor) else wrap(b, right),
            )
            rules.record(out, inputs, attrs)
        return out

    return call


def nary(
    name: str,
    formula: Callable[..., Array],
    *rules: Rule | None,
    kinds: str = "ifc",
    returns: Literal["same", "bool", "real"] = "same",
) -> Callable[..., Tensor]:
    """Like `binary`, for any number of operands. Rules name them as `formula` does."""
    inputs = formula.__code__.co_varnames[1 : formula.__code__.co_argcount]
    return _Elementwise(name, formula, inputs, rules, kinds, returns).general


# The tape adds up gradients with this.
plus = binary("add", None, lambda g: g, lambda g: g)
