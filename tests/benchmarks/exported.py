"""Time exported models beside real Paddle's predictor, with oneDNN on, and print its figure over ours."""

import argparse
import json
import os
import re
import sys
import time
from pathlib import Path

from benchmarks.comparison import output_of, report
from exported.zoo import add_options, export

SHAPES = {
    "ocr.detection": (1, 3, 640, 640),
    "ocr.lstm": (6, 3, 48, 320),
    "ocr.attention": (6, 3, 48, 320),
    "vision.resnet18": (1, 3, 224, 224),
    "clas.PPLCNet_x1_0": (1, 3, 224, 224),
    "clas.DeiT_tiny_patch16_224": (1, 3, 224, 224),
    "seg.PPLiteSeg": (1, 3, 256, 512),
    "det.ppyoloe": (1, 3, 320, 320),
    "nlp.ernie": (1, 128),
}


def measure(group, name, options, python, backend=None):
    seconds = options.seconds if group == "latency" else 0
    arguments = ["-m", "benchmarks.exported_worker", options.cache.resolve() / name, str(seconds)]
    arguments += map(str, SHAPES[name])
    if seconds:
        return float(output_of(python, arguments, options.threads, backend))
    times = []
    for _ in range(3):
        began = time.perf_counter()
        output_of(python, arguments, options.threads, backend)
        times.append(time.perf_counter() - began)
    return min(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=["first", "latency"], help="first (result of a process), latency")
    add_options(parser)
    parser.add_argument("--only", default="", help="a regular expression that models must match")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--seconds", type=float, default=1.5, help="to spend on each latency")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    if not options.reference:
        parser.error("--reference is required")
    names = [name for name in SHAPES if re.search(options.only, name)]
    missing = [re.escape(name) for name in names if not (options.cache / f"{name}.npz").exists()]
    if missing and not export(options.reference, options.cache, f"^({'|'.join(missing)})$", options.clients):
        sys.exit(1)
    contenders = {"paddle": (options.reference,)} | {backend: (sys.executable, backend) for backend in options.backends}
    results = {}
    for group in options.groups:
        columns = results[group] = {contender: {} for contender in contenders}
        for name in names:
            for contender, how in contenders.items():
                columns[contender][name] = measure(group, name, options, *how)
        report(group, columns)
    if options.json:
        options.json.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
