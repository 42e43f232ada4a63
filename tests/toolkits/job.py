"""One model's way through a toolkit's own tools, on one side: real Paddle or one of our backends."""

import os
import pickle
import re
import subprocess

import numpy as np

NUMBER = r"(-?[\d.]+(?:e[-+]?\d+)?|nan|inf)"


class ToolFailed(Exception):
    pass


def numbers(pattern, text):
    """What a tool printed in place of each `#` of the pattern."""
    if not (found := re.findall(pattern.replace("#", NUMBER), text)):
        raise ToolFailed(f"nothing matches {pattern!r} in:\n{text[-3000:]}")
    return np.array(found, float)


def _weights(path):
    saved = pickle.loads(path.read_bytes())
    return {name: value for name, value in saved.items() if isinstance(value, np.ndarray)}


class Job:
    """Each step runs a tool, and gives the arrays to compare by their names.

    Real Paddle first runs `warm_up`, which trains from scratch until the model finds something, and leaves `start`.
    """

    toolkit: str
    steps = ("train", "evaluate", "predict", "export", "deploy")
    requirements = ()
    """What the tools need beside the toolkit's requirements.txt, on real Paddle too."""

    tolerances = {}
    """For the steps that print few digits, or where rounding moves activations across a kink."""

    def __init__(self, python, variables, clone, data, folder):
        self.python, self.variables, self.clone, self.data, self.folder = python, variables, clone, data, folder
        self.start = folder.parent / "start.pdparams"
        folder.mkdir(parents=True, exist_ok=True)

    def run(self, tool, *arguments, **variables):
        """The tool's output, which is also kept in the job's folder."""
        inherited = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PADDLE_BACKEND")}
        run = subprocess.run(
            [self.python, self.clone / tool, *map(str, arguments)],
            env=inherited | self.variables | variables,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        (self.folder / f"{(self.clone / tool).stem}.out").write_text(run.stdout)
        if run.returncode:
            raise ToolFailed(run.stdout[-3000:])
        return run.stdout

    def update(self, path):
        """How far training moved the weights: unlike a few losses, it shows every gradient and the optimizer."""
        before, after = _weights(self.start), _weights(path)
        moved = [name for name in sorted(before) if not name.endswith(("_mean", "_variance"))]
        return np.concatenate([(after[name] - before[name]).ravel() for name in moved])
