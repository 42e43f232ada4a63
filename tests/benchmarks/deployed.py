"""Time our exports on real Paddle's predictor beside its own exports, and print its figure over ours."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.comparison import output_of, report
from benchmarks.exported import SHAPES
from exported.zoo import add_options, export


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--folder", type=Path, default=Path("../build/deployed"), help="where our exports are kept")
    parser.add_argument("--only", default="", help="a regular expression that models must match")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--seconds", type=float, default=1.5, help="to spend on each latency")
    options = parser.parse_args()
    if not options.reference:
        parser.error("--reference is required")
    names = [name for name in SHAPES if re.search(options.only, name)]
    pattern = f"^({'|'.join(map(re.escape, names))})$"
    ours = [sys.executable, "-m", "exported.deployed", "--folder", options.folder, "--only", pattern]
    subprocess.run([*ours, "--runtimes", "ours", *["--clients", options.clients] * bool(options.clients)], check=True)
    if not export(options.reference, options.cache, pattern, options.clients):
        sys.exit(1)
    columns = {"its export": {}, "our export": {}}
    for name in names:
        shutil.copy(options.cache / f"{name}.npz", options.folder)
        for column, folder in zip(columns.values(), (options.cache, options.folder)):
            arguments = [folder.resolve() / name, options.seconds, *SHAPES[name]]
            worker = ["-m", "benchmarks.exported_worker", *map(str, arguments)]
            column[name] = float(output_of(options.reference, worker, options.threads))
    report("latency", columns)


main()
