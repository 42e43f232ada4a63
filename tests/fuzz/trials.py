"""One mutated call, and what running it gives. Real Paddle runs this file too."""

import dis
import math
import random
import re
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import paddle
from fuzz.thresholds import lowered
from harness.cases import SCOPE, dtype_name, flatten, values_of

NARROW = {"float16": "float64", "bfloat16": "float64", "float32": "float64", "complex64": "complex128"}
MOST_ELEMENTS = 1 << 22


@dataclass
class Operand:
    values: np.ndarray
    dtype: str
    varies: bool = False
    layout: str = ""
    """Empty for row-major memory, or "transposed" or "strided"."""
    ordinary: np.ndarray | None = None
    """The values before any were planted."""

    def tensor(self):
        values, layout = self.values, self.layout if self.values.ndim else ""
        if layout:
            values = values.T.copy() if layout == "transposed" else values.repeat(2, -1)
        x = paddle.to_tensor(values)
        x = x if values.dtype.name == self.dtype else x.astype(self.dtype)
        if layout:
            x = x.transpose(list(range(x.ndim))[::-1]) if layout == "transposed" else x[..., 1::2]
        return x

    def __repr__(self):
        shown = np.array2string(self.values, separator=",", precision=4, threshold=24, edgeitems=1).split()
        return f"<{self.layout} {self.dtype}{list(self.values.shape)} {''.join(shown)}>".replace("< ", "<")


@dataclass
class Trial:
    source: str
    arguments: list
    gradients: bool = False
    seeds: bool = False
    seed: int = 0
    wide: bool = False
    thresholds: int = 0
    """The scale for `lowered`."""

    def with_operands(self, change, **fields):
        arguments = [change(item) if isinstance(item, Operand) else item for item in self.arguments]
        return replace(self, arguments=arguments, **fields)

    def plain(self):
        return self.with_operands(lambda item: replace(item, layout=""), thresholds=0)

    def widened(self):
        return self.with_operands(lambda item: replace(item, dtype=NARROW.get(item.dtype, item.dtype)), wide=True)


@dataclass
class Outcome:
    results: list = ()
    """A pair of a dtype and an array for each tensor or number, and text for anything else."""
    gradients: list = ()
    error: str = ""
    """The exception's type, or "crash" or "hang"."""
    message: str = ""
    origin: str = ""
    """Who raised it: "case" for the line itself, "check" for a `raise` of ours, or else where it escaped from."""
    in_backward: bool = False

    @property
    def has_results(self):
        return not self.error or self.in_backward


@cache
def _compiled(source):
    return compile(source, "<case>", "exec")


def _described(leaf):
    if isinstance(leaf, paddle.Tensor):
        return dtype_name(leaf), values_of(leaf) if math.prod(leaf.shape) <= MOST_ELEMENTS else np.array(leaf.shape)
    if isinstance(leaf, np.ndarray | bool | int | float | complex | np.generic):
        return f"host.{np.asarray(leaf).dtype.kind}", np.asarray(leaf)
    return str(leaf) if " at 0x" not in str(leaf) else type(leaf).__name__


def weights(shape):
    """What each element of a result counts for in the gradient."""
    return np.asarray(np.cos(np.arange(math.prod(shape)) * 1.7 + 0.3).reshape(shape))


def _gradients(results, leaves):
    roots = [x for x in results if isinstance(x, paddle.Tensor) and not x.stop_gradient]
    roots = [x for x in roots if dtype_name(x).startswith(("float", "bfloat", "complex"))]
    seeds = [paddle.to_tensor(weights(tuple(x.shape))).astype(x.dtype) for x in roots]
    found = paddle.grad(roots, leaves, seeds, allow_unused=True) if roots else [None] * len(leaves)
    return [_described(paddle.zeros_like(x) if grad is None else grad) for grad, x in zip(found, leaves)]


def _origin(error):
    while error.__cause__ not in (None, error) and str(error.__cause__) in str(error):  # only reworded
        error = error.__cause__
    frames, entry = [], error.__traceback__
    while entry:
        frames.append((entry.tb_frame.f_code, entry.tb_lasti))
        entry = entry.tb_next
    ours = [(code, at) for code, at in frames if "/paddle_" in code.co_filename or code.co_filename[-1] == ">"]
    code, at = (ours or frames)[-1]
    if code.co_filename == "<case>" or not ours:
        return "case"
    if code is frames[-1][0] and dis.opname[code.co_code[at]] == "RAISE_VARARGS":
        return "check"
    return f"{code.co_filename.split('/paddle_')[-1]}:{code.co_name}"


def run(trial):
    with lowered(trial.thresholds):
        return _outcome(trial)


def _outcome(trial):
    outcome, scope, leaves = Outcome(), dict(SCOPE), []
    try:
        if trial.wide:
            paddle.set_default_dtype("float64")
        if trial.seeds:
            paddle.seed(trial.seed)
        if "transforms." in trial.source:
            random.seed(trial.seed)
            np.random.seed(trial.seed)
        for position, item in enumerate(trial.arguments):
            value = item.tensor() if isinstance(item, Operand) else item
            if trial.gradients and isinstance(item, Operand) and item.varies:
                leaves.append(value := value.detach())
                value.stop_gradient = False
                value = value.clone() if "_(" in trial.source or "; " in trial.source else value  # it may be written to
            scope[f"_{position}"] = value
        exec(_compiled(trial.source), scope)
        results = flatten(scope["_result"])
        outcome.results = list(map(_described, results))
        if leaves:
            outcome.in_backward = True
            outcome.gradients = _gradients(results, leaves)
    except Exception as error:
        outcome.error, outcome.origin = type(error).__name__, _origin(error)
        outcome.message = re.sub(r"(?<=[a-z]_)\d+\b", "N", str(error)[:600])  # automatic names count up
    finally:
        if trial.wide:
            paddle.set_default_dtype("float32")
    return outcome
