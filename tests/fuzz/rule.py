"""The form of an explanation, and the tests on a verdict that explanations share."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fuzz.comparison import is_close, tolerance
from fuzz.trials import Operand

INTEGERS = "u?int.*|bool"


@dataclass
class Rule:
    """It covers a verdict that meets every condition given. All but `holds` are regular expressions."""

    name: str
    reason: str
    kind: str
    calls: str = ""
    """Searched for in the call's text."""
    change: str = ""
    """One of the mutations, in full."""
    says: str = ""
    """Searched for in our error's message."""
    holds: Callable = lambda verdict: True

    def covers(self, verdict):
        return bool(
            re.fullmatch(self.kind, verdict.kind)
            and re.search(self.calls, verdict.mutant.call.text)
            and (not self.change or any(re.fullmatch(self.change, change) for change in verdict.mutant.changes))
            and re.search(self.says, verdict.ours.message)
            and self.holds(verdict)
        )


def inputs(verdict):
    return [item for item in verdict.mutant.trial.arguments if isinstance(item, Operand)]


def has_empty_input(verdict):
    return any(not item.values.size for item in inputs(verdict))


def has_non_finite_input(verdict):
    return not all(np.isfinite(item.values).all() for item in inputs(verdict))


def has_extreme_input(verdict):
    return has_non_finite_input(verdict) or bool({"huge", "tiny"} & set(verdict.mutant.changes))


def has_ties(verdict):
    return has_non_finite_input(verdict) or any(
        len(np.unique(item.values)) < item.values.size for item in inputs(verdict)
    )


def has_enormous_input(verdict):
    return any((abs(item.values) > 1e29).any() for item in inputs(verdict))


def has_dtype(pattern):
    return lambda verdict: any(re.fullmatch(pattern, item.dtype) for item in inputs(verdict))


def shows(*facts):
    return lambda verdict: verdict.facts >= set(facts)


def pairs(verdict):
    other = verdict.outcomes["paddle"] if "paddle" in verdict.kind else list(verdict.outcomes.values())[1]
    part = "gradients" if "gradient" in verdict.kind else "results"
    found = zip(getattr(verdict.ours, part), getattr(other, part))
    return [
        (first[1], second[1])
        for first, second in found
        if not isinstance(first, str) and first[1].shape == second[1].shape
    ]


def wherever_they_differ(test):
    """`test(ours, other)` holds for each pair of elements that differ."""

    def holds(verdict):
        limit = 5 * tolerance(verdict.mutant)
        with np.errstate(all="ignore"):
            found = [(np.isclose(*pair, limit, limit, equal_nan=True), test(*pair)) for pair in pairs(verdict)]
        return all((close | passes).all() for close, passes in found) and any(np.any(passes) for _, passes in found)

    return holds


def same_when_sorted(verdict):
    limit = 5 * tolerance(verdict.mutant)
    ordered = [[np.sort(abs(array), None) for array in pair] for pair in pairs(verdict)]
    return all(np.allclose(first, second, limit, limit) for first, second in ordered)


def within_a_percent(verdict):
    return all(is_close(*pair, 0.01) for pair in pairs(verdict))


def both(*tests):
    return lambda verdict: all(test(verdict) for test in tests)


neither_is_finite = wherever_they_differ(lambda ours, other: ~np.isfinite(ours) & ~np.isfinite(other))
one_is_not_finite = wherever_they_differ(lambda ours, other: ~np.isfinite(ours) | ~np.isfinite(other))
other_is_not_finite = wherever_they_differ(lambda ours, other: ~np.isfinite(other))
ours_is_nan = wherever_they_differ(lambda ours, other: ~np.isfinite(ours) | (ours.dtype.kind == "i"))
only_indices_differ = wherever_they_differ(lambda ours, other: np.asarray(ours.dtype.kind == "i"))


other_is_0_or_not_finite = wherever_they_differ(lambda ours, other: ~np.isfinite(other) | (other == 0))
other_is_lost = wherever_they_differ(lambda ours, other: ~np.isfinite(other) | (abs(other) < 1e-9) | (abs(other) > 1e9))


def has_zero(verdict):
    return any((abs(item.values) < 1e-20).any() for item in inputs(verdict) if item.varies or item.dtype != "int64")


def is_outside_domain(verdict):
    """Where the tables ask for positive numbers or probabilities."""
    given = zip(verdict.mutant.trial.arguments, verdict.mutant.call.slots)
    ranges = [
        (item.values.real, 1 if slot.maker == "u" else np.inf) for item, slot in given if slot.maker in ("p", "u")
    ]
    return has_non_finite_input(verdict) or any(((values < 0) | (values > top)).any() for values, top in ranges)
