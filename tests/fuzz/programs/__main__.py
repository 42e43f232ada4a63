"""Run random programs on each backend. Fails if one is wrong, or refused where Paddle and PyTorch both go on."""

import argparse
import json
import os
import subprocess
import sys
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import paddle
from fuzz.programs.checking import is_wrong, shrunk
from fuzz.programs.verdicts import AGREE, ALONE, PADDLE, TORCH, WRONG, judged, torch_goes_on


def parse():
    parser = argparse.ArgumentParser("python -m fuzz.programs", description=__doc__)
    parser.add_argument("--programs", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first program; each adds 1")
    parser.add_argument("--backend", action="append", help="numpy and torch by default")
    parser.add_argument("--reference", help="an interpreter that has real Paddle")
    parser.add_argument("--jobs", type=int, default=2, help="how many processes run programs")
    parser.add_argument("--show", type=int, default=5, help="how many failures of a kind to shrink and print")
    return parser.parse_args()


def refused_lines(reference, programs):
    """The line at which real Paddle refuses each program, or None."""
    if not (reference and programs):
        return [None] * len(programs)
    text = json.dumps([(program.lines(), program.static, program.dtype) for program in programs])
    command, environment = [reference, "-m", "fuzz.programs.running"], os.environ | {"PYTHONPATH": ""}
    done = subprocess.run(command, input=text, env=environment, capture_output=True, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def main(options):
    backends, counts = options.backend or ["numpy", "torch"], Counter()
    seeds = range(options.seed, options.seed + options.programs)
    with ProcessPoolExecutor(options.jobs, get_context("spawn"), warnings.simplefilter, ["ignore"]) as pool:
        verdicts = [one for batch in pool.map(partial(judged, backends), seeds, chunksize=100) for one in batch]
    doubtful = [verdict for verdict in verdicts if verdict.kind == ALONE]
    for verdict, line in zip(doubtful, refused_lines(options.reference, [one.program for one in doubtful])):
        if line is not None and line <= verdict.found.line:
            verdict.kind = PADDLE
    for verdict in verdicts:
        counts[key := (verdict.kind, verdict.backend, verdict.program.static)] += 1
        if verdict.kind in (ALONE, WRONG) and counts[key] <= options.show:
            with paddle.use_backend(verdict.backend):
                short = shrunk(verdict.program, is_wrong if verdict.kind == WRONG else torch_goes_on)
            print(f"\n{verdict.kind}, on {verdict.backend}, with seed {verdict.seed}:", *short, sep="\n")
    columns = [(backend, static) for backend in backends for static in (False, True)]
    print("\n| Programs |", *[f"{backend}, {'static' if static else 'eager'} |" for backend, static in columns])
    for verdict in (AGREE, TORCH, PADDLE, ALONE, WRONG):
        print(f"| {verdict} |", *[f"{counts[verdict, *column]:,} |" for column in columns])
    return any(verdict in (ALONE, WRONG) for verdict, *_ in counts)


if __name__ == "__main__":
    sys.exit(main(parse()))
