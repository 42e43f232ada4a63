"""Running mutants everywhere, and judging what comes back."""

import re
from dataclasses import dataclass, field

import numpy as np

from fuzz.comparison import difference, has_derivative
from fuzz.evidence import slope, weigh
from fuzz.mutations import VALUES, Mutant

NUMERIC = ("value", "gradient")
_UNINITIALISED = re.compile(r"[._]empty(_like)?\(")


@dataclass
class Verdict:
    mutant: Mutant
    outcomes: dict
    """By runner: our backends, then "paddle" if it ran."""
    kind: str
    """Such as "agree", "backends value" or "paddle refuses"."""
    facts: set = field(default_factory=set)
    """What `weigh` found out about a difference in numbers."""

    @property
    def ours(self):
        return next(iter(self.outcomes.values()))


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
        return "we refuse" if theirs.has_results else "all refuse"
    if not theirs.has_results:
        return "paddle crashes" if theirs.error in ("crash", "hang") else "paddle refuses"
    found = difference(mutant, ours, theirs, values="random" not in mutant.call.flags)
    return f"paddle {found}" if found else "agree"


def _is_for_paddle(verdict):
    """A bad argument that we refuse needs no second opinion."""
    kinds = ["backends agree"] if verdict.mutant.place else ["backends agree", "backends refuse"]
    return verdict.mutant.call.has_reference and verdict.kind in kinds


def _needs_a_slope(verdict):
    """Where Paddle gives no gradient, finite differences are the only reference. They need ordinary inputs."""
    mutant = verdict.mutant
    is_alone = verdict.kind in ("backends agree", "paddle refuses", "paddle crashes")
    is_alone |= verdict.kind == "agree" and not verdict.outcomes["paddle"].gradients
    is_ordinary = not set(mutant.changes) & {*VALUES, "large", "float16", "bfloat16"}
    return is_alone and is_ordinary and verdict.ours.gradients and has_derivative(mutant, verdict.ours)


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
        for verdict, theirs in zip(asked, runners["paddle"]([item.mutant.trial.plain() for item in asked])):
            verdict.outcomes["paddle"], verdict.kind = theirs, _against_paddle(verdict.mutant, verdict.ours, theirs)
    with np.errstate(all="ignore"):
        for verdict in verdicts:
            if verdict.kind.endswith(NUMERIC):
                verdict.facts = weigh(verdict, runners)
            elif _needs_a_slope(verdict) and "slope refuted" in slope(verdict.mutant.trial, run_first, verdict.ours):
                verdict.kind = "slope refuted"
    return verdicts
