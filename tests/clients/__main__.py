"""Run real Paddle libraries on real Paddle and on our backends. Exit non-zero if any result differs."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from clients import models, suites
from clients.sides import sides

CLIENTS = {
    "einops": (suites, "einops"),
    "TensorLy": (suites, "tensorly"),
    "PaddleClas": (models, "classification"),
    "PaddleSeg": (models, "segmentation"),
    "PaddleNLP": (models, "language"),
    "PaddleDetection": (models, "detection"),
    "PaddleX": (models, "documents"),
}
USUAL = [name for name in CLIENTS if name != "PaddleX"]
"""PaddleX needs newer versions of some libraries than the others take."""


def client(name):
    for known in CLIENTS:
        if known.lower() == name.lower():
            return known
    raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(CLIENTS)}")


def check(options, cache):
    runners = sides(options.reference, options.backends, options.libraries)
    rows = [["Client", *(f"{side.name} | time" for side in runners)], ["---"] * (1 + 2 * len(runners))]
    problems = []
    for name in options.clients or USUAL:
        checker, topic = CLIENTS[name]
        folder = cache / topic
        folder.mkdir(parents=True, exist_ok=True)
        for backend in options.backends:  # only real Paddle's side is kept between runs
            for file in [*folder.glob(f"{backend}.*"), *folder.glob(f"*/{backend}.*")]:
                file.unlink()
        results = list(checker.compare(topic, folder, runners, options.only))
        rows.append([name])
        for side, (words, seconds, differences) in zip(runners, results):
            ratio = f" ({results[0][1] / seconds:.1f}x)" if seconds and side is not runners[0] else ""
            rows[-1] += [words, f"{seconds:.1f} s{ratio}"]
            problems += [f"DIFFERS {name} on {side.name}: {difference}" for difference in differences]
    print("", *problems, *(f"| {' | '.join(row)} |" for row in rows), sep="\n")
    return int(bool(problems))


def main():
    parser = argparse.ArgumentParser(prog="python -m clients", description=__doc__)
    parser.add_argument("clients", nargs="*", type=client, help=f"of {', '.join(CLIENTS)}; all but PaddleX by default")
    parser.add_argument("--reference", required=True, help="a Python that has PaddlePaddle")
    parser.add_argument("--libraries", nargs="*", default=[], help="folders that hold the clients, if not installed")
    parser.add_argument("--backends", type=lambda text: text.split(","), default="numpy,torch", help="with commas")
    parser.add_argument("--only", default="", help="a regular expression for the names of the models to run")
    parser.add_argument("--cache", type=Path, help="a folder that keeps real Paddle's weights, results and times")
    options = parser.parse_args()
    if not shutil.which(options.reference):
        parser.error(f"{options.reference} is not a program")
    with tempfile.TemporaryDirectory() as scratch:
        return check(options, (options.cache or Path(scratch)).resolve())


if __name__ == "__main__":
    sys.exit(main())
