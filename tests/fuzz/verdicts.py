"""Running mutants everywhere, and judging what comes back."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

import numpy as np

from fuzz.comparison import difference, tolerance
from fuzz.mutations import Mutant
from fuzz.trials import Operand, weights

NUMERIC = ("value", "gradient")
STEP = 1e-6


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
        found = difference(mutant, first, second)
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
    low, middle, high = (
        sum((array.real * weights(array.shape)).sum() for name, array in arrays if name.startswith(("float", "complex")))
        for arrays in ([result for result in outcome.results if not isinstance(result, str)] for outcome in outcomes)
    )
    leaves = [item for item in wide.arguments if isinstance(item, Operand) and item.varies]
    slope = sum((grad.real * _direction(item)).sum() for (_, grad), item in zip(outcomes[1].gradients, leaves))
    sides, slack = sorted([(middle - low) / STEP, (high - middle) / STEP]), 1e-4 * (1 + abs(slope))
    return sides[1] - sides[0] < 100 * slack and sides[0] - slack <= slope <= sides[1] + slack


def _weigh(verdict, runners):
    """Run a difference in numbers again in float64, which judges rounding."""
    mutant, (first, second) = verdict.mutant, list(runners)[:2]
    other = "paddle" if verdict.kind.startswith("paddle") else second
    wide = {name: runners[name]([mutant.trial.contiguous().widened()])[0] for name in (first, other)}
    if not any(outcome.error for outcome in wide.values()):
        if not difference(mutant, wide[first], wide[other], dtypes=False):
            verdict.facts.add("same in float64")
    if not wide[first].error:
        for name in (first, other):
            if not difference(mutant, verdict.outcomes[name], wide[first], dtypes=False):
                verdict.facts.add(f"{'paddle' if name == 'paddle' else 'first' if name == first else 'second'} exact")
    if verdict.kind == "paddle gradient" and _slope_confirms(verdict, runners[first]):
        verdict.facts.add("slope confirmed")
    if tolerance(mutant) >= 0.02:
        verdict.facts.add("half")


def judge(mutants, runners):
    """`runners` maps two of our backends, then perhaps "paddle", to a function from trials to outcomes."""

    def outcomes_of(name):
        if name != "paddle":
            return runners[name]([mutant.trial for mutant in mutants])
        found = iter(runners[name]([m.trial.contiguous() for m in mutants if m.call.has_reference]))
        return [next(found) if mutant.call.has_reference else None for mutant in mutants]

    with ThreadPoolExecutor() as threads:
        columns = list((threads.map if "paddle" in runners else map)(outcomes_of, runners))
    for mutant, first, second, *theirs in zip(mutants, *columns):
        kind = _between_backends(mutant, first, second)
        if not kind and any(theirs):
            kind = _against_paddle(mutant, first, *theirs)
        outcomes = {name: outcome for name, outcome in zip(runners, [first, second, *theirs]) if outcome}
        verdict = Verdict(mutant, outcomes, kind or ("backends refuse" if first.error else "backends agree"))
        if kind.endswith(NUMERIC):
            with np.errstate(all="ignore"):
                _weigh(verdict, runners)
        yield verdict
