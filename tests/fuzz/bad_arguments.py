"""Each argument of each function in the tables, replaced in turn by things that it should not be."""

import ast
import re
from dataclasses import replace

import numpy as np

from fuzz.calls import callee
from fuzz.mutations import Mutant, operand
from fuzz.trials import Trial
from harness.cases import Maker

IMPOSSIBLE = 1 << 42
"""No machine has this many bytes."""


def _for_operand(item):
    values = item.values
    yield "type", None
    yield "type", "text"
    yield "rank", replace(item, values=np.stack([values, values]))
    if values.ndim and values.size:
        yield "rank", replace(item, values=np.asarray(values[0]))
        yield "size", replace(item, values=np.concatenate([values, values[..., :1]], -1))
    if values.ndim > 1 and values.size:
        yield "rank", replace(item, values=np.asarray(values.flat[0]))
        yield "size", replace(item, values=np.concatenate([values, values[:1]]))
    if values.dtype.kind == "i":
        yield "dtype", replace(item, values=np.asarray(values + 0.5, "float32"), dtype="float32")
        for far in (99, -99):
            yield "range", replace(item, values=np.full_like(values, far))
    elif values.dtype.kind == "f":
        yield "dtype", replace(item, values=np.ones(values.shape, "int64"), dtype="int64")


def _for_literal(value):
    if isinstance(value, bool) or value is None:
        return  # Python takes anything for a truth value
    yield "type", 7 if isinstance(value, str) else "text"
    yield "type", None
    if isinstance(value, str):
        yield "range", "nonsense"
    elif isinstance(value, int):
        yield "type", 1.5
        yield from (("range", number) for number in (0, -9, 19, IMPOSSIBLE))
    elif isinstance(value, float):
        yield "range", -9.0
    elif isinstance(value, list | tuple) and value and type(value[0]) is int:
        yield "type", [1.5, *value[1:]]
        yield from (("size", wrong) for wrong in ([], [*value, *value, 1]))
        yield from (("range", [number, *value[1:]]) for number in (0, -9, 19, IMPOSSIBLE))


def _for_expressions(call, seen):
    """The call with None or text for each argument that is no slot: a variable, a list of tensors, a Layer."""
    tree = ast.parse(call.source)
    for node in [node for node in ast.walk(tree) if isinstance(node, ast.Call) and callee(node.func)]:
        for key, item in [*enumerate(node.args), *[(keyword.arg, keyword.value) for keyword in node.keywords]]:
            place = f"{callee(node.func)}:{key}"
            if key is None or re.fullmatch(r"_\d+|\*.*", ast.unparse(item)) or (call.table, place) in seen:
                continue
            seen.add((call.table, place))
            line = call.source.encode()  # the offsets count bytes
            for wrong in (b"None", b"'text'"):
                yield (
                    place,
                    replace(call, source=(line[: item.col_offset] + wrong + line[item.end_col_offset :]).decode()),
                )


def spoilt(calls):
    """Only for public functions."""
    return (mutant for mutant in _spoilt(calls) if not mutant.place.startswith("_"))


def _spoilt(calls):
    """The mutants of the first call that fills each argument."""
    seen = set()
    for call in calls:
        maker = Maker(call.seed)
        arguments = [operand(slot, maker) if slot.maker else slot.value for slot in call.slots]
        for at, slot in enumerate(call.slots):
            if slot.place and (key := (call.table, slot.place, bool(slot.maker), type(slot.value))) not in seen:
                seen.add(key)
                for change, wrong in (_for_operand if slot.maker else _for_literal)(arguments[at]):
                    trial = Trial(call.source, [*arguments[:at], wrong, *arguments[at + 1 :]], seeds=True)
                    yield Mutant(call, trial, [f"bad {change}"], slot.place)
        for place, changed in _for_expressions(call, seen):
            yield Mutant(changed, Trial(changed.source, arguments, seeds=True), ["bad type"], place)
