"""Run every contender on the same workloads, one after the other, and print real Paddle's figure over ours."""

import argparse
import json
import os
import re
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks import models, worker
from benchmarks.comparison import output_of, processor, report

GROUPS = ["small", "large", "layers", "training", "inference", "data", "start", "memory"]
START = (
    "import paddle; paddle.ones([8, 8]) + 1; import re;"
    "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
)


def measure(group, options, python, threads, backend=None, flags=()):
    run = partial(output_of, python, threads=threads, backend=backend, avx2=options.avx2)
    if group == "start":
        runs = []
        for _ in range(7):
            began = time.perf_counter()
            peak = int(run(["-c", START])) * 1024
            runs.append((time.perf_counter() - began, peak))
        return dict(zip(["import and one op", "its memory"], map(min, zip(*runs))))
    patterns = [options.only]
    if group == "memory":  # a peak of memory needs a process of its own
        patterns = [name for name in models.FOR_MEMORY if re.search(options.only, name)]
    found = {}
    for one in patterns:
        found |= json.loads(run(["-m", "benchmarks.worker", group, one, *flags]))
    return found


def compare(group, options):
    runs = [measure(group, options, options.reference, threads) for threads in {1, options.threads}]
    columns = {"paddle": {name: min(run[name] for run in runs) for name in runs[0]}}
    for backend in options.backends:
        columns[backend] = measure(group, options, sys.executable, options.threads, backend)
    if group in worker.OF_KITS and "torch" in options.backends and options.plain_torch:
        columns["plain torch"] = measure(group, options, sys.executable, options.threads, None, ["--plain-torch"])
    return columns


def main():
    parser = argparse.ArgumentParser(prog="nox -s bench --", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--reference", required=True, help="an interpreter that has PaddlePaddle")
    parser.add_argument("--only", default="", help="a regular expression that workloads must match")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: all cores")
    parser.add_argument("--no-plain-torch", dest="plain_torch", action="store_false", help="skip PyTorch's own models")
    parser.add_argument("--avx2", action="store_true", help="keep every contender's libraries from using AVX-512")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    results = {"processor": processor(options.avx2)}
    for group in options.groups or GROUPS:
        results[group] = compare(group, options)
        report(group, results[group], options.avx2)
    if options.json:
        options.json.write_text(json.dumps(results, indent=1) + "\n")


main()
