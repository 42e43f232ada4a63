"""What an optimizer remembers about each parameter, under the names that Paddle's checkpoints use."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import DTypeLike, Tensor, as_dtype, as_type, constant, full_on, invalid, to_host, wrap
from paddle_adapter.core.dtypes import float32
from paddle_adapter.core.tensor import shared_storage
from paddle_adapter.core.views import become

# Paddle numbers these by how many optimizers its process has made, and marks those of master weights.
_INCIDENTAL = re.compile(r"_fp32_master_\d+|_\d+$")


def _restored(key: str, saved: Any, like: Tensor) -> Tensor:
    """A saved value with the backend, dtype and shape of `like`."""
    values = to_host(saved) if isinstance(saved, Tensor) else np.asarray(saved)
    if values.dtype == np.uint16:
        values = to_host(constant(like._backend, values))
    if values.shape != like._shape:
        if like._shape != (1,) or not (values == values.ravel()[:1]).all():
            raise invalid(f"The saved {key} has shape {list(values.shape)}, but {list(like._shape)} is needed")
        values = np.resize(values, 1)  # one number, which Paddle repeats for every element
    return constant(like._backend, values, like.dtype)


class Accumulators:
    """The part of `Optimizer` that holds accumulators and master weights."""

    _name: str | None = None
    _multi_precision = False

    def _start_afresh(self, params: Sequence[Tensor]) -> None:
        self._accumulators: defaultdict[str, dict[str, Tensor]] = defaultdict(dict)
        self._master_weights: dict[str, Tensor] = {}
        self._accumulators_holder: dict[str, Any] = {}
        """Loaded values that no parameter has claimed yet."""
        self._already_create_accumulator: set[str] = set()
        self._keys: dict[Tensor, str] = {}
        self._namesakes: Counter[str] = Counter()
        self._unkeyed = list(params)
        self._slots: dict[int, Any] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_slots": {}}

    def _key(self, param: Tensor) -> str:
        """The parameter's name at the first step, with a mark if an earlier parameter has it too."""
        if param not in self._keys:
            for newcomer in dict.fromkeys([*self._unkeyed, param]):
                rank = self._namesakes[newcomer.name]
                self._keys[newcomer] = f"{newcomer.name}@{rank}" if rank else newcomer.name
                self._namesakes[newcomer.name] += 1
            self._unkeyed = []
        return self._keys[param]

    def _full_name(self, name: str) -> str:
        return name if self._name is None else f"{self._name}_{name}"

    def _is_dtype_fp16_or_bf16(self, dtype: DTypeLike) -> bool:
        return as_dtype(dtype).is_half

    def _create_master_weight(self, param: Tensor) -> Tensor:
        key = self._key(param)
        if key not in self._master_weights:
            master = as_type(wrap(param._backend, param._backend.copy(param._array)), float32)
            saved = self._accumulators_holder.get("master_weights", {}).pop(key, None)
            if saved is not None:
                master = _restored(f"master weight of {key}", saved, master)
            master.name = f"{key}_fp32_master_0"
            self._master_weights[key], self._keys[master] = master, master.name
            self._hand_over(key, master.name)
        return self._master_weights[key]

    def _weight_of(self, param: Tensor) -> Tensor:
        """The tensor that updates go to: a float32 master for a half type, if those are asked for."""
        if self._multi_precision and param.dtype.is_half:
            return self._create_master_weight(param)
        if self._master_weights and (master := self._master_weights.pop(self._key(param), None)) is not None:
            self._hand_over(self._key(master), self._key(param))
            del self._keys[master]
        return param

    def _hand_over(self, old_key: str, new_key: str) -> None:
        """Keep the accumulators of a parameter that has gained or lost its master weight, as by a cast."""
        for name, values in self._accumulators.items():
            if old_key in values:
                values[new_key] = values.pop(old_key)
                values[new_key].name = f"{new_key}_{name}_0"

    def _add_accumulator(
        self,
        name: str,
        param: Tensor,
        dtype: DTypeLike | None = None,
        fill_value: float = 0.0,
        shape: Sequence[int] | None = None,
        type: Any = None,
        device: Any = None,
    ) -> Tensor:
        name, key = self._full_name(name), self._key(param)
        if key not in self._accumulators[name]:
            b = param._backend.on("cpu") if device == "cpu" else param._backend
            size = param._shape if shape is None else tuple(shape)
            value = full_on(b, size, fill_value or 0, as_dtype(dtype, param.dtype))
            label = f"{key}_{name}_0"
            saved = self._accumulators_holder.pop(_INCIDENTAL.sub("", label) + "_0", None)
            if saved is not None:
                value = _restored(label, saved, value)
            value.name = label
            self._accumulators[name][key] = value
        return self._accumulators[name][key]

    def _get_accumulator(self, name: str, param: Tensor) -> Tensor:
        try:
            return self._accumulators[self._full_name(name)][self._key(param)]
        except KeyError:
            raise KeyError(f"The parameter {param.name} has no accumulator {name!r}") from None

    def _get_accumulator_master(self, name: str, param: Tensor) -> Tensor:
        return self._get_accumulator(name, self._weight_of(param))

    def _create_accumulators(self, block: Any, parameters: Any) -> None:
        """Make the accumulators of each parameter that lacks them."""

    def _saved_state(self) -> dict[str, Any]:
        state = dict(self._accumulators_holder)
        masters = state.pop("master_weights", {}) | self._master_weights
        state.update({value.name: value for values in self._accumulators.values() for value in values.values()})
        return state | {"master_weights": masters} if masters else state

    def _load_state(self, state: Mapping[str, Any], params: Sequence[Tensor]) -> None:
        """Replace all accumulators, or raise and keep them as they were."""
        before = dict(vars(self))
        self._start_afresh(params)
        held = {_INCIDENTAL.sub("", key) + "_0": value for key, value in state.items() if key != "master_weights"}
        self._accumulators_holder = held | {"master_weights": dict(state.get("master_weights", {}))}
        try:
            self._claim_saved(params, held.keys())
        except BaseException:
            vars(self).update(before)
            raise
        # An earlier `state_dict` holds the former tensors, and goes on showing the current state.
        tables = [(before["_accumulators"].get(name, {}), values) for name, values in self._accumulators.items()]
        for former, current in [*tables, (before["_master_weights"], self._master_weights)]:
            for key in former.keys() & current.keys():
                become(former[key], current[key])
                current[key] = former[key]
        self._keys |= {master: master.name for master in self._master_weights.values()}

    def _claim_saved(self, params: Sequence[Tensor], saved: Any) -> None:
        owners = {key[: mark.start()] for key in saved for mark in re.finditer("_", key)}
        trained = [param for param in params if not param.stop_gradient]
        self._create_accumulators(None, [param for param in trained if self._key(param) in owners])
        made = [value.name for values in self._accumulators.values() for value in values.values()]
        missing = [name for name in made if _INCIDENTAL.sub("", name) + "_0" not in saved]
        if missing:
            raise AssertionError(f"The saved state lacks {missing[0]}: is it from another kind of optimizer?")
        # A parameter that has had no gradient yet has no state. Together with strangers, that means other names.
        fresh = [param.name for param in trained if self._key(param) not in owners]
        prefixes = tuple([f"{self._key(param)}_" for param in params])
        strangers = [key for key in saved if key in self._accumulators_holder and not key.startswith(prefixes)]
        if fresh and strangers:
            raise AssertionError(
                f"The saved optimizer state has {strangers[0]} but nothing for {fresh[0]}. It goes by the "
                "parameters' automatic names, so build the model as the first of its process, or under "
                "paddle.utils.unique_name.guard()."
            )


def host_cells(numbers: Sequence[Tensor]) -> Any:
    """Move one-element CPU tensors of one dtype side by side, and give quick access to their values."""
    values = np.array([to_host(number)[0] for number in numbers])
    for at, number in enumerate(numbers):
        number._array = number._backend.from_host(values[at : at + 1])
        shared_storage(number)
    return values.data
