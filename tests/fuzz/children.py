"""Running trials in a long-lived child process, which is replaced when it crashes or hangs."""

import importlib
import os
import pickle
import resource
import signal
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import paddle
from fuzz.trials import Outcome, run

CPU_SECONDS = 2
WALL_SECONDS = 60
"""For a deadlock, which uses no CPU."""
MEMORY = 3 << 30
_FINISHED = 77  # not 0, with which LAPACK ends Paddle's process
_LOADED_FIRST = ("paddle.nn", "paddle.vision.ops", "paddle.distribution", "scipy.special", "scipy.linalg", "scipy.fft")


class Child:
    def __init__(self, python, environment):
        self.folder = tempfile.TemporaryDirectory()  # to work in, since a spoilt argument may be taken for a path
        self.process = subprocess.Popen(
            [python, "-m", "fuzz.children", self.folder.name],
            cwd=Path(__file__).parents[1],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def __call__(self, trials):
        outcomes, suspect = [], None
        while len(outcomes) < len(trials):
            pickle.dump(trials[len(outcomes) :], self.process.stdin)
            self.process.stdin.flush()
            while len(outcomes) < len(trials):
                outcome = pickle.load(self.process.stdout)
                if outcome.error == "crash" and suspect != len(outcomes):
                    suspect = len(outcomes)  # an earlier trial may have damaged the heap, so it gets a second try
                    break
                outcomes.append(outcome)
                if outcome.error in ("crash", "hang"):
                    break
        return outcomes

    def close(self):
        self.process.communicate()
        self.folder.cleanup()


def _answer(requests, answers):
    while requests.peek(1):
        for trial in pickle.load(requests):
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)  # its signal ends the process, even inside C code
            signal.alarm(WALL_SECONDS)
            outcome = run(trial)
            signal.alarm(0)
            signal.setitimer(signal.ITIMER_PROF, 0)
            answers.write(pickle.dumps(outcome))
            answers.flush()


def _serve():
    """Forking a fresh worker spares it the imports."""
    requests, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    for name in _LOADED_FIRST:
        importlib.import_module(name)
    paddle.ones([1]).astype("bfloat16")
    if hasattr(paddle, "disable_signal_handler"):
        paddle.disable_signal_handler()
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    while True:
        if not (worker := os.fork()):
            _answer(requests, answers)
            os._exit(_FINISHED)
        status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        if status == _FINISHED:
            return
        answers.write(pickle.dumps(Outcome(error="hang" if -status in (signal.SIGPROF, signal.SIGALRM) else "crash")))
        answers.flush()


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    _serve()
