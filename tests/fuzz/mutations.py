"""Odd but plausible inputs for a call."""

import re
from dataclasses import dataclass

import numpy as np

from fuzz.calls import Call
from fuzz.trials import Operand, Trial, run
from harness.cases import Maker

VALUES = {"nan": [np.nan], "inf": [np.inf, -np.inf], "huge": [1e30, -1e30, 100, -100], "tiny": [1e-30, -1e-30]}
VALUES |= {"round": [0, 1, -1, 0.5, 2]}
FLOATS_TO = ["float64"] * 4 + ["float16", "bfloat16", "complex64", "int64", "int32", "uint8", "bool"]
INTEGERS_TO = ["int32", "int32", "int16", "int8", "uint8"]
LARGEST_INPUT = 100_000
LARGE_INPUTS = [140_000, 300_000, 300_000, 600_000, 1_100_000]
# These read the layout itself.
_SEES_LAYOUT = re.compile(r"stride|contiguous|view|as_complex|set_\(|resize_|data_ptr|[.]offset|storage")
# These give the square of their input's length.
_SQUARES = re.compile(r"vander|diag|pdist|cov|corrcoef|combinations")


@dataclass
class Mutant:
    call: Call
    trial: Trial
    changes: list[str]
    place: str = ""
    """The slot that holds a bad argument, if one does."""

    def __str__(self):
        return self.call.shown([repr(item) for item in self.trial.arguments]).replace("_result = ", "")


def operand(slot, maker, shape=None):
    args, keywords = slot.value
    made = getattr(maker, slot.maker)(*(args if shape is None else shape), **keywords)
    dtype = "float32" if made.dtype.startswith(("float16", "bfloat16", "float8")) else made.dtype
    return Operand(np.asarray(made.values).astype(dtype), made.dtype, made.varies)


def _pick(rng, options):
    return options[int(rng.random() * len(options))]


def _reshape(rng, shapes, squares):
    """Sizes that were equal stay so, which keeps most calls valid."""
    sizes = sorted({size for shape in shapes.values() for size in shape})
    way = _pick(rng, ["size"] * 8 + ["empty"] * 4 + ["0-D", "fewer", "more", "more", "long"] if sizes else ["more"])
    if way in ("size", "empty", "long"):
        choices = {"size": [1, 1, 2, 3, 4, 5, 7], "empty": [0], "long": [17, 70, 70, 600, 5000]}[way]
        old, new = _pick(rng, sizes), _pick(rng, choices)
        changed = {at: tuple(new if size == old else size for size in shape) for at, shape in shapes.items()}
        counts = [np.prod(shape) for shape in changed.values()]
        if new > 70 and (squares or len(changed) > 1 or max(counts) >= new * new or max(counts) > LARGEST_INPUT):
            return "size", shapes  # the result could have their product's size
        return way, changed if max(counts) <= LARGEST_INPUT else shapes
    change = {"0-D": lambda shape: (), "fewer": lambda shape: shape[1:], "more": lambda shape: (2, *shape)}[way]
    return way, {at: change(shape) for at, shape in shapes.items()}


def _enlarge(rng, call, shapes):
    """Some sizes grow until an input is large, in a way that the call takes on a small scale. Or else nothing."""
    sizes = sorted({size for shape in shapes.values() for size in shape} - {0})

    def grown(chosen, factor):
        return {at: tuple(int(n * factor) + 1 if n in chosen else n for n in shape) for at, shape in shapes.items()}

    for _ in range(4 if sizes else 0):
        chosen, elements = {_pick(rng, sizes) for _ in range(_pick(rng, [1, 2, 2, 4]))}, _pick(rng, LARGE_INPUTS)
        powers = {shape: sum(size in chosen for size in shape) for shape in shapes.values() if 0 not in shape}
        factors = [(elements / np.prod(shape)) ** (1 / power) for shape, power in powers.items() if power]
        if factors and not run(Trial(call.source, _arguments(call, Maker(0), grown(chosen, 2)))).error:
            return grown(chosen, min(factors))
    return {}


def _arguments(call, maker, shapes):
    return [operand(slot, maker, shapes.get(at)) if slot.maker else slot.value for at, slot in enumerate(call.slots)]


def _retype(rng, operands):
    floats = [item for item in operands if item.dtype == "float32"]
    chosen = floats if floats and rng.random() < 0.85 else [item for item in operands if item.dtype == "int64"]
    dtype = _pick(rng, FLOATS_TO if chosen is floats else INTEGERS_TO)
    for item in chosen:
        if dtype == "complex64":
            item.values = np.asarray(item.values + 1j * np.sin(np.nan_to_num(item.values).clip(-9, 9) * 5), dtype)
        elif "float" not in dtype:
            whole = np.nan_to_num(item.values).clip(-49, 49) * (2 if chosen is floats else 1)
            item.values, item.varies = np.asarray(abs(whole) if dtype == "uint8" else whole).astype(dtype), False
        item.dtype = dtype
    return dtype if chosen else ""


def _plant(rng, operands):
    floats = [item for item in operands if item.varies and item.values.size and "float" in item.dtype]
    if not floats or "16" in floats[0].dtype:
        return ""
    kind, chosen = _pick(rng, list(VALUES)), _pick(rng, floats)
    values, chosen.ordinary = chosen.values, chosen.values.copy()
    for _ in range(1 + int(rng.random() * min(values.size, 3))):
        values.flat[int(rng.random() * values.size)] = _pick(rng, VALUES[kind])
    return kind


def _nudge(rng, call, arguments):
    """Another axis, count or switch."""
    places = [at for at, item in enumerate(arguments) if not call.slots[at].maker and isinstance(item, int)]
    if not places:
        return ""
    old = arguments[at := _pick(rng, places)]
    arguments[at] = not old if isinstance(old, bool) else _pick(rng, [old + 1, old + 1, old - 1, old - 1, -1, -2])
    return "argument"


def mutant(call, seed, large=False):
    """It depends only on the call's text and the seed. It is None if the call has no `large` form."""
    maker = Maker([call.seed, seed])
    rng, changes = maker.rng, []
    shapes = {at: slot.value[0] for at, slot in enumerate(call.slots) if slot.maker not in ("", "t")}
    if large:
        if _SQUARES.search(call.text) or not (shapes := _enlarge(rng, call, shapes)):
            return None
        changes.append("large")
    elif shapes and rng.random() < 0.5:
        way, shapes = _reshape(rng, shapes, _SQUARES.search(call.text))
        changes.append(way)
    arguments = _arguments(call, maker, shapes)
    operands = [item for item in arguments if isinstance(item, Operand)]
    if rng.random() < 0.25:
        changes.append(_retype(rng, operands))
    if rng.random() < 0.35:
        changes.append(_plant(rng, operands))
    if rng.random() < (0.25 if operands else 1):
        changes.append(_nudge(rng, call, arguments))
    if operands and rng.random() < 0.35 and not (_SEES_LAYOUT.search(call.text) or "nostrict" in call.flags):
        changes.append("layout")
        for item in operands:
            item.layout = _pick(rng, ["transposed", "transposed", "strided", ""])
    gradients = not call.flags.keys() & {"random", "nograd", "eager"} and rng.random() < 0.5
    trial = Trial(
        call.source, arguments, gradients, seeds="random" in call.flags or "nn." in call.text or "argument" in changes
    )
    if not large and rng.random() < 0.4:
        trial.thresholds = _pick(rng, [1, 1, 4])
        changes.append("thresholds")
    return Mutant(call, trial, [change for change in changes if change])
