"""Experiments on a difference in numbers, which run the case again with changes. `proofs.py` draws the conclusions."""

from dataclasses import replace

import numpy as np

from fuzz.comparison import difference, has_derivative, tolerance
from fuzz.trials import Operand, weights

STEP = 1e-6
ROUNDING = {"float64": 2**-51, "complex128": 2**-51, "float16": 2**-10, "bfloat16": 2**-7}
AMPLIFICATION = 30
"""How many roundings' worth of error a sound algorithm may have."""


def _arrays(parts):
    return [part[1] for part in parts if not isinstance(part, str)]


def _rise(low, high):
    """Subtracting first keeps a huge result that does not move from swamping the others."""
    pairs = [(a[1], b[1]) for a, b in zip(low.results, high.results) if a[0] in ("float64", "complex128")]
    return sum(((b - a).real * weights(a.shape)).sum() if a.shape == b.shape else np.nan for a, b in pairs)


def _along(directions, gradients):
    return sum((gradient.conj() * direction).real.sum() for gradient, direction in zip(gradients, directions))


def _sides(wide, middle, directions, run):
    """The two one-sided differences, in order."""

    def moved(step):
        each = iter(directions)
        return wide.with_operands(
            lambda item: replace(item, values=np.asarray(item.values + step * next(each))) if item.varies else item,
            gradients=False,
        )

    low, high = run([moved(-STEP), moved(STEP)])
    return [np.nan] * 2 if low.error or high.error else sorted([_rise(low, middle) / STEP, _rise(middle, high) / STEP])


def slope(trial, run, other):
    """Where our gradient lies among differences in float64: along a fixed direction, then towards the `other` one."""
    wide = trial.plain().widened()
    (middle,) = run([wide])
    if middle.error:
        return set()
    leaves = [item.values for item in wide.arguments if isinstance(item, Operand) and item.varies]
    ours, theirs = _arrays(middle.gradients), _arrays(other.gradients)
    fixed = [weights(x.shape[::-1]).T * (1 + 0.6j if x.dtype.kind == "c" else 1) for x in leaves]
    apart = [np.nan_to_num((b - a) / np.maximum(abs(b - a), 1e-3), nan=1) for a, b in zip(ours, theirs)]
    # A step would vanish in 1e30, and would carry 1e-30 across 0.
    movable = [(abs(x) < 1e6) & ((x == 0) | (abs(x) > 1e-20)) for x in leaves]
    for way in (fixed, apart):
        directions = [direction * mask for direction, mask in zip(way, movable)]
        (low, high), found = _sides(wide, middle, directions, run), _along(directions, ours)
        slack = 1e-4 * (1 + abs(found))
        if not high - low < 1e3 * (1 + abs(found)):  # a jump
            return set()
        if not low - slack <= found <= high + slack:
            return {"slope refuted"} if high - low < slack and abs(found - low) > 10 * slack else set()
    if not low - slack <= _along(directions, theirs) <= high + slack:
        return {"slope confirmed"}
    return {"between the slopes"} if high - low > 100 * slack else set()


def at_ordinary_inputs(verdict, run, run_paddle):
    """Whether Paddle's gradient is wrong, and ours right, once the planted extremes and ties are gone."""

    def tamed(item):
        return item if item.ordinary is None else replace(item, values=item.ordinary)

    trial = verdict.mutant.trial.plain().with_operands(tamed)
    (ours,), (theirs,) = run([trial]), run_paddle([trial])
    differs = not (ours.error or theirs.error) and difference(verdict.mutant, ours, theirs) == "gradient"
    return {"wrong at ordinary inputs"} if differs and "slope confirmed" in slope(trial, run, theirs) else set()


def _jittered(item, salt):
    """Moved by about one rounding. Equal values stay equal, and round ones as they are, so conventions still count."""
    if item.values.dtype.kind not in "fc":
        return item
    values = item.values.astype(np.result_type(item.values, np.float64))
    fraction, exponent = np.frexp(values.real + 3 * values.imag)
    is_round = (abs(values) < 1e6) & (values * 2 == np.round(values * 2))
    change = np.sin(fraction * 1e7 * salt + exponent) * ROUNDING.get(item.dtype, 2**-23)
    return replace(item, values=np.where(is_round | ~np.isfinite(values), values, values * (1 + change)))


def conditioning(verdict, other, wide, run):
    """Whether two outcomes differ only as far as rounding the inputs moves the exact result, element by element."""
    trial, limit = verdict.mutant.trial.plain(), tolerance(verdict.mutant)
    shaken = run([trial.with_operands(lambda item, salt=salt: _jittered(item, salt)).widened() for salt in (1, 2, 3)])
    if any(outcome.error for outcome in (wide, *shaken)):
        return set()
    with_gradients = other.gradients and has_derivative(verdict.mutant, verdict.ours)
    for part, allowed in (("results", limit), ("gradients", 5 * limit))[: 2 if with_gradients else 1]:
        for arrays in zip(*[_arrays(getattr(one, part)) for one in (verdict.ours, other, wide, *shaken)]):
            if len({array.shape for array in arrays}) > 1:
                return set()
            first, second, exact, *moved = (array * 1.0 for array in arrays)
            spread = np.max([np.where(array == exact, 0, abs(array - exact)) for array in moved], 0)
            is_within = abs(first - second) <= AMPLIFICATION * spread
            is_lost = np.isfinite(exact) & (spread > abs(exact))  # no digit of it is certain
            if not (np.isclose(first, second, allowed, allowed, equal_nan=True) | is_within | is_lost).all():
                return set()
    return {"unstable"}


def chance(verdict, run):
    """Whether our own result changes with the seed."""
    seeds = range(1, 3 if "large" in verdict.mutant.changes else 9)
    first, *others = run([replace(verdict.mutant.trial, seeds=True, seed=seed) for seed in seeds])
    differs = not first.error and any(not other.error and difference(verdict.mutant, first, other) for other in others)
    return {"random"} if differs else set()


def _narrowed(wide, like):
    """So that what overflows in the narrow dtype is infinite in both."""

    def cast(parts, others):
        pairs = zip(parts, others)
        return [(a[0], a[1].astype(b[1].dtype)) if b[0] in ("float32", "complex64") else a for a, b in pairs]

    return replace(wide, results=cast(wide.results, like.results), gradients=cast(wide.gradients, like.gradients))


def weigh(verdict, runners):
    """The facts about a difference between our first backend and the other one, or Paddle."""
    mutant, (first, second) = verdict.mutant, list(runners)[:2]
    other, run = "paddle" if verdict.kind.startswith("paddle") else second, runners[first]
    wide = {name: runners[name]([mutant.trial.plain().widened()])[0] for name in (first, other)}
    compared = {"same in float64": wide[other], "first exact": verdict.ours, "other exact": verdict.outcomes[other]}
    facts = {
        fact
        for fact, outcome in compared.items()
        if outcome.has_results
        and wide[first].has_results
        and not difference(mutant, outcome, _narrowed(wide[first], outcome), dtypes=False)
    }
    if verdict.kind == "paddle gradient":
        facts |= slope(mutant.trial, run, verdict.outcomes[other])
    if verdict.kind == "paddle gradient" and not facts & {"slope confirmed", "between the slopes"}:
        facts |= at_ordinary_inputs(verdict, run, runners["paddle"])
    if other == "paddle" and "slope confirmed" not in facts:
        facts |= chance(verdict, run)
    if not facts & {"slope confirmed", "random"}:
        facts |= conditioning(verdict, verdict.outcomes[other], wide[first], run)
    return facts
