"""Running mutants everywhere, and judging what comes back."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from fuzz.comparison import difference
from fuzz.mutations import Mutant
from fuzz.trials import Operand, weights

NUMERIC = ("value", "gradient")
STEP = 1e-6
_UNINITIALISED = re.compile(r"[._]empty(_like)?\(")


@dataclass
class Verdict:
    mutant: Mutant
    outcomes: dict
    """By runner: our backends, then "paddle" if it ran."""
    kind: str
    """Such as "agree", "backends value" or "paddle refuses"."""
    facts: set = field(default_factory=set)
    """What `_weigh` found out about a difference in numbers."""

    @property
    def ours(self):
        return next(iter(self.outcomes.values()))


def _has_results(outcome):
    return not outcome.error or outcome.in_backward


def _between_backends(mutant, first, second):
    for outcome in (first, second):
        if outcome.error in ("crash", "hang"):
            return outcome.error
        if outcome.error and outcome.in_backward:
            return "backward fails"
    if first.error != second.error:
        return "backends error"
    if not first.error:
        found = difference(mutant, first, second, values=not _UNINITIALISED.search(mutant.call.text))
        return found and f"backends {found}"
    if first.error == "MemoryError" or first.origin == second.origin == "case":
        return ""
    if first.origin != "check" or second.origin != "check":
        return "raw error"
    return "" if first.message == second.message else "backends message"


def _against_paddle(mutant, ours, theirs):
    if ours.error:
        return "we refuse" if _has_results(theirs) else "all refuse"
    if not _has_results(theirs):
        return "paddle crashes" if theirs.error in ("crash", "hang") else "paddle refuses"
    found = difference(mutant, ours, theirs, values="random" not in mutant.call.flags)
    return f"paddle {found}" if found else "agree"


def _direction(item):
    return weights(item.values.shape[::-1]).T if item.varies else 0


def _weighted_sum(outcome):
    arrays = [result[1] for result in outcome.results if result[0] in ("float64", "complex128")]
    return sum((array.real * weights(array.shape)).sum() for array in arrays)


def _slope_confirms(verdict, run):
    """Whether our gradient, along one direction, lies between the differences to either side in float64."""
    wide = verdict.mutant.trial.widened()

    def moved(step):
        def move(item):
            return replace(item, values=np.asarray(item.values + step * _direction(item))) if item.varies else item

        return wide.with_operands(move, gradients=not step)

    outcomes = run([moved(-STEP), moved(0.0), moved(STEP)])
    if any(outcome.error for outcome in outcomes):
        return False
    low, middle, high = map(_weighted_sum, outcomes)
    leaves = [item for item in wide.arguments if isinstance(item, Operand) and item.varies]
    slope = sum((grad.real * _direction(item)).sum() for (_, grad), item in zip(outcomes[1].gradients, leaves))
    sides, slack = sorted([(middle - low) / STEP, (high - middle) / STEP]), 1e-4 * (1 + abs(slope))
    return sides[1] - sides[0] < 100 * slack and sides[0] - slack <= slope <= sides[1] + slack


def _weigh(verdict, runners):
    """Run a difference in numbers again in float64, which judges rounding."""
    mutant, (first, second) = verdict.mutant, list(runners)[:2]
    other = "paddle" if verdict.kind.startswith("paddle") else second
    wide = {name: runners[name]([mutant.trial.contiguous().widened()])[0] for name in (first, other)}
    compared = {"same in float64": wide[other], "first exact": verdict.ours, "other exact": verdict.outcomes[other]}
    for fact, outcome in compared.items():
        if not (outcome.error or wide[first].error or difference(mutant, outcome, wide[first], dtypes=False)):
            verdict.facts.add(fact)
    if verdict.kind == "paddle gradient" and _slope_confirms(verdict, runners[first]):
        verdict.facts.add("slope confirmed")


def _is_for_paddle(verdict):
    """A bad argument that we refuse needs no second opinion."""
    kinds = ["backends agree"] if verdict.mutant.place else ["backends agree", "backends refuse"]
    return verdict.mutant.call.has_reference and verdict.kind in kinds


def judge(mutants, runners):
    """`runners` maps two of our backends, then perhaps "paddle", to a function from trials to outcomes."""

    (first_name, run_first), (second_name, run_second), *_ = runners.items()
    trials = [mutant.trial for mutant in mutants]
    verdicts = []
    for mutant, first, second in zip(mutants, run_first(trials), run_second(trials), strict=True):
        kind = _between_backends(mutant, first, second) or ("backends refuse" if first.error else "backends agree")
        verdicts.append(Verdict(mutant, {first_name: first, second_name: second}, kind))
    if "paddle" in runners:
        asked = list(filter(_is_for_paddle, verdicts))
        for verdict, theirs in zip(asked, runners["paddle"]([item.mutant.trial.contiguous() for item in asked])):
            verdict.outcomes["paddle"], verdict.kind = theirs, _against_paddle(verdict.mutant, verdict.ours, theirs)
    with np.errstate(all="ignore"):
        for verdict in verdicts:
            if verdict.kind.endswith(NUMERIC):
                _weigh(verdict, runners)
    return verdicts
