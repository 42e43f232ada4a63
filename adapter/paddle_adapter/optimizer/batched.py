"""Optimizers whose update is an elementwise rule, applied at once to all parameters that share its settings."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from paddle_adapter.core import Backend, DataType, Tensor, as_type, invalid, no_kernel
from paddle_adapter.core.dtypes import float32, float64, real_dtype
from paddle_adapter.core.memory import silent_write
from paddle_adapter.nn.clip import Pairs
from paddle_adapter.optimizer.accumulators import host_cells
from paddle_adapter.optimizer.optimizer import Optimizer, rate_factor
from paddle_adapter.optimizer.slots import Slot, follow
from paddle_adapter.regularizer import L2Decay
from paddle_backends.extras.updates import Row, Rule, apply_rule

Update: TypeAlias = Callable[..., None]
"""`update(backend, rows, l2, **settings)`: an extra of `paddle_backends.extras.descent`, or a rule under `rowwise`."""
Plan: TypeAlias = tuple[Update, dict[str, Any], Sequence[float]]
"""An update, its settings for this step, and the next values of the one-number accumulators."""


def rowwise(rule: Rule) -> Update:
    """The update by `rule(xp, weight, grad, *states, **settings)`, which gives the new weight and states."""
    return lambda b, rows, l2, **settings: apply_rule(b, partial(rule, b.xp, **settings), rows, l2)


class Batch(NamedTuple):
    """What the parameters of one call of a rule have in common."""

    backend: Backend
    dtype: DataType
    l2: float
    variant: Any
    numbers: Sequence[Any]

    def rounded(self, setting: Any) -> float:
        """A setting in the precision that the stored powers of it have."""
        return float(setting) if self.dtype is float64 else array("f", (float(setting),))[0]


Batches: TypeAlias = dict[tuple[Any, ...], tuple[list[Row], list[Slot]]]


def check_range(low: float, high: float, **settings: Any) -> None:
    """Refuse a setting outside `[low, high)`."""
    for name, value in settings.items():
        if value is None or not low <= float(value) < high:
            raise ValueError(f"{name} must be in the range [{low}, {high}), but is {value}")


class BatchedOptimizer(Optimizer):
    """A subclass gives its accumulators in `_states` and `_numbers`, and its rule in `_plan`."""

    _moments_are_wide = True
    """Whether the accumulators of a half-precision parameter are float32."""
    _kinds = "f"
    """Of the parameters' dtypes. Only a rule that is linear in the gradient also holds for complex ones."""

    def _states(self) -> Mapping[str, float]:
        """The accumulators shaped like the parameter, in the rule's order, with their first values."""
        return {}

    def _numbers(self) -> Mapping[str, float]:
        """The accumulators that are one number for each parameter, with their first values."""
        return {}

    def _variant(self, param: Tensor) -> Any:
        """Whatever else sets this parameter's update apart."""

    def _plan(self, batch: Batch, rate: float) -> Plan:
        raise NotImplementedError(f"{type(self).__name__} must define _plan")

    def _run(self, batch: Batch, update: Update, rows: list[Row], settings: dict[str, Any], slots: list[Slot]) -> None:
        update(batch.backend, rows, batch.l2, **settings)

    def _create_accumulators(self, block: Any, parameters: Any) -> None:
        for param in self._update_param_group(parameters) if isinstance(parameters, dict) else parameters:
            self._add_moments_pows(self._weight_of(param))

    def _add_moments_pows(self, p: Tensor) -> None:
        wide = float32 if p.dtype.is_half else p.dtype
        for name, first in self._states().items():
            self._add_accumulator(name, p, wide if self._moments_are_wide else p.dtype, first)
        for name, first in self._numbers().items():
            self._add_accumulator(name, p, real_dtype(wide), float(first), [1], device="cpu")

    def _new_slot(self, param: Tensor) -> Slot:
        if param.dtype.kind not in self._kinds:
            raise no_kernel(type(self).__name__, param.dtype)
        self._create_accumulators(None, [param])
        weight = self._weight_of(param)
        states = [self._get_accumulator(name, weight) for name in self._states()]
        numbers = [self._get_accumulator(name, weight) for name in self._numbers()]
        key, names = self._key(weight), map(self._full_name, (*self._states(), *self._numbers()))
        for state in states if weight is param else (weight, *states):
            follow(state, param)
        cells = host_cells(numbers)
        held = [(name, self._accumulators[name][key]._array) for name in names]
        arrays, shape = [state._array for state in states], states[0]._shape if states else None
        slot = Slot(param, param._backend, param.dtype, weight, states, cells, key, held, arrays, shape)
        self._slots[id(param)] = slot
        return slot

    def _update(self, pairs: Pairs, group: dict[str, Any] | None) -> None:
        kind = type(self)
        if kind._append_optimize_op is not BatchedOptimizer._append_optimize_op or (
            kind._create_regularization_of_grad is not Optimizer._create_regularization_of_grad
        ):
            super()._update(pairs, group)  # a user's subclass wants to see each parameter
            return
        if group:
            self._update_param_group(group)
        for together in [[pair] for pair in pairs] if _share_memory(pairs) else [pairs]:
            self._update_together(together, regularize=True)
        self._finish_update(None, group | {"params": pairs} if group else pairs)

    def _append_optimize_op(self, block: Any, param_and_grad: Any) -> None:
        pair = self._update_param_group(param_and_grad) if isinstance(param_and_grad, dict) else param_and_grad
        self._update_together([pair], regularize=False)

    def _update_together(self, pairs: Pairs, regularize: bool) -> None:
        batches: Batches = {}
        narrow: list[tuple[Slot, list[Tensor]]] = []
        known, accumulators, default, previous = self._slots, self._accumulators, self.regularization, None
        varies = type(self)._variant is not BatchedOptimizer._variant
        for param, grad in pairs:
            b, dtype, l2 = param._backend, param.dtype, 0.0
            slot = known.get(id(param))
            if slot is None or slot.backend is not b or slot.dtype is not dtype:
                slot = self._new_slot(param)
            for name, held in slot.held:
                if (state := accumulators[name].get(slot.key)) is None or state._array is not held:
                    slot = self._new_slot(param)
                    break
            if regularize and (regularizer := getattr(param, "regularizer", None) or default) is not None:
                if type(regularizer) is L2Decay:
                    l2 = regularizer._coeff
                else:
                    grad = self._create_regularization_of_grad(param, grad, default)
            if grad.dtype is dtype and not dtype.is_half:
                row = [param._array, grad._array, *slot.arrays]
            else:
                narrow.append((slot, wide := slot.widened()))
                dtype = wide[0].dtype
                row = [x._array for x in (wide[0], as_type(grad, dtype), *wide[1:])]
            shape = row[0].shape
            if row[1].shape != shape or slot.shape not in (shape, None) or grad._backend is not b:
                raise invalid(
                    f"The parameter {param.name} has shape {list(shape)} on {b}, but its gradient has "
                    f"{list(grad._shape)} on {grad._backend}, and its state {list(slot.shape or shape)}"
                )
            key = b, dtype, rate_factor(param), l2, self._variant(param) if varies else None, slot.cells.tobytes()
            if key != previous:
                previous, (rows, slots) = key, batches.setdefault(key, ([], []))
            rows.append(row)
            slots.append(slot)
        with silent_write(*[param for param, _ in pairs]):
            self._run_batches(batches)
            for slot, wide in narrow:
                slot.round_back(wide)

    def _run_batches(self, batches: Batches) -> None:
        rate = float(self.get_lr())
        for (b, dtype, factor, l2, variant, _), (rows, slots) in batches.items():
            cells = slots[0].cells
            batch = Batch(b, dtype, l2, variant, cells.tolist())
            update, settings, following = self._plan(batch, rate * float(factor))
            self._run(batch, update, rows, settings, slots)
            if following:
                packed = array(cells.format, following)
                for slot in slots:
                    slot.cells[:] = packed


def _share_memory(pairs: Pairs) -> bool:
    """Whether two of the parameters may overlap, so that a joint update would lose the step of one."""
    storages = [id(param._storage) for param, _ in pairs if param._storage is not None]
    return len(set(storages)) < len(storages)
