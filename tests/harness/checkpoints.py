"""Checkpoints that real Paddle and paddle-adapter exchange. Run from `tests/`, by either:

python -m harness.checkpoints write FOLDER     fixtures, in framework/checkpoints/<Paddle's version>
python -m harness.checkpoints check FOLDER     read what the other wrote, and train on from it
"""

import sys
from collections import OrderedDict
from pathlib import Path

import numpy as np

import paddle
from harness.training import advance, parameters

FIXTURE_OPTIMIZERS = ["AdamW", "Momentum"]
OPTIMIZERS = [
    "SGD",
    "Momentum",
    "Adam",
    "AdamW",
    "Adamax",
    "Adagrad",
    "Adadelta",
    "RMSProp",
    "Lamb",
    "NAdam",
    "RAdam",
    "ASGD",
    "Rprop",
]
GRID = np.arange(6, dtype="float32").reshape(2, 3)


def start(kind):
    params = parameters()
    schedule = paddle.optimizer.lr.LinearWarmup(paddle.optimizer.lr.CosineAnnealingDecay(0.1, 12), 2, 0.01, 0.1)
    return params, getattr(paddle.optimizer, kind)(0.05 if kind == "Rprop" else schedule, parameters=params)


def write_run(folder, kind):
    """Save after 5 steps, and the weights after 10."""
    with paddle.utils.unique_name.guard():
        params, optimizer = start(kind)
        advance(optimizer, params, range(5))
        paddle.save({param.name: param for param in params}, f"{folder}/{kind}.pdparams")
        paddle.save(optimizer.state_dict(), f"{folder}/{kind}.pdopt")
        advance(optimizer, params, range(5, 10))
        paddle.save(params, f"{folder}/{kind}.final")


def check_run(folder, kind, tolerance=1e-5):
    with paddle.utils.unique_name.guard():
        params, optimizer = start(kind)
        weights = paddle.load(f"{folder}/{kind}.pdparams")
        for param in params:
            param.set_value(weights[param.name])
        optimizer.set_state_dict(paddle.load(f"{folder}/{kind}.pdopt"))
        advance(optimizer, params, range(5, 10))
    for param, final in zip(params, paddle.load(f"{folder}/{kind}.final"), strict=True):
        np.testing.assert_allclose(param.numpy(), final.numpy(), rtol=0, atol=tolerance, err_msg=kind)


def write_objects(folder):
    grid = paddle.to_tensor(GRID)
    grid.name = "网格"
    for protocol in (2, 3, 4):
        paddle.save(
            {"grid": grid, "empty": paddle.zeros([0, 2]), "count": paddle.to_tensor(7)},
            f"{folder}/flat{protocol}.pdparams",
            protocol,
        )
        nest = {"epoch": 3, "best": np.float32(0.5), "list": [grid, (grid, None)], "inner": OrderedDict(a=GRID)}
        paddle.save(nest, f"{folder}/nest{protocol}.pdstates", protocol)
    paddle.save(grid, f"{folder}/raw.pdtensor", use_binary_format=True)


def check_objects(folder):
    for protocol in (2, 3, 4):
        flat = paddle.load(f"{folder}/flat{protocol}.pdparams")
        assert list(flat) == ["grid", "empty", "count"] and flat["grid"].name == "网格"
        np.testing.assert_array_equal(flat["grid"].numpy(), GRID, strict=True)
        assert flat["empty"].shape == [0, 2] and flat["count"].shape == [] and flat["count"].item() == 7
        nest = paddle.load(f"{folder}/nest{protocol}.pdstates")
        assert (nest["epoch"], nest["best"], nest["list"][1][1]) == (3, 0.5, None)
        assert nest["list"][0].name == "网格" and nest["list"][1][0].tolist() == GRID.tolist()
        assert type(nest["inner"]) is OrderedDict and type(nest["inner"]["a"]) is np.ndarray
    assert paddle.load(f"{folder}/raw.pdtensor").tolist() == GRID.tolist()


def write_halves(folder):
    halves = {dtype: paddle.to_tensor(GRID - 0.5).astype(dtype) for dtype in ("float16", "bfloat16")}
    paddle.save(halves, f"{folder}/halves.pdparams")


def check_halves(folder):
    halves = paddle.load(f"{folder}/halves.pdparams")
    assert [x.dtype for x in halves.values()] == [paddle.float16, paddle.bfloat16]
    assert [x.astype("float32").tolist() for x in halves.values()] == [(GRID - 0.5).tolist()] * 2


if __name__ == "__main__":
    action, folder, *kinds = sys.argv[1:]
    Path(folder).mkdir(exist_ok=True)
    globals()[f"{action}_objects"](folder)
    globals()[f"{action}_halves"](folder)
    for kind in kinds or FIXTURE_OPTIMIZERS:
        globals()[f"{action}_run"](folder, kind)
