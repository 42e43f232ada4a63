"""Time our exports on real Paddle's predictor beside its own exports, and print its figure over ours."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.comparison import report
from benchmarks.exported import SHAPES, add_timing_options, measure
from exported.zoo import add_options, export


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--folder", type=Path, default=Path("../build/deployed"), help="where our exports are kept")
    add_timing_options(parser)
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
            column[name] = measure(options.reference, "predictor", folder / name, SHAPES[name], options)["latency"]
    report("latency", columns, options.avx2)


main()
