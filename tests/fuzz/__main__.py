"""Mutate the tables' calls, and compare NumPy, torch and real Paddle. Fails on any unexplained difference."""

import argparse
import itertools
import os
import pickle
import sys
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from fuzz.bad_arguments import spoilt
from fuzz.calls import calls
from fuzz.children import Child
from fuzz.explained import classified, is_unexplained
from fuzz.mutations import mutant
from fuzz.verdicts import judge

BATCH = 500


def parse():
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("tables", nargs="*", help="only these tables")
    parser.add_argument("--cases", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first pass over the calls; each pass adds 1")
    parser.add_argument("--reference", help="an interpreter that has real Paddle")
    parser.add_argument("--bad-arguments", action="store_true", help="spoil each argument in turn instead")
    parser.add_argument("--save", type=Path, default=os.devnull, help="keep the differences in this file")
    parser.add_argument("--replay", type=Path, help="run only the unexplained cases of such a file")
    return parser.parse_args()


def saved(path):
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def mutants(options):
    if options.replay:
        return (verdict.mutant for verdict in saved(options.replay) if is_unexplained(verdict))
    chosen = calls(tuple(options.tables))
    if options.bad_arguments:
        return spoilt(chosen)
    return (mutant(call, seed) for seed in itertools.count(options.seed) for call in chosen)


def report(verdict):
    lines = [f"{verdict.kind} ({', '.join([*verdict.mutant.changes, *sorted(verdict.facts)])}): {verdict.mutant}"]
    for name, outcome in verdict.outcomes.items():
        with np.printoptions(precision=5, threshold=24, edgeitems=2):
            shown = f"{outcome.error} {outcome.message}" if outcome.error else f"{outcome.results} {outcome.gradients}"
        lines.append(f"    {name}: {' '.join(shown.split())[:400]}")
    return "\n".join(lines)


def main(options, stack):
    environments = {name: (sys.executable, os.environ | {"PADDLE_BACKEND": name}) for name in ("numpy", "torch")}
    if options.reference:
        environments["paddle"] = options.reference, os.environ | {"PYTHONPATH": ""}
    runners = {name: stack.enter_context(closing(Child(*start))) for name, start in environments.items()}
    kept = stack.enter_context(options.save.open("wb"))
    counts, stream = Counter(), itertools.islice(mutants(options), options.cases)
    while batch := list(itertools.islice(stream, BATCH)):
        for verdict in judge(batch, runners):
            group, name = classified(verdict)
            counts[group, name] += 1
            if group != "no difference":
                kept.write(pickle.dumps(verdict))
            if group == "unexplained":
                print(report(verdict))
        kept.flush()
        print(counts.total(), end="\r", file=sys.stderr)
    for (group, name), count in sorted(counts.items()):
        print(f"{count:8} {group}: {name}")
    print(f"{counts.total():8} cases")
    return any(group == "unexplained" for group, _ in counts)


if __name__ == "__main__":
    with ExitStack() as stack:
        sys.exit(main(parse(), stack))
