"""Mutate the tables' calls, and compare NumPy, torch and real Paddle. Fails on any unexplained difference."""

import argparse
import itertools
import os
import pickle
import random
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np

from fuzz.bad_arguments import spoilt
from fuzz.calls import calls
from fuzz.children import Child
from fuzz.explained import NO_DIFFERENCE, classified, is_unexplained, table
from fuzz.mutations import mutant
from fuzz.verdicts import judge


def parse():
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("tables", nargs="*", help="only these tables")
    parser.add_argument("--cases", type=int, help="200,000, or 2,000 large ones")
    parser.add_argument("--seed", type=int, default=0, help="of the first pass over the calls; each pass adds 1")
    parser.add_argument("--reference", help="an interpreter that has real Paddle")
    parser.add_argument("--large", action="store_true", help="grow the inputs to 140,000 elements or more")
    parser.add_argument("--bad-arguments", action="store_true", help="spoil each argument in turn instead")
    parser.add_argument("--jobs", type=int, default=2, help="how many batches run at once")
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
    chosen = random.Random(options.seed).sample(chosen, len(chosen))  # so that a short run meets every table
    return filter(
        None, (mutant(call, seed, options.large) for seed in itertools.count(options.seed) for call in chosen)
    )


def report(verdict):
    lines = [f"{verdict.kind} ({', '.join([*verdict.mutant.changes, *sorted(verdict.facts)])}): {verdict.mutant}"]
    for name, outcome in verdict.outcomes.items():
        with np.printoptions(precision=5, threshold=24, edgeitems=2):
            shown = f"{outcome.error} {outcome.message}" if outcome.error else f"{outcome.results} {outcome.gradients}"
        lines.append(f"    {name}: {' '.join(shown.split())[:400]}")
    return "\n".join(lines)


def start_runners(options, stack):
    ours = os.environ | {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
    environments = {name: (sys.executable, ours | {"PADDLE_BACKEND": name}) for name in ("numpy", "torch")}
    if options.reference:
        environments["paddle"] = options.reference, os.environ | {"PYTHONPATH": "", "OMP_NUM_THREADS": "1"}
    return {name: stack.enter_context(closing(Child(*start))) for name, start in environments.items()}


def main(options):
    stream = itertools.islice(mutants(options), options.cases or (2_000 if options.large else 200_000))
    counts, lock = Counter(), threading.Lock()

    def next_batch():
        with lock:
            return list(itertools.islice(stream, 5 if options.large else 500))

    def work(_):
        with ExitStack() as stack:
            runners = start_runners(options, stack)
            while batch := next_batch():
                verdicts = judge(batch, runners)
                with lock:
                    note(verdicts)

    def note(verdicts):
        for verdict in verdicts:
            group, name = classified(verdict)
            counts[group, name] += 1
            if verdict.kind not in NO_DIFFERENCE:
                kept.write(pickle.dumps(verdict))
            if group == "unexplained":
                print(report(verdict), flush=True)
        kept.flush()
        print(counts.total(), end="\r", file=sys.stderr)

    with options.save.open("wb") as kept, ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(work, range(options.jobs)))
    for (group, name), count in sorted(counts.items()):
        if group in ("proved", "explained"):
            print(f"{count:8} {group}: {name}")
    print(table(counts))
    return any(group == "unexplained" for group, _ in counts)


if __name__ == "__main__":
    sys.exit(main(parse()))
