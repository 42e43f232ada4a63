"""How many faults would the proofs and rules hide? Spoil our side of cases that agree, and count those that pass."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from fuzz.__main__ import parse, start_runners
from fuzz.calls import calls
from fuzz.explained import classified
from fuzz.mutations import mutant
from fuzz.verdicts import NUMERIC, judge

FAULTS = {
    "Results, on torch alone": ("results", ["torch"]),
    "Results, on both backends": ("results", ["numpy", "torch"]),
    "Gradients, on both backends": ("gradients", ["numpy", "torch"]),
}


def with_fault(run, part):
    def spoil(item):
        is_float = not isinstance(item, str) and item[1].dtype.kind == "f"
        return (item[0], np.asarray(item[1] * 1.2 + 0.2)) if is_float else item

    return lambda trials: [replace(one, **{part: list(map(spoil, getattr(one, part)))}) for one in run(trials)]


def main(options, stack):
    runners = start_runners(options, stack)
    mutants = [mutant(call, options.seed + offset) for offset in (0, 1) for call in calls(tuple(options.tables))]
    agreeing = [verdict.mutant for verdict in judge(mutants, runners) if verdict.kind == "agree"]
    for label, (part, names) in FAULTS.items():
        faulty = runners | {name: with_fault(runners[name], part) for name in names}
        found = [classified(verdict) for verdict in judge(agreeing, faulty) if verdict.kind.endswith(NUMERIC)]
        hidden = Counter(name for group, name in found if group != "unexplained")
        print(f"| {label} | {len(found):,} | {hidden.total()} |    {hidden.most_common(4)}")


if __name__ == "__main__":
    with ExitStack() as stack, np.errstate(all="ignore"):
        main(parse(), stack)
