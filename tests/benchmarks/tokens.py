"""Time one token of a 135M Llama with a cache, eagerly, beside real Paddle and beside its bare matrix products."""

import argparse
import json
import os
import sys
from pathlib import Path

from benchmarks.comparison import output_of, report, shown


def measure(options, python, threads, backend=None):
    arguments = ["-m", "benchmarks.tokens_worker", options.only, str(options.seconds), str(options.cached)]
    return json.loads(output_of(python, arguments, threads, backend, options.avx2))


def report_over_products(columns):
    print(f"\n{'our time over that of the bare float32 products':60}" + "".join(f"{name:>21}" for name in columns))
    for name in next(iter(columns.values())):
        bare = f"bare, {name.split(', ')[1]}"
        cells = [f"{shown(times[name]):>13}{times[name] / times[bare]:7.2f}x" for times in columns.values()]
        print(f"{name:60}" + "".join(cells))


def main():
    parser = argparse.ArgumentParser(prog="nox -s bench_tokens --", description=__doc__)
    parser.add_argument("--reference", required=True, help="an interpreter that has PaddlePaddle")
    parser.add_argument("--only", default="", help="a regular expression that workloads must match")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--seconds", type=float, default=1.0, help="to spend on each workload")
    parser.add_argument("--cached", type=int, default=64, help="how many tokens came before")
    parser.add_argument("--avx2", action="store_true", help="keep every contender's libraries from using AVX-512")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    runs = [measure(options, options.reference, threads) for threads in {1, options.threads}]
    ours = {backend: measure(options, sys.executable, options.threads, backend) for backend in options.backends}
    columns = {"paddle": {name: min(run[name] for run in runs) for name in runs[0]}} | ours
    report("a token", columns, options.avx2)
    report_over_products(ours)
    if options.json:
        options.json.write_text(json.dumps(columns, indent=1) + "\n")


if __name__ == "__main__":
    main()
