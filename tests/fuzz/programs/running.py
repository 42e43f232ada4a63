"""Running a program's lines. Real Paddle runs this file too, to say which programs it refuses."""

import json
import math
import sys
import warnings
from contextlib import ExitStack
from functools import cache
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np

import paddle
from harness.programs import building, fetch


class Refusal(NamedTuple):
    line: int
    error: str


@cache
def _wave(shape, seed, dtype):
    return np.asarray(np.sin(np.arange(math.prod(shape)) * 1.3 + seed * 2.1 + 0.4).reshape(shape) * 1.2, dtype)


def numbers(shape, seed, dtype):
    return _wave(tuple(shape), seed, dtype).copy()


def pattern(x):
    return np.asarray(numbers(x.shape, 1, "float64") > 0)


def loss(*tensors):
    """A number that depends on each element in its own way. Its graph holds none of the tensors."""
    weights = [numbers(x.shape, at + 100, "float64") for at, x in enumerate(tensors)]
    return sum((x.clone() * paddle.to_tensor(w).astype(x.dtype)).sum() for x, w in zip(tensors, weights))


def _scope(static, dtype, feed):
    def make(shape, seed, trains):
        feed[name := f"input{len(feed)}"] = numbers(shape, seed, dtype)
        x = paddle.static.data(name, shape, dtype) if static else paddle.to_tensor(feed[name])
        x.stop_gradient = not trains
        return x

    def gradient(y, x, creates):
        """It has a history whether or not it is a constant."""
        options = {"retain_graph": True, "create_graph": creates, "allow_unused": True}
        (grad,) = paddle.static.gradients(y, x) if static else paddle.grad(y, x, **options)
        return x * 0 if grad is None else x * 0 + grad

    helpers = {"make": make, "loss": loss, "gradient": gradient, "mask": lambda x: paddle.to_tensor(pattern(x))}
    return helpers | {"paddle": paddle, "F": paddle.nn.functional}


def first_refusal(lines, scope):
    for at, line in enumerate(lines):
        try:
            exec(line, scope)
        except Exception as error:
            return Refusal(at, f"{type(error).__name__}: {error}")
    return None


def observed(lines, static, dtype):
    """The values of every tensor at the end, and in eager mode its `grad` and `stop_gradient`; or a `Refusal`."""
    scope = _scope(static, dtype, feed := {})
    with ExitStack() as stack:
        program = stack.enter_context(building()) if static else None
        if refusal := first_refusal(lines, scope):
            return refusal
    tensors = {name: x for name, x in scope.items() if name[1:].isdigit()}
    if static:
        run = {"run": lambda: fetch(program, feed, list(tensors.values()))}
        refusal = first_refusal(["values = run()"], run)
        return refusal._replace(line=len(lines) - 1) if refusal else dict(zip(tensors, run["values"]))
    found = {name: x.numpy() for name, x in tensors.items()}
    for name, x in tensors.items():
        found[f"{name}.grad"] = np.zeros(x.size) if x.grad is None else x.grad.numpy().ravel()
        found[f"{name}.stop_gradient"] = np.array(x.stop_gradient)
    return found


def _exit_with_refused_line(*program):
    outcome = observed(*program)
    sys.exit(outcome.line + 1 if isinstance(outcome, Refusal) else 0)


if __name__ == "__main__":
    # For a list of programs: the line at which each is refused, or None. A child runs it, since Paddle can crash.
    warnings.simplefilter("ignore")
    refused = []
    for program in json.load(sys.stdin):
        (child := get_context("fork").Process(target=_exit_with_refused_line, args=program)).start()
        child.join()
        refused.append(child.exitcode - 1 if child.exitcode > 0 else None)
    print(json.dumps(refused))
