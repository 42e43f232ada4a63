"""Each call again with other layouts, and with the arguments that may leave it nothing to do."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from fuzz.calls import calls_of, cases_in
from fuzz.mutations import operand
from fuzz.trials import Operand
from harness.cases import Maker, table, table_names

OWN_CASES = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.cases"))}
DTYPES = ("float64", "int64", "int32", "bool", "complex64")


def group_names():
    return [*table_names(), *OWN_CASES]


@cache
def calls_in(group):
    return calls_of(cases_in(OWN_CASES[group]) if group in OWN_CASES else table(group))


def arguments_of(call, resize=lambda shape: shape):
    maker = Maker(call.seed)
    shapes = [resize(slot.value[0]) if slot.maker not in ("", "t") else None for slot in call.slots]
    return [operand(slot, maker, shape) if slot.maker else slot.value for slot, shape in zip(call.slots, shapes)]


def _idle_literals(value, shape):
    """Values in place of `value` that may make a no-op, for an input of `shape`."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [type(value)(0), type(value)(1)]
    if isinstance(value, list | tuple) and all(type(item) is int for item in value):
        return [[], [0] * len(value), [1] * len(value), sorted(value), shape, shape[-len(value) :]]
    return ["float32"] if value in DTYPES else []


def variants(call):
    """A short label for each list of arguments."""
    plain = arguments_of(call)
    operands = [item for item in plain if isinstance(item, Operand)]

    def with_operands(change, **fields):
        return [change(item, **fields) if isinstance(item, Operand) else item for item in plain]

    found = {"plain": plain}
    if any(item.values.size > 1 for item in operands):
        for layout in ("transposed", "strided"):
            found[layout] = with_operands(replace, layout=layout)
    if any(item.varies for item in operands):
        found["tracked"] = plain
    for dtype in DTYPES if any(item.dtype == "float32" for item in operands) else ():
        found[dtype] = with_operands(_retyped, dtype=dtype)
    sizes = {size for slot in call.slots if slot.maker not in ("", "t") for size in slot.value[0]} - {1}
    for old in sorted(sizes):
        found[f"{old}>1"] = arguments_of(call, lambda shape, old=old: [1 if size == old else size for size in shape])
    if sizes:
        found["ones"] = arguments_of(call, lambda shape: [1] * len(shape))
        found["0-D"] = arguments_of(call, lambda shape: [])
    shape = list(operands[0].values.shape) if operands else []
    for at, slot in enumerate(call.slots):
        for value in [] if slot.maker or not operands else _idle_literals(slot.value, shape):
            if value != slot.value:
                found[f"_{at}={value}".replace(" ", "")] = [*plain[:at], value, *plain[at + 1 :]]
    return found


def _retyped(item, dtype):
    if item.dtype != "float32":
        return item
    return replace(item, values=np.asarray(np.nan_to_num(item.values).clip(-99, 99), dtype), dtype=dtype)
