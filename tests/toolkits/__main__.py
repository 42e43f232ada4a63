"""Paddle's toolkits train, evaluate, predict and export through their own tools, on real Paddle and on each backend.

Each toolkit has two plain virtual environments with its own requirements: one for real Paddle, one for paddle-adapter.
"""

import argparse
import subprocess
import sys
import venv
from pathlib import Path

import numpy as np

from toolkits.classification import PPLCNet
from toolkits.detection import PPYOLOE, RTDETR, FasterRCNN
from toolkits.job import ToolFailed
from toolkits.material import write_pictures
from toolkits.science import Laplace
from toolkits.segmentation import PPLiteSeg

JOBS = {job.__name__: job for job in (PPLCNet, PPYOLOE, FasterRCNN, RTDETR, PPLiteSeg, Laplace)}
ROOT = Path(__file__).parents[2]


def environment(job, name, options, *packages):
    home = options.cache / job.toolkit / f"{name}-env"
    python, listed = home / "bin" / "python", options.clones / job.toolkit / "requirements.txt"
    if not python.exists():
        venv.create(home, with_pip=True)
    if not (home / "ready").exists():
        own = [] if job is Laplace else ["-r", listed]
        subprocess.run([python, "-m", "pip", "install", "-q", *own, *job.requirements, *packages], check=True)
        (home / "ready").touch()
    return python


def on_side(job, side, options):
    if side == "paddle":
        python, variables = environment(job, "paddle", options, options.paddle), {}
    else:
        python = environment(job, "adapter", options, "--editable", ROOT, options.torch)
        variables = {} if side == "numpy" else {"PADDLE_BACKEND": side}
    folder = options.cache / job.toolkit / job.__name__ / side
    return job(python, variables, options.clones / job.toolkit, options.cache / "data", folder)


def expected(reference, step):
    """Real Paddle's results, which are kept between runs."""
    if not reference.start.exists():
        reference.warm_up()
    if not (path := reference.folder / f"{step}.npz").exists():
        try:
            results = getattr(reference, step)()
        except ToolFailed as failure:
            if step != "deploy":
                raise
            print(f"Real Paddle fails to deploy, so its eager predictions serve:\n{str(failure)[-400:]}")
            results = expected(reference, "predict")
        np.savez(path, **results)
    return dict(np.load(path))


def difference(name, found, wanted):
    if found.shape != wanted.shape:
        return np.inf
    if wanted.dtype.kind != "f":
        return np.mean(found != wanted)
    if name == "update":
        return np.linalg.norm(found - wanted) / np.linalg.norm(wanted)
    return np.abs(found - wanted).max() / np.abs(wanted).max()


def compare(ours, step, wanted):
    """Whether the step agrees, and what to say of it."""
    try:
        found = getattr(ours, step)()
    except ToolFailed as failure:
        return False, f"\n{failure}"
    gaps = {name: difference(name, found[name], values) for name, values in wanted.items()}
    agrees = all([gap <= ours.tolerances.get(step, 2e-3) for gap in gaps.values()])
    return agrees, ", ".join([f"{name} {gap:.0e}" for name, gap in gaps.items()]) or "runs"


def check(job, options):
    reference, passed = on_side(job, "paddle", options), True
    for step in [step for step in job.steps if step in (options.steps or job.steps)]:
        wanted = expected(reference, step)
        for backend in options.backends:
            agrees, text = compare(on_side(job, backend, options), step, wanted)
            print(f"{job.toolkit} {job.__name__} {step} on {backend}: {'' if agrees else 'FAILS '}{text}", flush=True)
            passed &= agrees
    return passed


def main():
    def folder(path):
        return Path(path).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=folder, help="a folder that holds PaddleClas, PaddleDetection and PaddleSeg")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--steps", nargs="+", help="only these, after a run that did the earlier ones")
    parser.add_argument("--backends", nargs="*", default=["numpy", "torch"])
    parser.add_argument("--paddle", required=True, help="the requirement to install")
    parser.add_argument("--torch", required=True, help="the requirement to install")
    parser.add_argument("--cache", type=folder, default=ROOT / "build" / "toolkits")
    options = parser.parse_args()
    write_pictures(options.cache / "data")
    return int(not all([check(JOBS[name], options) for name in options.jobs]))


if __name__ == "__main__":
    sys.exit(main())
