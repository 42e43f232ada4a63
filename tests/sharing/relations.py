"""What a call's results are to its inputs, seen by writing to them. Real Paddle runs this file too."""

from dataclasses import replace

import numpy as np

import paddle
from fuzz.trials import Operand
from harness.cases import SCOPE, seeded, values_of

Array = paddle.Tensor | np.ndarray
STRIDED = "lies strided"
"""A copy that is not contiguous, so that `view` may refuse it and `reshape` may copy it."""


def arrays_in(value):
    """The tensors and ndarrays of a nest or a Layer."""
    if isinstance(value, paddle.nn.Layer):
        return [*value.parameters(), *value.buffers()]
    if isinstance(value, dict | list | tuple):
        return [x for item in (value.values() if isinstance(value, dict) else value) for x in arrays_in(item)]
    return [value] if isinstance(value, Array) else []


def evaluate(call, values):
    """The call's results, and by name what else its line holds: variables, and the weights of `seeded` Layers."""
    layers = []
    given = SCOPE | {f"_{at}": value for at, value in enumerate(values)}
    given["seeded"] = lambda layer: layers.append(layer) or seeded(layer)
    exec(call.source, scope := dict(given))
    results = arrays_in(scope.pop("_result"))
    named = {name: value for name, value in scope.items() if name not in given and name != "__builtins__"}
    held = {name: arrays_in(value) for name, value in (named | {"weights": layers}).items()}
    return results, held


def _laid_out(item, tracked):
    """An input, and the tensor that owns its memory."""
    layout = item.layout if item.values.ndim else ""
    values = {"": item.values, "transposed": item.values.T.copy()}.get(layout)
    base = replace(item, values=item.values.repeat(2, -1) if values is None else values, layout="").tensor()
    if tracked and item.varies:
        base.stop_gradient = False
        base = base.clone()
    if layout == "transposed":
        return base.transpose(list(range(base.ndim))[::-1]), base
    return base[..., 1::2] if layout else base, base


def _contents(x):
    return np.array(x if isinstance(x, np.ndarray) else values_of(x)).tobytes()


def _reached(x, others):
    """The names of those of `others` that a write to `x` changes."""
    seen = []
    for number in (0, 1):
        with paddle.no_grad():
            x.fill(number) if isinstance(x, np.ndarray) else x.fill_(number)
        seen.append({name: list(map(_contents, arrays)) for name, arrays in others.items()})
    return [name for name in others if seen[0][name] != seen[1][name]]


def _is_dense(x):
    return isinstance(x, np.ndarray) or sum(size > 1 for size in x.shape) < 2 or 0 in x.shape or x.is_contiguous()


def relations(call, arguments, tracked=False):
    """Such as "r0 is _0, r1 shares _2 r0" for results and slots by position. It is empty if all are copies."""
    pairs = {at: _laid_out(item, tracked) for at, item in enumerate(arguments) if isinstance(item, Operand)}
    results, held = evaluate(call, [pairs[at][0] if at in pairs else item for at, item in enumerate(arguments)])
    objects = {f"_{at}": [x] for at, (x, _) in pairs.items()} | held
    memories = {f"_{at}": [base] for at, (_, base) in pairs.items()} | held
    found = []
    for at, result in enumerate(results):
        same = [name for name, arrays in objects.items() if any(x is result for x in arrays)]
        # An input that is returned may have left its base, so only that is still of interest.
        others = {name: arrays for name, arrays in memories.items() if not any(x is result for x in arrays)}
        shared = _reached(result, others)
        found += [" ".join([f"r{at}", verb, *names]) for verb, names in (("is", same), ("shares", shared)) if names]
        if not (same or shared or _is_dense(result)):
            found.append(f"r{at} {STRIDED}")
        objects[f"r{at}"] = memories[f"r{at}"] = [result]
    return ", ".join(found)
