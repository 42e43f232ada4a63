"""What a backward pass does after one input or result was overwritten. Real Paddle runs this file too."""

import numpy as np

import paddle
from fuzz.trials import Operand, weights
from harness.cases import dtype_name, values_of
from sharing.relations import evaluate
from sharing.variants import arguments_of


def _forward(call, only):
    """Tensors to overwrite by name, and a function that gives the gradients."""
    paddle.seed(0)
    values, leaves, targets = arguments_of(call), [], {}
    for at, item in enumerate(values):
        if isinstance(item, Operand):
            leaf = item.tensor()
            if item.varies and only in (None, at):
                leaf.stop_gradient = False
                leaves.append(leaf)
            values[at] = targets[f"_{at}"] = leaf.clone()
    results, held = evaluate(call, values)
    leaves += [x for x in held["weights"] if not x.stop_gradient and only is None]
    results = [x for x in results if isinstance(x, paddle.Tensor)]
    roots = [x for x in results if not x.stop_gradient and dtype_name(x).startswith(("float", "complex"))]
    terms = [(x * paddle.to_tensor(weights(tuple(x.shape))).astype(x.dtype)) for x in map(paddle.clone, roots)]
    targets |= {f"r{at}": x for at, x in enumerate(results)}
    targets = {name: x for name, x in targets.items() if terms and leaves and 0 not in x.shape}
    return targets, lambda: [values_of(x) for x in paddle.grad(terms, leaves, allow_unused=True) if x is not None]


def _overwrite(x):
    old = values_of(x)
    if old.dtype.kind in "fc":
        new = np.nan_to_num(old) * -1.7 + 2.3 * weights(old.shape)
    else:  # other indices, but valid ones
        new = ~old if old.dtype.kind == "b" else np.where(old == 0, old.max(), 0)
    with paddle.no_grad():
        x[...] = paddle.to_tensor(np.asarray(new, old.dtype)).astype(x.dtype) if x.ndim else new.item()
    return not np.array_equal(old, values_of(x))


def overwrites(call, only=None):
    """For each input and result by name: "right", "raises" or "wrong". `only` is the one slot to differentiate for."""
    targets, gradients = _forward(call, only)
    expected, found = gradients() if targets else [], {}
    for name in targets:
        fresh, gradients = _forward(call, only)
        if not _overwrite(fresh[name]):
            continue
        try:
            actual = gradients()
        except RuntimeError:
            found[name] = "raises"
            continue
        agree = [np.allclose(x, y, rtol=1e-3, atol=1e-4, equal_nan=True) for x, y in zip(actual, expected, strict=True)]
        found[name] = "right" if all(agree) else "wrong"
    return found
