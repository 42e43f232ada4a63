"""Random functions with branches, loops and lists: each recording and export must give the eager results.

`python -m fuzz.flow --reference PYTHON` also runs each export on real Paddle's predictor, for several inputs in turn.
All values are small whole numbers, so no rounding can turn a branch.
"""

import argparse
import random
import runpy
import sys
import tempfile
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from paddle.static import InputSpec

import paddle
from exported.comparing import predicted, predictor_on, recorded
from exported.zoo import run_on_reference

SPEC = [InputSpec([None, 3], name="x")]
INPUTS = [np.random.default_rng(rows).integers(-4, 5, (rows, 3)).astype("float32") for rows in (3, 1, 4, 2, 5)]
_START = """\
import paddle

class Model(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.w = paddle.nn.Parameter(paddle.to_tensor([1.0, -2.0, 3.0]))

    def forward(self, x):
        a, b, grid, n, flag = x[0] * 1, self.w * 1, x * 2, 0, False
        items, others, held = [x[-1] * 1], [self.w * 2, a], {"v": x.sum(0)}
"""
_RETURN = "return a + n, b, grid, held['v'], paddle.stack(items), paddle.concat(others)"
_VECTORS = """a | b | self.w | held['v'] | items[-1] | others[0] | x[-1] | grid.sum(0) | paddle.ones([3]) | a * n | -b
    | paddle.stack(items).sum(0) | sum(others) | b * len(items) | (a if flag else b)"""
_TESTS = """a[0] > 0.5 | b.sum() < 0.5 | x.shape[0] > 2 | flag | n > 1 | n % 2 == 0 | len(items) > 2
    | held['v'][1] > 0.5 | x.shape[0] in (1, 4) | any(v[0] > 2.5 for v in items) | self.w[0] > 0"""
_STEPS = """a = V | b = V | a, b = b, V | held['v'] = V | held = {'v': V} | n += 1 | n = 0 | flag = ? | flag = True
    | grid[0] = V | grid = grid + V | items.append(V) | items.append(V) | others.append(V) | items[0] = V | items = [V]
    | others = list(items) | others = [V] + items[-2:] | items = [v + V for v in others] | others.extend(items[:2])
    | if len(items) > 1: a = items.pop() | a = paddle.concat([v[: n % 2 + 1] for v in items]).max() + b"""


class _Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def pick(self, choices):
        return self.rng.choice(choices.split("|")).strip()

    def vector(self):
        first, second = self.pick(_VECTORS), self.pick(_VECTORS)
        return f"({first} {self.pick('+ | -')} {second}).clip(-9, 9)" if self.rng.random() < 0.7 else "b"

    def test(self):
        return self.pick("{} | {} | not {} | {} and {} | {} or {}").format(self.pick(_TESTS), self.pick(_TESTS))

    def statement(self, depth, in_loop):
        kind = self.rng.random() if depth < 3 else 1
        if kind < 0.2:
            other = ["else:", *self.block(depth + 1, in_loop)] if self.rng.random() < 0.5 else []
            return [f"if {self.test()}:", *self.block(depth + 1, in_loop), *other]
        if kind < 0.35 and depth < 2:
            i, body = f"i{depth}", self.block(depth + 1, True)
            return self.rng.choice(
                [
                    [f"for {i} in range(x.shape[0]):", f"    grid[{i}] = a", *body],
                    [f"for {i} in x:", f"    b = {i} - a", *body],
                    [f"for {i} in range(2):", *body],
                    [f"{i} = 0", f"while {i} < 3 and ({self.test()}):", f"    {i} += 1", *body],
                ]
            )
        if kind < 0.43:
            return [f"if {self.test()}:", f"    {self.pick('break | continue') if in_loop else _RETURN}"]
        return [self.pick(_STEPS).replace("V", self.vector()).replace("?", self.test())]

    def block(self, depth, in_loop):
        count = self.rng.randint(1, 3) if depth else self.rng.randint(3, 5)
        return [f"    {line}" for _ in range(count) for line in self.statement(depth, in_loop)]


