"""PaddleScience: its Solver, driven by `solve.py`."""

import shutil
from pathlib import Path

import numpy as np

from toolkits.job import Job, numbers

SCRIPT = Path(__file__).with_name("solve.py")


class Laplace(Job):
    toolkit = "PaddleScience"
    requirements = ("paddlesci==1.4.0",)
    steps = ("train", "export", "deploy")

    @property
    def trained(self):
        return self.folder / "output/checkpoints/latest.pdparams"

    def warm_up(self):
        self.run(SCRIPT, "train")
        shutil.copy(self.trained, self.start)

    def train(self):
        log = self.run(SCRIPT, "train", self.start)
        return {"losses": numbers(r"\[Train\].* loss: #", log), "update": self.update(self.trained)}

    def export(self):
        """It also evaluates and predicts."""
        log = self.run(SCRIPT, "use", self.trained)
        metrics = numbers(r"\[Avg\].* \S*MSE\S*: #.*L2Rel\S*: #", log)
        return {"metrics": metrics, "values": np.load(self.folder / "predicted.npy")}

    def deploy(self):
        self.run(SCRIPT, "deploy")
        return {"values": np.load(self.folder / "deployed.npy")}
