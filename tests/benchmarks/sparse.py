"""Sparse products and convolutions beside real Paddle: `python -m benchmarks.sparse --reference PYTHON`."""

import argparse
import json
import sys

from benchmarks.comparison import output_of, report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["matmul", "conv", "memory"], help="each selects a group's rows")
    parser.add_argument("--reference", required=True, help="a Python that has real Paddle")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each row")
    options = parser.parse_args()
    for pattern in options.patterns:
        arguments = ["-m", "benchmarks.sparse_worker", str(options.seconds), pattern]
        columns = {"Paddle": output_of(options.reference, arguments, options.threads)}
        columns |= {name: output_of(sys.executable, arguments, options.threads, name) for name in options.backends}
        report(pattern, {name: json.loads(text) for name, text in columns.items()})


if __name__ == "__main__":
    main()
