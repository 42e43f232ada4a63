"""Starting Python for real Paddle or for one of our backends."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).parents[1]


@dataclass
class Side:
    name: str
    python: str
    paths: list

    def run(self, folder, *arguments, **variables):
        """Run on one thread. Clients write to the home folder, so that is `folder` too."""
        variables |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
        variables |= {"PYTHONPATH": os.pathsep.join([str(TESTS), *self.paths]), "HOME": str(folder)}
        variables |= {"PADDLE_BACKEND": self.name}
        command = [self.python, *map(str, arguments)]
        return subprocess.run(command, env=os.environ | variables, cwd=folder, capture_output=True, text=True)


def sides(reference, backends, libraries):
    """Real Paddle first. Only our sides keep this process's PYTHONPATH."""
    shared = list(map(os.path.abspath, libraries))
    inherited = [os.path.abspath(path) for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    ours = [Side(backend, sys.executable, inherited + shared) for backend in backends]
    return [Side("paddle", os.path.abspath(shutil.which(reference)), shared), *ours]