def source_of(seed):
    return _START + "".join([f"    {line}\n" for line in [*_Writer(seed).block(0, False), f"    {_RETURN}"]])


def _arrays(run):
    return [[x.numpy() for x in paddle.utils.flatten(run(paddle.to_tensor(values)))] for values in INPUTS]


def _gradients(model):
    found = []
    for values in INPUTS:
        x = paddle.to_tensor(values, stop_gradient=False)
        total = sum([result.sum() for result in model(x)], x.sum() + model.w.sum())
        found.append([grad.numpy() for grad in paddle.grad(total, [x, model.w])])
    return found


def _assert_equal(actual, expected):
    for ours, wanted in zip(actual, expected, strict=True):
        for got, want in zip(ours, wanted, strict=True):
            np.testing.assert_allclose(got, want, rtol=1e-5, strict=True)


def model_of(seed, prefix):
    Path(f"{prefix}.py").write_text(source_of(seed))
    return runpy.run_path(f"{prefix}.py")["Model"]()


def check(model, prefix):
    """Leaves the export, and gives its expected results."""
    expected, gradients = _arrays(model), _gradients(model)
    paddle.jit.save(model, prefix, SPEC)
    _assert_equal(_arrays(paddle.jit.load(prefix)), expected)
    predictor = predictor_on(paddle.get_backend(), f"{prefix}.json", f"{prefix}.pdiparams")
    _assert_equal([predicted(predictor, [values]) for values in INPUTS], expected)
    if find_spec("onnxruntime"):
        from exported.onnx_trips import session_of

        paddle.onnx.export(model, prefix, SPEC)
        session = session_of(f"{prefix}.onnx")
        _assert_equal([session.run(None, {"x": values}) for values in INPUTS], expected)
    _assert_equal(_arrays(model := paddle.jit.to_static(model, SPEC, full_graph=True)), expected)
    _assert_equal(_gradients(model), gradients)
    return expected


def _check_on_real_paddle(prefix, expected):
    for at in range(len(INPUTS)):
        if not Path(f"{prefix}.{at}.out.npz").exists():
            raise RuntimeError(Path(f"{prefix}.{at}.error").read_text())
    _assert_equal([recorded(f"{prefix}.{at}.out.npz")[0] for at in range(len(INPUTS))], expected)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", help="an interpreter that has PaddlePaddle")
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 500), metavar=("FIRST", "END"))
    parser.add_argument("--folder", type=Path, help="keep the programs and their exports here")
    options, counts, exported = parser.parse_args(), Counter(), {}

    def attempt(where, function, seed, *arguments):
        try:
            result = function(*arguments)
        except Exception as error:
            counts[f"fail {where}"] += 1
            print(f"{seed} fails {where}: {type(error).__name__}: {' '.join(str(error).split())[:250]}", flush=True)
            return None
        counts[f"agree {where}"] += 1
        return result

    with tempfile.TemporaryDirectory() as temporary:
        (folder := options.folder or Path(temporary)).mkdir(exist_ok=True)
        for seed in range(*options.seeds):
            if expected := attempt("here", check, seed, model_of(seed, f"{folder}/{seed}"), f"{folder}/{seed}"):
                exported[seed] = expected
                for at, values in enumerate(INPUTS):
                    np.savez(folder / f"{seed}.{at}.npz", values)
        if options.reference:
            assert run_on_reference(options.reference, "exported.predict", folder)
            for seed, expected in exported.items():
                attempt(
                    "on real Paddle",
                    _check_on_real_paddle,
                    seed,
                    f"{folder}/{seed}",
                    expected,
                )
    print(*[f"{count:6} {what}" for what, count in counts.items()], sep="\n")
    return int(any(what.startswith("fail") for what in counts))


if __name__ == "__main__":
    sys.exit(main())
