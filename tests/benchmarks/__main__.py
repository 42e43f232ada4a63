"""Run every contender on the same workloads, one after the other, and print real Paddle's figure over ours."""

import argparse
import json
import os
import re
import sys
import time
from pathlib import Path

from benchmarks import models, worker
from benchmarks.comparison import output_of, report

GROUPS = ["small", "large", "layers", "training", "inference", "data", "start", "memory"]
START = (
    "import paddle; paddle.ones([8, 8]) + 1; import re;"
    "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
)


def measure(group, pattern, python, threads, backend=None, flags=()):
    if group == "start":
        runs = []
        for _ in range(7):
            began = time.perf_counter()
            peak = int(output_of(python, ["-c", START], threads, backend)) * 1024
            runs.append((time.perf_counter() - began, peak))
        return dict(zip(["import and one op", "its memory"], map(min, zip(*runs))))
    # A peak of memory needs a process of its own.
    patterns = [name for name in models.FOR_MEMORY if re.search(pattern, name)] if group == "memory" else [pattern]
    found = {}
    for one in patterns:
        found |= json.loads(output_of(python, ["-m", "benchmarks.worker", group, one, *flags], threads, backend))
    return found


def compare(group, options):
    cores = len(os.sched_getaffinity(0))
    runs = [measure(group, options.only, options.reference, threads) for threads in {1, options.threads or cores}]
    columns = {"paddle": {name: min(run[name] for run in runs) for name in runs[0]}}
    for backend in options.backends:
        columns[backend] = measure(group, options.only, sys.executable, options.threads or cores, backend)
    if group in worker.OF_KITS and "torch" in options.backends:
        flags = ["--plain-torch"]
        columns["plain torch"] = measure(group, options.only, sys.executable, options.threads or cores, None, flags)
    return columns


def main():
    parser = argparse.ArgumentParser(prog="nox -s bench --", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--reference", required=True, help="an interpreter that has PaddlePaddle")
    parser.add_argument("--only", default="", help="a regular expression that workloads must match")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--threads", type=int, help="default: all cores")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    results = {}
    for group in options.groups or GROUPS:
        results[group] = compare(group, options)
        report(group, results[group])
    if options.json:
        options.json.write_text(json.dumps(results, indent=1) + "\n")


main()
